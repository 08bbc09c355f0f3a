-- A run's stream is its tool calls in order, so they are projected when read and no longer copied.
-- Only a call that came too late for its run needs a row: `sequence` is its place in the tenant's
-- audit stream.
CREATE TABLE late_calls (
    tenant_id    TEXT NOT NULL,
    agent_run_id TEXT NOT NULL,
    sequence     BIGINT NOT NULL,
    PRIMARY KEY (tenant_id, agent_run_id, sequence)
);
INSERT INTO late_calls
SELECT substr(aggregate_id, 1, length(aggregate_id) - length('/audit')), payload->>'run', sequence
FROM events WHERE aggregate_type = 'audit' AND event_type = 'late_call_refused';

DROP TABLE agent_tool_calls;
