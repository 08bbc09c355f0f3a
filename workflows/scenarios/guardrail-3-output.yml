# Output states its assumptions, limitations and confidence, and only sources that the run read.
by_hand: [soa]
actors:
  assessor: { kind: person, roles: [assessor] }
  worker: { kind: worker }
steps:
  - assessor create
  - worker claim
  - worker call assessment_state_read
  - step: worker complete
    output: { assumptions: [], sources: [assessment], confidence_score: 0.9 }
    expect: GUARDRAIL_VIOLATION
  - step: worker complete
    output: { assumptions: [], limitations: [], sources: ["document:d1"], confidence_score: 0.9 }
    expect: GUARDRAIL_VIOLATION
