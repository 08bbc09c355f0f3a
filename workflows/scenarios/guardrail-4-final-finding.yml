# An agent writes drafts of its own artifact, and never a final finding.
by_hand: [soa]
actors:
  assessor: { kind: person, roles: [assessor] }
  worker: { kind: worker }
steps:
  - assessor create
  - worker claim
  - step: worker call artifact_draft_create
    input: { draft: { artifact: soa, status: final, requirements: [] } }
    expect: GUARDRAIL_VIOLATION
  - step: worker call artifact_draft_create
    input: { draft: { artifact: gaps, controls: [{ id: S1.1, status: met }] } }
    expect: GUARDRAIL_VIOLATION
  - step: worker complete
    output: { findings: [{ id: S1.1, status: met }] }
    expect: GUARDRAIL_VIOLATION
