-- Postgres only. As with `content`: ids compare as bytes, and no sample may outlive an erasure.
ALTER TABLE content_parts ALTER owner TYPE TEXT COLLATE "C", ALTER hash TYPE TEXT COLLATE "C",
    ALTER body SET STATISTICS 0;

-- With the sealing key, a tag would confirm a guess at an erased text.
ALTER TABLE derived ALTER tag SET STATISTICS 0;
ALTER TABLE exchanges ALTER tag SET STATISTICS 0;
