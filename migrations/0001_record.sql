-- The record: what cannot be rebuilt. One text serves Postgres and SQLite, whose column types are
-- only hints; `events` is the table of postgres-es, so that its stock reader loads our history.
CREATE TABLE events (
    aggregate_type TEXT NOT NULL,
    aggregate_id   TEXT NOT NULL,
    sequence       BIGINT CHECK (sequence >= 0) NOT NULL,
    event_type     TEXT NOT NULL,
    event_version  TEXT NOT NULL,
    payload        JSON NOT NULL,
    metadata       JSON NOT NULL,
    PRIMARY KEY (aggregate_type, aggregate_id, sequence)
);

-- The first result of each command. `fingerprint` is a salted hash of its body.
CREATE TABLE commands (
    tenant      TEXT NOT NULL,
    id          TEXT NOT NULL,
    salt        BYTEA NOT NULL,
    fingerprint TEXT NOT NULL,
    outcome     TEXT NOT NULL,
    PRIMARY KEY (tenant, id)
);

-- Erasable content. `owner` is the stream id of its assessment, which starts with the tenant.
CREATE TABLE content (
    owner TEXT NOT NULL,
    hash  TEXT NOT NULL,
    kind  TEXT NOT NULL,
    salt  BYTEA,
    body  BYTEA NOT NULL,
    PRIMARY KEY (owner, hash)
);

-- Files that no command has added yet. They are deleted after a day.
CREATE TABLE uploads (
    owner      TEXT NOT NULL,
    label      TEXT NOT NULL,
    file       TEXT NOT NULL,
    size       BIGINT NOT NULL,
    created_ms BIGINT NOT NULL,
    PRIMARY KEY (owner, label)
);

-- What went into and came out of each tool call. `salts` is the input's, then the output's.
CREATE TABLE payloads (
    run      TEXT NOT NULL,
    sequence BIGINT NOT NULL,
    salts    BYTEA NOT NULL,
    input    BYTEA NOT NULL,
    output   BYTEA,
    PRIMARY KEY (run, sequence)
);

-- What went to a language model and came back. `documents` lists, as JSON, those that it quoted.
CREATE TABLE exchanges (
    owner        TEXT NOT NULL,
    id           TEXT NOT NULL,
    request_hash TEXT,
    request      BYTEA,
    answer       BYTEA,
    documents    TEXT NOT NULL,
    tokens       BIGINT NOT NULL,
    created_ms   BIGINT NOT NULL,
    PRIMARY KEY (owner, id)
);
CREATE INDEX exchanges_by_request ON exchanges (owner, request_hash);

-- Reference data, shared by all tenants.
CREATE TABLE catalogs (
    hash        TEXT PRIMARY KEY,
    version     TEXT NOT NULL,
    imported_ms BIGINT NOT NULL,
    body        BYTEA NOT NULL
);

-- Every commit in one gapless order. `spans` lists the events that it appended.
CREATE TABLE feed (
    position BIGINT PRIMARY KEY,
    spans    TEXT NOT NULL
);

-- How far each consumer has read the feed.
CREATE TABLE cursors (
    consumer TEXT PRIMARY KEY,
    position BIGINT NOT NULL
);
INSERT INTO cursors VALUES ('projections', 0), ('reactor', 0), ('relay', 0);
