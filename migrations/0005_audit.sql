-- The head of an assessment's chain, signed with a key that is not in the database. `owner` is the
-- assessment's stream id, and `seal` is JSON.
CREATE TABLE seals (
    owner    TEXT NOT NULL,
    sequence BIGINT NOT NULL,
    occasion TEXT NOT NULL,
    seal     TEXT NOT NULL,
    PRIMARY KEY (owner, sequence, occasion)
);
