-- No table changes. From this format on, content says which decisions have gone stale, so an
-- earlier release, which would count them all the same, must refuse to open the store.
SELECT 1;
