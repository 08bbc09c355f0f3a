# A run reaches only its own tenant, organization and assessment.
by_hand: [soa]
actors:
  assessor: { kind: person, roles: [assessor] }
  worker: { kind: worker }
steps:
  - assessor create
  - worker claim
  - step: worker call assessment_state_read
    input: { tenant_id: another }
    expect: TENANT_CONTEXT_MISMATCH
  - step: worker call assessment_state_read
    input: { organization_id: 11111111-1111-4111-8111-111111111111 }
    expect: TENANT_CONTEXT_MISMATCH
  - step: worker call assessment_state_read
    input: { assessment_id: 11111111-1111-4111-8111-111111111111 }
    expect: TENANT_CONTEXT_MISMATCH
