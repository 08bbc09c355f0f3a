# A policy for a fictional platform whose agents and tools are not Attesta's own. Try:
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

role_map:
  agent_default:
    tools: ["@default_tools_read", "@content_tools"]
  agent_cto:
    tools: ["@default_tools_read", "@cto_tools", "@content_tools", "@media_tools"]
  agent_oncall:
    tools: ["@default_tools_read", job_orchestrator_tool]
  agent_media:
    tools: ["@default_tools_read", "@content_tools", "@media_tools"]

agent_roles:
  sofiia: agent_cto
  yaromir: agent_cto
  helion: agent_oncall
  alateya: agent_media
  nutra: agent_media
  agromatrix: agent_media
  greenfood: agent_media

specialized_tools:
  yaromir: ["@my_super_group"]
