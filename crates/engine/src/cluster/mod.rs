//! Commands from NATS, and what operators see of a deployment.
