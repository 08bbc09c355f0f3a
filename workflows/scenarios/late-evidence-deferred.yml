# Deferred evidence changes nothing, and approvals go on.
actors:
  assessor: { kind: person, roles: [assessor] }
  reviewer: { kind: person, roles: [approver] }
steps:
  - assessor create
  - reviewer approve soa v1
  - step: reviewer revise gaps
    rows: [{ id: S3.4, status: not_met, reason: Access was never reviewed. }]
  - reviewer approve gaps v2
  - step: assessor add patch-report.md
    text: Every laptop and server was patched by 3 December 2026.
  - { step: reviewer approve maturity v1, expect: LATE_EVIDENCE_PENDING }
  - reviewer defer
  - { step: reviewer admit, expect: NO_LATE_EVIDENCE }
  - { step: reviewer approve maturity v1, expect: accepted }
