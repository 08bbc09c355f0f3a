//! Attesta's tools, behind one gateway.
