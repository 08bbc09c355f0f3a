agents:
  load_probe:
    version: "1"
    description: Makes 100 governed calls in a row, to measure a deployment.
    drafts: documents
    never: reads a document
    needs: [assessment_state_read, validation_result_write, artifact_draft_create]
