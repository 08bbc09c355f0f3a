# An agent calls only the tools that the policy grants it.
by_hand: [mappings]
actors:
  assessor: { kind: person, roles: [assessor] }
  worker: { kind: worker }
steps:
  - assessor create
  - worker claim
  - { step: worker call assessment_state_read, expect: accepted }
  - step: worker call kb_evidence_search search
    input: { query: backups }
    expect: TOOL_NOT_ALLOWED
  - { step: worker call send_mail, expect: TOOL_NOT_ALLOWED }
