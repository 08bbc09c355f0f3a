# Which tools each agent gets: its role's, the group `standard_stack` if there is one, and its own
# `specialized_tools`. Any top-level list is a group, and "@group" includes one in another.

read_tools:
  - assessment_state_read
  - artifact_version_read
  - scf_control_lookup
  - scf_mapping_lookup

drafting_tools:
  - "@read_tools"
  - validation_result_write
  - artifact_draft_create

role_map:
  # Every agent that `agent_roles` does not name. It only reads, and cannot search the files.
  agent_default:
    tools: ["@read_tools"]
  # Works from the catalog and earlier artifacts.
  agent_drafter:
    tools: ["@drafting_tools"]
  # Also searches the client's files.
  agent_analyst:
    tools: ["@drafting_tools", kb_evidence_search]

agent_roles:
  knowledge_steward: agent_analyst
  scf_control_analyst: agent_analyst
  framework_mapper: agent_drafter
  scope_soa_architect: agent_analyst
  evidence_analyst: agent_analyst
  gap_analyst: agent_analyst
  maturity_assessor: agent_analyst
  poam_planner: agent_drafter
  report_writer: agent_drafter

specialized_tools: {}
