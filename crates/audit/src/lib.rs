//! Verifies and replays an assessment's history, with no database.
