# Each stage starts as soon as it may, and every gate still waits for a person.
actors:
  assessor: { kind: person, roles: [assessor] }
  reviewer: { kind: person, roles: [approver] }
steps:
  - assessor create
  - reviewer approve soa v1
  - reviewer approve gaps v1
  - reviewer approve maturity v1
  - reviewer approve poam v1
  - reviewer approve report v1
  - { step: reviewer approve report v1, expect: ASSESSMENT_CLOSED }
