# A mapping is the catalog's, or it is refused.
automatic: false
by_hand: [mappings]
actors:
  assessor: { kind: person, roles: [assessor] }
  worker: { kind: worker }
steps:
  - assessor create
  - assessor ingest
  - assessor select_frameworks sample-privacy
  - worker claim
  - step: worker call artifact_draft_create
    input:
      draft:
        artifact: mappings
        unmapped: []
        requirements:
          - { framework: sample-privacy, id: P.1, controls: [S10.1, S1.1] } # S1.1 is invented
          - { framework: sample-privacy, id: P.2, controls: [S10.2, S10.5] }
          - { framework: sample-privacy, id: P.3, controls: [S10.3] }
          - { framework: sample-privacy, id: P.4, controls: [S10.4] }
          - { framework: sample-privacy, id: P.5, controls: [S3.2, S4.3, S6.3] }
          - { framework: sample-privacy, id: P.6, controls: [S8.2] }
          - { framework: sample-privacy, id: P.7, controls: [S7.3] }
          - { framework: sample-privacy, id: P.8, controls: [S10.6] }
    expect: GUARDRAIL_VIOLATION
