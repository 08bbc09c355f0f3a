# The inputs change before an agent's result arrives, so that result no longer counts.
by_hand: [soa]
actors:
  assessor: { kind: person, roles: [assessor] }
  worker: { kind: worker }
steps:
  - assessor create
  - worker claim
  - { step: worker work, unheard: true }
  - assessor select_frameworks sample-baseline
  # This time they change while it is still at work.
  - worker claim
  - assessor select_frameworks sample-privacy
  - { step: worker call assessment_state_read, expect: AGENT_RUN_NOT_RUNNING }
  - worker work
  - worker claim
  - worker work
