-- Postgres only.

-- Numbers the queued commits into the feed. As a function it is planned once, and each statement
-- still sees what was committed before it, so the move sees the last sequencer's rows.
CREATE FUNCTION sequence_feed(OUT last BIGINT, OUT moved BOOLEAN) LANGUAGE plpgsql AS $$
BEGIN
    moved := EXISTS (SELECT 1 FROM outbox);
    IF moved THEN
        PERFORM pg_advisory_xact_lock(hashtext('attesta sequencer'));
        WITH queued AS (DELETE FROM outbox RETURNING id, spans)
        INSERT INTO feed
        SELECT (SELECT coalesce(max(position), 0) FROM feed) + row_number() OVER (ORDER BY id), spans
        FROM queued;
    END IF;
    last := (SELECT coalesce(max(position), 0) FROM feed);
END $$;

-- The read model of tool calls, for those who query with SQL.
CREATE VIEW agent_tool_calls AS
SELECT
    tenant_id,
    agent_run_id,
    metadata->>'command_id' AS tool_call_id,
    payload->>'tool' AS tool_name,
    payload->>'action' AS action,
    payload->>'input_hash' AS input_hash,
    payload->>'output_hash' AS output_hash,
    payload->>'risk' AS risk_level,
    payload->>'status' AS status,
    payload->>'code' AS code,
    payload->>'reason' AS reason,
    (payload->>'duration_us')::float8 / 1000 AS duration_ms,
    payload->>'policy_hash' AS policy_hash,
    metadata->>'trace_id' AS trace_id,
    metadata->>'at' AS created_at
FROM (
    SELECT tenant_id, agent_run_id, payload, metadata
    FROM agent_runs JOIN events ON aggregate_id = tenant_id || '/' || agent_run_id
    WHERE aggregate_type = 'agent_run' AND event_type = 'tool_called'
    UNION ALL
    SELECT tenant_id, agent_run_id COLLATE "C", payload, metadata
    FROM late_calls JOIN events USING (sequence)
    WHERE aggregate_type = 'audit' AND aggregate_id = tenant_id || '/audit'
) AS calls;
