//! What the deployed profile keeps beside the record.
