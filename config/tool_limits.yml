# Each tool's limits, over `defaults`. Rate and concurrency count per tenant, agent and tool, within
# one process. The built-in tools' limits leave room for 200 assessments at once, each with 1,500
# controls and 2,000 documents.

defaults:
  timeout_ms: 30000
  max_chars_in: 262144
  max_bytes_out: 4194304
  rate_limit_rpm: 600
  concurrency: 32

assessment_state_read:
  timeout_ms: 300000
  rate_limit_rpm: 600000
  concurrency: 4096

artifact_version_read:
  timeout_ms: 300000
  max_bytes_out: 67108864
  rate_limit_rpm: 600000
  concurrency: 4096

scf_control_lookup:
  timeout_ms: 300000
  max_bytes_out: 67108864
  rate_limit_rpm: 600000
  concurrency: 4096

scf_mapping_lookup:
  timeout_ms: 300000
  max_bytes_out: 67108864
  rate_limit_rpm: 600000
  concurrency: 4096

kb_evidence_search:
  timeout_ms: 14400000 # the first search of new documents reads and embeds all of them
  max_chars_in: 33554432
  max_bytes_out: 67108864
  rate_limit_rpm: 600000
  concurrency: 4096

validation_result_write:
  rate_limit_rpm: 600000
  concurrency: 4096

artifact_draft_create:
  timeout_ms: 1800000
  max_chars_in: 67108864
  rate_limit_rpm: 6000
  concurrency: 1024

# The notes that a run hands in at its end. Only this limit applies to them.
run_output:
  max_chars_in: 4194304

# A document that a person adds by its URL.
document_fetch:
  timeout_ms: 120000
  max_bytes_out: 104857600
