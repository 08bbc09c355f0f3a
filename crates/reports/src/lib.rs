//! Turns an assessment's artifacts into HTML, XLSX, DOCX and OSCAL.
