# The evidence is analysed again. The SoA stands, and so does the reviewer's decision.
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
  - reviewer admit
  - reviewer show S3.4
  - reviewer approve gaps v3
