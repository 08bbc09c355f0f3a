//! Attesta's tool policy: roles, limits, redaction and the network allowlist.
