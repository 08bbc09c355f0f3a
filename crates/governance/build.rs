fn main() {
    // `include_dir!` tracks the files that it found, and would miss a new one.
    println!("cargo::rerun-if-changed=config/prompts");
}
