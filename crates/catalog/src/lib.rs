//! Reads an SCF workbook into an immutable, hashed catalog.
