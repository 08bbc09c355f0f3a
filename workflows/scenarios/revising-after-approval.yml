# Revising an approved artifact opens its gate again, and supersedes all that rests on it.
actors:
  assessor: { kind: person, roles: [assessor] }
  reviewer: { kind: person, roles: [approver] }
steps:
  - assessor create
  - reviewer approve soa v1
  - step: reviewer revise gaps
    rows: [{ id: S3.4, status: not_met, reason: Access was never reviewed. }]
  - reviewer approve gaps v2
  - step: assessor revise soa
    rows: [{ id: P.8, applicability: not_applicable, reason: No service is offered to children. }]
  - { step: reviewer approve maturity v1, expect: STALE_DRAFT }
  - reviewer approve soa v2
  - reviewer show S3.4
