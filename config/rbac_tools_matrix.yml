# What each action requires, and what each role holds. A call needs all of its action's
# entitlements. A tool or action that is not listed here is refused.
#
# approval_event_create is absent on purpose: only a person approves, whatever this file says.

tools:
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
    - tools.assessment.read
    - tools.artifact.read
    - tools.catalog.read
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
