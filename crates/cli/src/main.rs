//! An event-sourced orchestrator for security assessments on the Secure Controls Framework.
fn main() {}
