# A quick look before a full engagement.
name: gap-analysis
description: Ends when the gap analysis is approved, with no maturity, plan or narrative.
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
    gate: { roles: [approver] }
  - kind: evidence
    agent: evidence_analyst
    needs: [documents, soa]
    deadline_seconds: 3600
  - kind: gaps
    agent: gap_analyst
    needs: [soa, evidence]
    deadline_seconds: 14400
    gate: { roles: [approver] }
