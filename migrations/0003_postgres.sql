-- Postgres only. Writers commit in any order, so each commit queues here, and one sequencer
-- numbers it into `feed` afterwards. A cursor on a serial column would miss a slow writer.
CREATE TABLE outbox (
    id    BIGSERIAL PRIMARY KEY,
    spans TEXT NOT NULL
);

-- Ids compare as bytes: it is faster, and a prefix is then a range of the index.
ALTER TABLE events ALTER aggregate_type TYPE TEXT COLLATE "C", ALTER aggregate_id TYPE TEXT COLLATE "C";
ALTER TABLE commands ALTER tenant TYPE TEXT COLLATE "C", ALTER id TYPE TEXT COLLATE "C";
ALTER TABLE content ALTER owner TYPE TEXT COLLATE "C", ALTER hash TYPE TEXT COLLATE "C";
ALTER TABLE payloads ALTER run TYPE TEXT COLLATE "C";
ALTER TABLE assessments ALTER id TYPE TEXT COLLATE "C";
ALTER TABLE agent_runs ALTER agent_run_id TYPE TEXT COLLATE "C";
ALTER TABLE agent_tool_calls ALTER agent_run_id TYPE TEXT COLLATE "C";
