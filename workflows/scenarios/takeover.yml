# A worker goes silent, another takes its run over, and the first can no longer write.
by_hand: [soa]
actors:
  assessor: { kind: person, roles: [assessor] }
  first: { kind: worker }
  second: { kind: worker }
steps:
  - assessor create
  - first claim
  - { step: first call assessment_state_read, expect: accepted }
  - { step: second claim, expect: RUN_CLAIMED }
  - second take over
  - { step: first call assessment_state_read, expect: refused }
  - { step: first fail, expect: RUN_TAKEN_OVER }
  - first work
  - second work
