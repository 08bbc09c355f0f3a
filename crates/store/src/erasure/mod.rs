//! Removing content, and keeping every hash.
