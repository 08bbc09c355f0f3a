# Cancelling ends the run under way, and nothing follows it.
by_hand: [evidence]
actors:
  assessor: { kind: person, roles: [assessor] }
  reviewer: { kind: person, roles: [approver] }
  worker: { kind: worker }
steps:
  - assessor create
  - reviewer approve soa v1
  - worker claim
  - { step: reviewer cancel, expect: ROLE_REQUIRED }
  - assessor cancel
  - worker work
  - { step: assessor retry, expect: ASSESSMENT_CANCELLED }
  - { step: reviewer approve soa v1, expect: ASSESSMENT_CANCELLED }
