defaults:
  timeout_ms: 20000
  max_chars_in: 100000
  max_bytes_out: 500000
  rate_limit_rpm: 60
  concurrency: 4

pr_reviewer_tool:
  timeout_ms: 60000
  max_chars_in: 409600
  rate_limit_rpm: 10

job_orchestrator_tool:
  concurrency: 1
