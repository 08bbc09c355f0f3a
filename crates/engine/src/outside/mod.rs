//! Runs by outside agents, as HTTP and MCP both offer them, and what became of agents' proposals.

mod decisions;
mod run;
mod start;
mod token;

pub use attesta_tools::Unread;

pub use self::{
    decisions::{AgentDecision, DraftOutcome, Review},
    run::{AnsweredCall, Completion, NewToolCall, OutsideRun},
    start::{NewRun, Opening, StartedRun},
    token::{RunToken, RunTokens},
};
