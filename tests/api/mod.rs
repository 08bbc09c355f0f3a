//! The HTTP API, MCP and `attesta policy`, as their users meet them.

mod audit;
mod bodies;
mod client;
mod credentials;
mod mcp;
mod outside_tools;
mod policy;
mod product;
mod routes;
mod runtime;
mod servers;
mod tool_calls;
