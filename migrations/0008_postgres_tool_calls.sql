-- Postgres only. The read model of tool calls, for those who query with SQL.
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
