-- The public half of each key that this deployment has sealed with. The last is the one in use.
CREATE TABLE sealing_keys (
    ordinal  BIGINT PRIMARY KEY,
    key      TEXT NOT NULL UNIQUE,
    since_ms BIGINT NOT NULL
);

-- Rows that no history commits to carry a tag, which takes the sealing key to make. A row whose tag
-- is wrong or missing is passed over.
DELETE FROM derived;
ALTER TABLE derived ADD COLUMN tag BYTEA;
ALTER TABLE exchanges ADD COLUMN tag BYTEA;
ALTER TABLE passes ADD COLUMN tag BYTEA;
ALTER TABLE site ADD COLUMN tag BYTEA;

-- Commands that were turned away in a flood, and that hold back their assessment's later ones.
CREATE TABLE shed_commands (
    tenant      TEXT NOT NULL,
    assessment  TEXT NOT NULL,
    id          TEXT NOT NULL,
    received_ns BIGINT NOT NULL,
    until_ns    BIGINT NOT NULL,
    PRIMARY KEY (tenant, assessment, id, until_ns)
);
