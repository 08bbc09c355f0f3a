-- What follows the first part of a large file, which is the `body` of its row in `content`.
CREATE TABLE content_parts (
    owner  TEXT NOT NULL,
    hash   TEXT NOT NULL,
    number BIGINT NOT NULL,
    body   BYTEA NOT NULL,
    PRIMARY KEY (owner, hash, number)
);
