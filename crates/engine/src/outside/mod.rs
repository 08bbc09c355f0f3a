//! Runs of outside agents.
