//! Attesta's event log, feed, read models and erasable content, on Postgres and SQLite.
