# Every agent of the benchmark has the shipped analysts' tools.
role_map:
  agent_analyst:
    tools:
      - assessment_state_read
      - artifact_version_read
      - scf_control_lookup
      - scf_mapping_lookup
      - kb_evidence_search
      - validation_result_write
      - artifact_draft_create
agent_roles:
  load_probe: agent_analyst
  knowledge_steward: agent_analyst
  scf_control_analyst: agent_analyst
  framework_mapper: agent_analyst
  scope_soa_architect: agent_analyst
  evidence_analyst: agent_analyst
  gap_analyst: agent_analyst
  maturity_assessor: agent_analyst
  poam_planner: agent_analyst
  report_writer: agent_analyst
