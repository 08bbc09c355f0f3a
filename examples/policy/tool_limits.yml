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

# `defaults` holds for Attesta's own tools too, and a real catalog needs far more of them.
assessment_state_read: &roomy
  timeout_ms: 300000
  max_chars_in: 67108864
  max_bytes_out: 67108864
  rate_limit_rpm: 600000
  concurrency: 4096
artifact_version_read: *roomy
scf_control_lookup: *roomy
scf_mapping_lookup: *roomy
validation_result_write: *roomy
artifact_draft_create: *roomy
run_output: *roomy
kb_evidence_search:
  <<: *roomy
  timeout_ms: 14400000
