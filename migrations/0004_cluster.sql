-- Work that one process does at a time, such as taking a tenant's commands in their order.
CREATE TABLE duties (
    name   TEXT PRIMARY KEY,
    worker TEXT NOT NULL
);

-- Signed commands that could be neither accepted nor refused. `message` may hold documents.
-- `owner` is the stream id of the assessment.
CREATE TABLE parked (
    tenant    TEXT NOT NULL,
    id        TEXT NOT NULL,
    owner     TEXT NOT NULL,
    details   TEXT NOT NULL,
    message   BYTEA NOT NULL,
    parked_ms BIGINT NOT NULL,
    PRIMARY KEY (tenant, id)
);

-- Which making of the event stream the relay's cursor belongs to.
CREATE TABLE relay_target (generation TEXT NOT NULL);
INSERT INTO relay_target VALUES ('');
