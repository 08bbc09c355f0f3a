mod client;
mod decisions;
mod live;
mod loading;
mod network;
mod redaction;
mod shared_data;

use std::{fs, path::Path};

use tempfile::TempDir;

use crate::{Policy, PolicyError};

fn example() -> Policy {
    Policy::load(Some(&Path::new(env!("CARGO_MANIFEST_DIR")).join("example-policy"))).unwrap()
}

fn folder(files: &[(&str, &str)]) -> TempDir {
    let dir = TempDir::new().unwrap();
    fs::create_dir(dir.path().join("prompts")).unwrap();
    for (name, text) in files {
        fs::write(dir.path().join(name), text).unwrap();
    }
    dir
}

fn load(files: &[(&str, &str)]) -> Result<Policy, PolicyError> {
    Policy::load(Some(folder(files).path()))
}

fn verdict(decision: Result<(), crate::Denial>) -> String {
    decision.map_or_else(|denial| denial.to_string(), |()| "allowed".into())
}
