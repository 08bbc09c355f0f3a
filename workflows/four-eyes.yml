# The whole assessment, for firms that keep preparing and approving apart.
name: four-eyes
description: Two people approve at each gate, and nobody approves an artifact that they edited.
stages:
  - kind: documents
    agent: knowledge_steward
    deadline_seconds: 3600
  - kind: coverage
    agent: scf_control_analyst
    needs: [documents]
    deadline_seconds: 3600
  - kind: mappings
    agent: framework_mapper
  - kind: soa
    agent: scope_soa_architect
    needs: [mappings]
    gate: { roles: [approver], quorum: 2, editor_may_approve: false }
  - kind: evidence
    agent: evidence_analyst
    needs: [documents, soa]
    deadline_seconds: 3600
  - kind: gaps
    agent: gap_analyst
    needs: [soa, evidence]
    deadline_seconds: 14400
    gate: { roles: [approver], quorum: 2, editor_may_approve: false }
  - kind: maturity
    agent: maturity_assessor
    needs: [gaps]
    deadline_seconds: 14400
    gate: { roles: [approver], quorum: 2, editor_may_approve: false }
  - kind: poam
    agent: poam_planner
    needs: [gaps, maturity]
    deadline_seconds: 14400
    gate: { roles: [approver], quorum: 2, editor_may_approve: false }
  - kind: report
    agent: report_writer
    needs: [soa, gaps, maturity, poam]
    gate: { roles: [approver], quorum: 2, editor_may_approve: false }
