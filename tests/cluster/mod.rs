//! The contract on NATS, and the deployed profile under faults.

mod contract;
mod outside_tools;
mod principals;
mod servers;
