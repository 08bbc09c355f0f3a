# An approval covers the draft that the person saw, so a newer draft voids it.
actors:
  assessor: { kind: person, roles: [assessor] }
  reviewer: { kind: person, roles: [approver] }
steps:
  - assessor create
  - reviewer approve soa v1
  - step: assessor revise gaps
    rows: [{ id: S3.4, status: not_met, reason: Access was never reviewed. }]
  - { step: reviewer approve gaps v1, expect: STALE_DRAFT }
  - { step: reviewer reject gaps v1, expect: STALE_DRAFT }
  - { step: reviewer approve soa v1, expect: STALE_DRAFT }
  - { step: reviewer approve gaps v2, expect: accepted }
