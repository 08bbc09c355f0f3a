# After a rejection the agent drafts again, with the reason as feedback.
actors:
  assessor: { kind: person, roles: [assessor] }
  reviewer: { kind: person, roles: [approver] }
steps:
  - assessor create
  - reviewer reject soa v1
  - reviewer approve soa v2
  - reviewer reject gaps v1
  - reviewer approve gaps v2
  - reviewer reject maturity v1
  - reviewer approve maturity v2
  - reviewer reject poam v1
  - reviewer approve poam v2
  - reviewer reject report v1
  - reviewer approve report v2
