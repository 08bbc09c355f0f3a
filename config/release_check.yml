# What `attesta release-check` checks, and how strictly in each profile: off, warn or strict.
# A file of your own changes only what it names.
checks:
  files_load: { dev: strict, staging: strict, prod: strict }
  agents_have_tools: { dev: warn, staging: strict, prod: strict }
  guardrails_hold: { dev: strict, staging: strict, prod: strict }
  no_secrets: { dev: warn, staging: strict, prod: strict }
  prompts_versioned: { dev: warn, staging: warn, prod: strict }
  scenarios_match: { dev: warn, staging: strict, prod: strict }
  frozen_histories_replay: { dev: "off", staging: strict, prod: strict }

# The SHA-256 of each version of a prompt that has been released. Add lines, and change none.
prompts:
  gap_analyst:
    "1": "1d10158e2e986b821e3edbc97ee8c637c254e277e5ab779fa8df26d182e576f7"
    "2": "e191aaa2c182d44fd982e3d66f0e75bfa8ee9c97c1b9542e9f2953626756b1c7"
  maturity_assessor:
    "1": "9101d3b649ddbd5617ae85700a1c70e4360f4de4a9a80aa1e408ec7b75e0d18c"
    "2": "95652664afbc9333cc27444df2e41a2ea4b47b329ab7974d23fc42276caf025e"
  poam_planner:
    "1": "f306df482c0d8c4bf5996ce946f96f2772d9263fe1dafc92fda55aa4c16b16f4"
