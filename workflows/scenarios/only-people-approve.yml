# No role lets a service or an agent decide, and a person needs the gate's role.
actors:
  assessor: { kind: person, roles: [assessor] }
  reviewer: { kind: person, roles: [approver] }
  service: { kind: service, roles: [assessor, approver, admin] }
  agent: { kind: agent, roles: [approver] }
steps:
  - service create
  - { step: service approve soa v1, expect: PERSON_REQUIRED }
  - { step: service reject soa v1, expect: PERSON_REQUIRED }
  - { step: agent approve soa v1, expect: PERSON_REQUIRED }
  - step: agent revise soa
    rows: [{ id: B.2, applicability: not_applicable, reason: Nothing was found. }]
    expect: PERSON_REQUIRED
  - { step: assessor approve soa v1, expect: ROLE_REQUIRED }
  - { step: reviewer approve soa v1, expect: accepted }
