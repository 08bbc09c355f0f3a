# What each action of the fictional platform and of Attesta requires, and what each role holds.

tools:
  memory_search:
    actions:
      search:
        entitlements: [tools.memory.read]
  repo_tool:
    actions:
      read:
        entitlements: [tools.repo.read]
  kb_tool:
    actions:
      search:
        entitlements: [tools.kb.read]
  oncall_tool:
    actions:
      health:
        entitlements: [tools.oncall.read]
      incident_write:
        entitlements: [tools.oncall.read, tools.oncall.incident_write]
  observability_tool:
    actions:
      logs:
        entitlements: [tools.observability.read]
  pr_reviewer_tool:
    actions:
      review:
        entitlements: [tools.pr_review.use]
      gate:
        entitlements: [tools.pr_review.gate]
  contract_tool:
    actions:
      check:
        entitlements: [tools.contract.use]
  config_linter_tool:
    actions:
      lint:
        entitlements: [tools.config_lint.use]
  threatmodel_tool:
    actions:
      analyze:
        entitlements: [tools.threatmodel.use]
  job_orchestrator_tool:
    actions:
      list:
        entitlements: [tools.jobs.read]
      deploy:
        entitlements: [tools.jobs.read, tools.jobs.run.deploy]
  web_extract:
    actions:
      extract:
        entitlements: [tools.web.read]
  crawl4ai_scrape:
    actions:
      scrape:
        entitlements: [tools.web.read]
  image_tool:
    actions:
      generate:
        entitlements: [tools.media.create]
  custom_tool:
    actions:
      run:
        entitlements: [tools.custom.use]
  assessment_state_read:
    actions:
      read:
        entitlements: [tools.assessment.read]
  artifact_version_read:
    actions:
      read:
        entitlements: [tools.artifact.read]
  scf_control_lookup:
    actions:
      read:
        entitlements: [tools.catalog.read]
  scf_mapping_lookup:
    actions:
      read:
        entitlements: [tools.catalog.read]
  kb_evidence_search:
    actions:
      search:
        entitlements: [tools.kb.read]
      inventory:
        entitlements: [tools.kb.read]
      find:
        entitlements: [tools.kb.read]
      verify:
        entitlements: [tools.kb.read]
      text:
        entitlements: [tools.kb.read]
  validation_result_write:
    actions:
      write:
        entitlements: [tools.validation.write]
  artifact_draft_create:
    actions:
      create:
        entitlements: [tools.artifact.draft]
      add:
        entitlements: [tools.artifact.draft]
      progress:
        entitlements: [tools.artifact.draft]
      finish:
        entitlements: [tools.artifact.draft]

role_entitlements:
  agent_default:
    - tools.memory.read
    - tools.repo.read
    - tools.kb.read
    - tools.oncall.read
    - tools.observability.read
    - tools.web.read
  agent_media:
    - tools.memory.read
    - tools.repo.read
    - tools.kb.read
    - tools.oncall.read
    - tools.observability.read
    - tools.web.read
    - tools.media.create
  agent_oncall:
    - tools.memory.read
    - tools.repo.read
    - tools.kb.read
    - tools.oncall.read
    - tools.observability.read
    - tools.oncall.incident_write
    - tools.jobs.read
  agent_cto:
    - tools.memory.read
    - tools.repo.read
    - tools.kb.read
    - tools.oncall.read
    - tools.oncall.incident_write
    - tools.observability.read
    - tools.pr_review.use
    - tools.pr_review.gate
    - tools.contract.use
    - tools.config_lint.use
    - tools.threatmodel.use
    - tools.jobs.read
    - tools.jobs.run.deploy
    - tools.web.read
    - tools.media.create
    - tools.custom.use
  agent_drafter:
    - tools.assessment.read
    - tools.artifact.read
    - tools.catalog.read
    - tools.validation.write
    - tools.artifact.draft
  agent_analyst:
    - tools.assessment.read
    - tools.artifact.read
    - tools.catalog.read
    - tools.validation.write
    - tools.artifact.draft
    - tools.kb.read
