# The limits are still counted, but set above what the benchmark reaches.
validation_result_write: { rate_limit_rpm: 100000000, concurrency: 4096 }
artifact_draft_create: { rate_limit_rpm: 1000000, concurrency: 1024, max_chars_in: 67108864 }
