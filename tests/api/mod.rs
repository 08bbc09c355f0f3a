//! The HTTP API, MCP and `attesta policy`, as their users meet them.

mod assistant;
mod audit;
mod bodies;
pub mod client;
mod connections;
mod credentials;
#[cfg(target_os = "linux")]
mod limits;
mod mcp;
mod outgoing;
mod outside_tools;
mod policy;
mod product;
mod routes;
mod runtime;
mod servers;
mod streams;
mod tool_audit;
mod tool_calls;
mod wire;
