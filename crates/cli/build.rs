//! Cargo cannot see which files `include_dir!` embeds.

fn main() {
    for folder in ["config", "migrations", "sample", "workflows"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
