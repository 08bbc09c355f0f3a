//! The rules as stories and as properties, and the commands that check users' own files.

mod evaluate;
mod findings;
mod hashing;
mod own_files;
mod release;
mod rules;
mod shipped;

use std::process::Output;

fn stdout(output: &Output) -> &str {
    std::str::from_utf8(&output.stdout).unwrap()
}

/// What a command printed, whether or not it succeeded.
#[track_caller]
fn json(output: &Output) -> serde_json::Value {
    let stderr = String::from_utf8_lossy(&output.stderr);
    serde_json::from_str(stdout(output)).unwrap_or_else(|_| panic!("no JSON: {stderr}"))
}
