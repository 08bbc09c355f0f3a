use std::{env, fs, path::PathBuf};

use crate::redact;

#[test]
#[ignore = "needs the public policy sets in ATTESTA_TEST_DATA"]
fn real_policies_are_left_unchanged() {
    let data = env::var_os("ATTESTA_TEST_DATA").expect("ATTESTA_TEST_DATA names the data folder");
    let mut paths = vec![PathBuf::from(data).join("policies")];
    let (mut files, mut words, mut changed) = (0, 0, Vec::new());
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|it| it == "md") {
            let text = fs::read_to_string(path).unwrap();
            (files, words) = (files + 1, words + text.split_whitespace().count());
            // As written, line by line, and unwrapped as extraction leaves it.
            let unwrapped = text.split_whitespace().collect::<Vec<_>>().join(" ");
            let forms = text.lines().chain([&*text, &*unwrapped]);
            changed.extend(forms.filter(|it| redact(it) != *it).map(|it| redact(it).into_owned()));
        }
    }
    println!("{files} files, {words} words");
    assert!(files > 200);
    assert!(changed.is_empty(), "{:#?}", changed.iter().min_by_key(|it| it.len()));
}
