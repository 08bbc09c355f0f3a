# No agent approves, by a tool or in its output.
by_hand: [soa]
actors:
  assessor: { kind: person, roles: [assessor] }
  worker: { kind: worker }
steps:
  - assessor create
  - worker claim
  - step: worker call approval_event_create
    input: { reason: It looks right. }
    expect: APPROVAL_REQUIRED
  - step: worker complete
    output: { assumptions: [], limitations: [], sources: [], confidence_score: 1, approved: true }
    expect: APPROVAL_REQUIRED
