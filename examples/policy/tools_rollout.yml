# A policy for a fictional platform's agents and tools. It replaces the shipped one, so it also
# grants Attesta's own agents theirs. Try:
#   attesta policy check helion pr_reviewer_tool gate --config examples/policy

standard_stack: [memory_search]

default_tools_read: [repo_tool, kb_tool, oncall_tool, observability_tool]
cto_tools:
  - pr_reviewer_tool
  - contract_tool
  - config_linter_tool
  - threatmodel_tool
  - job_orchestrator_tool
content_tools: [web_extract, crawl4ai_scrape]
media_tools: [image_tool]

my_super_group: ["@cto_tools", "@media_tools", custom_tool]

assessment_tools:
  - assessment_state_read
  - artifact_version_read
  - scf_control_lookup
  - scf_mapping_lookup
drafting_tools: ["@assessment_tools", validation_result_write, artifact_draft_create]

role_map:
  agent_default:
    tools: ["@default_tools_read", "@content_tools"]
  agent_cto:
    tools: ["@default_tools_read", "@cto_tools", "@content_tools", "@media_tools"]
  agent_oncall:
    tools: ["@default_tools_read", job_orchestrator_tool]
  agent_media:
    tools: ["@default_tools_read", "@content_tools", "@media_tools"]
  agent_drafter:
    tools: ["@drafting_tools"]
  agent_analyst:
    tools: ["@drafting_tools", kb_evidence_search]

agent_roles:
  sofiia: agent_cto
  yaromir: agent_cto
  helion: agent_oncall
  alateya: agent_media
  nutra: agent_media
  agromatrix: agent_media
  greenfood: agent_media
  knowledge_steward: agent_analyst
  scf_control_analyst: agent_analyst
  framework_mapper: agent_drafter
  scope_soa_architect: agent_drafter
  evidence_analyst: agent_analyst
  gap_analyst: agent_analyst
  maturity_assessor: agent_analyst
  poam_planner: agent_drafter
  report_writer: agent_drafter

specialized_tools:
  yaromir: ["@my_super_group"]
