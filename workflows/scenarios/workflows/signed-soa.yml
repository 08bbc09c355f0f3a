name: signed-soa
description: Ends at the SoA, which gets two attempts and needs a signed approval.
stages:
  - kind: mappings
    agent: framework_mapper
  - kind: soa
    agent: scope_soa_architect
    needs: [mappings]
    attempts: 2
    gate: { roles: [client], signed: true }
