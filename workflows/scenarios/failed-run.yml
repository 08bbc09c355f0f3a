# A stage fails when its attempts are used up, or at once when trying again is pointless.
workflow: workflows/signed-soa.yml
by_hand: [soa]
actors:
  assessor: { kind: person, roles: [assessor] }
  worker: { kind: worker }
steps:
  - assessor create
  - { step: assessor retry, expect: NOTHING_TO_RETRY }
  - worker claim
  - worker fail
  - worker claim
  - worker fail
  - { step: assessor propose_soa, expect: STAGE_FAILED }
  - assessor retry
  - worker claim
  - worker fail for good
  - assessor retry
  - worker claim
  - worker work
