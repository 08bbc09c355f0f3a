-- Sign-in links and sessions of the pages. Only a secret's hash is kept. `token_hash` is that of
-- the principal's token at the time, so a rotation ends the pass; the operator's is empty.
CREATE TABLE passes (
    hash       TEXT PRIMARY KEY,
    kind       TEXT NOT NULL,
    tenant     TEXT NOT NULL,
    name       TEXT NOT NULL,
    token_hash TEXT NOT NULL,
    expires_ms BIGINT NOT NULL
);

-- Where the server that started last is reached, so that a sign-in link can name it.
CREATE TABLE site (
    id  BIGINT PRIMARY KEY CHECK (id = 1),
    url TEXT NOT NULL
);
