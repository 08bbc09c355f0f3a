-- What can be dropped and made again.

-- Extracted text and vectors, by the SHA-256 of the document or catalog that they came from.
CREATE TABLE derived (
    tenant TEXT NOT NULL,
    source TEXT NOT NULL,
    kind   TEXT NOT NULL,
    body   BYTEA NOT NULL,
    PRIMARY KEY (tenant, source, kind)
);

CREATE TABLE workers (
    id      TEXT PRIMARY KEY,
    seen_ms BIGINT NOT NULL
);

-- In the read models, `ordinal` is where the feed first showed the row, and `sequence` the last
-- event that the row reflects.
CREATE TABLE assessments (
    tenant_id       TEXT NOT NULL,
    id              TEXT NOT NULL,
    organization_id TEXT NOT NULL,
    scope           TEXT NOT NULL,
    state           TEXT NOT NULL,
    stage           TEXT,
    gate            TEXT,
    draft           TEXT,
    created_at      TEXT NOT NULL,
    updated_at      TEXT NOT NULL,
    ordinal         BIGINT NOT NULL,
    sequence        BIGINT NOT NULL,
    PRIMARY KEY (tenant_id, id)
);
CREATE INDEX assessments_in_order ON assessments (tenant_id, ordinal);

CREATE TABLE agent_runs (
    tenant_id        TEXT NOT NULL,
    agent_run_id     TEXT NOT NULL,
    organization_id  TEXT NOT NULL,
    assessment_id    TEXT NOT NULL,
    agent_id         TEXT NOT NULL,
    stage            TEXT,
    attempt          BIGINT NOT NULL,
    agent_version    TEXT,
    prompt_version   TEXT,
    prompt_hash      TEXT,
    model            TEXT,
    input_hash       TEXT NOT NULL,
    output_hash      TEXT,
    confidence_score DOUBLE PRECISION,
    trace_id         TEXT NOT NULL,
    status           TEXT NOT NULL,
    error            TEXT,
    tool_calls       BIGINT NOT NULL,
    refused_calls    BIGINT NOT NULL,
    input_tokens     BIGINT NOT NULL,
    output_tokens    BIGINT NOT NULL,
    created_at       TEXT NOT NULL,
    started_at       TEXT,
    completed_at     TEXT,
    ordinal          BIGINT NOT NULL,
    sequence         BIGINT NOT NULL,
    PRIMARY KEY (tenant_id, agent_run_id)
);
CREATE INDEX agent_runs_of_assessment ON agent_runs (tenant_id, assessment_id, ordinal);
CREATE INDEX agent_runs_open ON agent_runs (ordinal) WHERE status IN ('queued', 'running');

CREATE TABLE agent_tool_calls (
    tenant_id    TEXT NOT NULL,
    agent_run_id TEXT NOT NULL,
    tool_call_id TEXT NOT NULL,
    tool_name    TEXT NOT NULL,
    action       TEXT NOT NULL,
    input_hash   TEXT NOT NULL,
    output_hash  TEXT,
    risk_level   TEXT NOT NULL,
    status       TEXT NOT NULL,
    code         TEXT,
    reason       TEXT,
    duration_ms  DOUBLE PRECISION NOT NULL,
    policy_hash  TEXT NOT NULL,
    trace_id     TEXT NOT NULL,
    created_at   TEXT NOT NULL,
    ordinal      BIGINT NOT NULL,
    PRIMARY KEY (agent_run_id, ordinal)
);
