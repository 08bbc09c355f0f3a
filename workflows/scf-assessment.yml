# The whole assessment, with a person's approval at each of five gates.
# Stages run in this order. docs/workflows.md explains every key.
name: scf-assessment
description: From a folder of documents to an approved report, through five gates.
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
  - kind: maturity
    agent: maturity_assessor
    needs: [gaps]
    deadline_seconds: 14400
    gate: { roles: [approver] }
  - kind: poam
    agent: poam_planner
    needs: [gaps, maturity]
    deadline_seconds: 14400
    gate: { roles: [approver] }
  - kind: report
    agent: report_writer
    needs: [soa, gaps, maturity, poam]
    gate: { roles: [approver] }
