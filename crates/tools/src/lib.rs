//! Attesta's tools, behind one gateway.
//!
//! Built-in agents, HTTP and MCP all come through [`Gateway::call`], so all meet the same policy,
//! limits and guardrails, and leave the same record.

mod actions;
mod audit;
mod blocking;
mod citations;
mod gateway;
mod guardrails;
pub mod host;
mod input;
mod meter;
mod pages;
mod refusal;
mod registry;
#[cfg(test)]
mod tests;

pub use citations::complete_citations;
pub use gateway::{Called, Gateway, Unread};
pub use host::{Begun, CallRecord, Caller, Earlier, Exchanged, Host};
pub use pages::{Filter, Page, Position};
pub use registry::{ActionContract, ToolContract};
