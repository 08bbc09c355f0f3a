# This workflow ends when the gaps are approved.
workflow: gap-analysis
actors:
  assessor: { kind: person, roles: [assessor] }
  reviewer: { kind: person, roles: [approver] }
steps:
  - assessor create
  - reviewer approve soa v1
  - { step: assessor plan_poam, expect: STAGE_NOT_IN_WORKFLOW }
  - reviewer approve gaps v1
