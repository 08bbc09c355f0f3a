# The agents' contracts. A file of your own adds to these, and replaces those with the same id.
# A contract grants nothing: `needs` is what the release check expects the policy to grant.

agents:
  knowledge_steward:
    version: "1"
    description: Records what was read, what was not and why, duplicates, and each document's kind and date.
    drafts: documents
    never: decides compliance
    needs:
      - assessment_state_read
      - kb_evidence_search
      - validation_result_write
      - artifact_draft_create
  scf_control_analyst:
    version: "1"
    description: Finds which of the catalog's domains and controls the documents touch.
    drafts: coverage
    never: creates an official mapping
    needs:
      - assessment_state_read
      - artifact_version_read
      - scf_control_lookup
      - kb_evidence_search
      - validation_result_write
      - artifact_draft_create
  framework_mapper:
    version: "1"
    description: Lists the official mappings of the chosen frameworks, and the requirements that have none.
    drafts: mappings
    never: invents a crosswalk
    needs:
      - assessment_state_read
      - scf_mapping_lookup
      - validation_result_write
      - artifact_draft_create
  scope_soa_architect:
    version: "2"
    description: Proposes which requirements apply, from the stated scope, and says why for this company.
    drafts: soa
    never: approves, or excludes a requirement for lack of evidence
    needs:
      - assessment_state_read
      - artifact_version_read
      - scf_control_lookup
      - validation_result_write
      - artifact_draft_create
  evidence_analyst:
    version: "2"
    description: Quotes the passages that bear on each control, and lists the evidence to request.
    drafts: evidence
    never: turns absence of evidence into failure
    needs:
      - assessment_state_read
      - artifact_version_read
      - scf_control_lookup
      - kb_evidence_search
      - validation_result_write
      - artifact_draft_create
  gap_analyst:
    version: "1"
    description: Proposes one finding for each control.
    drafts: gaps
    never: finalises without approval
    needs:
      - assessment_state_read
      - artifact_version_read
      - scf_control_lookup
      - kb_evidence_search
      - validation_result_write
      - artifact_draft_create
  maturity_assessor:
    version: "1"
    description: Proposes a maturity level for each judged control.
    drafts: maturity
    never: approves maturity
    needs:
      - assessment_state_read
      - artifact_version_read
      - scf_control_lookup
      - kb_evidence_search
      - validation_result_write
      - artifact_draft_create
  poam_planner:
    version: "2"
    description: Plans the actions and milestones that close the gaps.
    drafts: poam
    never: publishes without approval
    needs:
      - assessment_state_read
      - artifact_version_read
      - scf_control_lookup
      - validation_result_write
      - artifact_draft_create
  report_writer:
    version: "1"
    description: Writes the report's narrative from the approved findings.
    drafts: report
    never: changes an approved finding
    needs:
      - assessment_state_read
      - artifact_version_read
      - validation_result_write
      - artifact_draft_create
