//! Attesta's nine agents and their model clients.
