//! History, proof and erasure.
