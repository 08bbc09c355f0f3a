name: probe
description: One run of 100 governed calls.
stages:
  - kind: documents
    agent: load_probe
    gate: { roles: [approver] }
