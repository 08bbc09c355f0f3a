# Each stage starts on its own command, and none may start ahead of a gate.
automatic: false
actors:
  assessor: { kind: person, roles: [assessor] }
  reviewer: { kind: person, roles: [approver] }
steps:
  - assessor create
  - { step: assessor propose_soa, expect: OUT_OF_ORDER }
  - assessor ingest
  - assessor select_frameworks sample-baseline sample-privacy
  - assessor propose_soa
  - { step: assessor analyze_evidence, expect: APPROVAL_REQUIRED }
  - reviewer approve soa v1
  - assessor analyze_evidence
  - assessor analyze_gaps
  - reviewer approve gaps v1
  - assessor assess_maturity
  - reviewer approve maturity v1
  - assessor plan_poam
  - reviewer approve poam v1
  - assessor write_report
  - { step: assessor close, expect: APPROVAL_REQUIRED }
  - reviewer approve report v1
  - { step: assessor close, expect: accepted }
