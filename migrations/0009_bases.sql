-- From this format on, content says which decisions have gone stale. An earlier release would
-- count them all the same, so on SQLite too the new number makes it refuse the store.

-- ANALYZE keeps samples of a column in pg_stats, where they would outlive an erasure. Setting a
-- column's type to the one that it has rewrites nothing, and drops the samples taken so far.
ALTER TABLE content ALTER body TYPE BYTEA, ALTER body SET STATISTICS 0,
    ALTER salt TYPE BYTEA, ALTER salt SET STATISTICS 0;
ALTER TABLE payloads ALTER input TYPE BYTEA, ALTER input SET STATISTICS 0,
    ALTER output TYPE BYTEA, ALTER output SET STATISTICS 0,
    ALTER salts TYPE BYTEA, ALTER salts SET STATISTICS 0;
ALTER TABLE exchanges ALTER request TYPE BYTEA, ALTER request SET STATISTICS 0,
    ALTER answer TYPE BYTEA, ALTER answer SET STATISTICS 0,
    ALTER request_hash TYPE TEXT, ALTER request_hash SET STATISTICS 0;
ALTER TABLE derived ALTER body TYPE BYTEA, ALTER body SET STATISTICS 0,
    ALTER source TYPE TEXT, ALTER source SET STATISTICS 0;
ALTER TABLE parked ALTER message TYPE BYTEA, ALTER message SET STATISTICS 0;

-- An append names the events that it builds on, and is refused by a server that lacks one.
CREATE FUNCTION require_events(kinds TEXT[], streams TEXT[], numbers BIGINT[], hashes TEXT[])
RETURNS void LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF EXISTS (
        SELECT FROM unnest(kinds, streams, numbers, hashes) AS wanted (kind, stream, number, hash)
        WHERE NOT EXISTS (
            SELECT FROM events WHERE aggregate_type = kind AND aggregate_id = stream
            AND sequence = number AND metadata->>'hash' = hash OFFSET 0)
    ) THEN
        RAISE 'an event that this write builds on is not here' USING ERRCODE = 'AT001';
    END IF;
END $$;
