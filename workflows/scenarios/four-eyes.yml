# Two people approve each draft, and its editor is neither of them.
workflow: four-eyes
actors:
  editor: { kind: person, roles: [assessor, approver] }
  manager: { kind: person, roles: [approver] }
  partner: { kind: person, roles: [approver] }
steps:
  - editor create
  - manager approve soa v1
  - { step: manager approve soa v1, expect: ALREADY_APPROVED }
  - step: editor revise soa
    rows: [{ id: P.8, applicability: not_applicable, reason: No service is offered to children. }]
  - { step: editor approve soa v2, expect: EDITOR_MAY_NOT_APPROVE }
  - partner approve soa v2
  - manager approve soa v2
  - editor approve gaps v1
  - partner approve gaps v1
  - editor approve maturity v1
  - partner approve maturity v1
  - editor approve poam v1
  - partner approve poam v1
  - editor approve report v1
  - partner approve report v1
