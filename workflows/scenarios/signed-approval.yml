# A gate can demand the person's own key, and a role of its own.
workflow: workflows/signed-soa.yml
actors:
  assessor: { kind: person, roles: [assessor] }
  reviewer: { kind: person, roles: [approver] }
  deputy: { kind: person, roles: [client] }
  director: { kind: person, roles: [client], signs: true }
steps:
  - assessor create
  - { step: reviewer approve soa v1, expect: ROLE_REQUIRED }
  - { step: deputy approve soa v1, expect: SIGNATURE_REQUIRED }
  - { step: director approve soa v1, expect: accepted }
