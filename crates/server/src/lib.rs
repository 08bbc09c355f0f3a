//! Attesta's HTTP API, MCP server and pages.
