use std::fs;
use std::path::Path;

use tempfile::{TempDir, tempdir};

use super::samples::{declaring_size, with_directory_field, zip};
use crate::{File, GatherError, Limit, MAX_FILE_BYTES, Unreadable, gather, unpack};

fn folder(files: &[(&str, &[u8])]) -> TempDir {
    let folder = tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

fn listed(files: impl Iterator<Item = File>) -> Vec<String> {
    let line = |file: File| match file.contents {
        Ok(it) => format!("{}: {}", file.name, String::from_utf8_lossy(&it.bytes().unwrap())),
        Err(cause) => format!("{}: {cause:?}", file.name),
    };
    files.map(line).collect()
}

fn gathered(folder: &Path) -> Vec<String> {
    listed(gather(&[folder.to_owned()]).unwrap())
}

fn unpacked(bytes: Vec<u8>) -> Vec<Result<Vec<u8>, Unreadable>> {
    let files =
        unpack(File { name: "a.zip".into(), contents: Ok(bytes.into()) }, std::env::temp_dir());
    files.map(|file| Ok(file.contents?.bytes().unwrap().into())).collect()
}

#[test]
fn every_file_comes_in_natural_order_without_litter() {
    let inner = zip(&[("../політика.md", b"4")]);
    let bundle =
        zip(&[("p\\10.md", b"3"), ("p/9.md", b"2"), ("__MACOSX/p/9.md", b""), ("z.zip", &inner)]);
    let folder = folder(&[
        ("doc10.md", b"6"),
        ("Doc2.md", b"5"),
        ("bundle.ZIP", &bundle),
        ("a/.hidden.md", b"1"),
        ("a/~$lock.docx", b""),
        (".git/config", b""),
        ("Thumbs.db", b""),
        ("Doc2.md:Zone.Identifier", b""),
        ("data/attesta.db", b""),
        ("data/attesta.db-wal", b""),
        ("data/sealing.key", b""),
    ]);
    assert_eq!(
        gathered(folder.path()),
        [
            "a/.hidden.md: 1",
            "bundle.ZIP/p/9.md: 2",
            "bundle.ZIP/p/10.md: 3",
            "bundle.ZIP/z.zip/політика.md: 4",
            "Doc2.md: 5",
            "doc10.md: 6",
        ]
    );
}

#[test]
fn files_of_one_name_stay_apart() {
    let (first, second) = (folder(&[("a.md", b"1")]), folder(&[("a.md", b"2")]));
    let files = gather(&[first.path().to_owned(), second.path().join("a.md")]).unwrap();
    assert_eq!(listed(files), ["a.md: 1", "a (2).md: 2"]);
}

#[test]
fn a_missing_or_empty_folder_is_refused_before_any_file_is_read() {
    let (full, empty) = (folder(&[("a.md", b"1")]), folder(&[("sub/.DS_Store", b"")]));
    let refusal = |path: &Path| gather(&[full.path().to_owned(), path.to_owned()]).err();
    assert!(matches!(refusal(empty.path()), Some(GatherError::Empty(_))));
    assert!(matches!(refusal(&empty.path().join("absent")), Some(GatherError::Missing(_))));
}

#[cfg(target_os = "linux")]
#[test]
fn links_pipes_and_odd_names_are_accounted_for() {
    use std::os::unix::ffi::OsStrExt;
    use std::os::unix::fs::symlink;

    let outer = folder(&[("outside.md", b"private"), ("docs/a.md", b"1")]);
    let docs = outer.path().join("docs");
    for (link, target) in [("in.md", "a.md"), ("loop", "."), ("out.md", "../outside.md")] {
        symlink(target, docs.join(link)).unwrap();
    }
    let made = std::process::Command::new("mkfifo").arg(docs.join("pipe.md")).status().unwrap();
    assert!(made.success());
    fs::write(docs.join(std::ffi::OsStr::from_bytes(b"revis\xe3o\x1b.md")), "2").unwrap();
    assert_eq!(
        gathered(&docs),
        [
            "a.md: 1",
            "in.md: 1",
            "loop: Link",
            "out.md: Link",
            "pipe.md: NotAFile",
            "revisão\u{fffd}.md: 2"
        ]
    );
}

#[test]
fn an_oversized_file_is_refused_unread() {
    let folder = tempdir().unwrap();
    fs::File::create(folder.path().join("a.pdf")).unwrap().set_len(MAX_FILE_BYTES + 1).unwrap();
    assert_eq!(gathered(folder.path()), ["a.pdf: OverLimit(FileBytes)"]);
}

#[test]
fn each_refusal_of_an_archive_has_its_cause() {
    let one = || zip(&[("a.md", b"some words")]);
    let nested = (0..4).fold(one(), |inner, _| zip(&[("inner.zip", &inner)]));
    let over = Unreadable::OverLimit;
    let cases = [
        (nested, over(Limit::ArchiveNesting)),
        (declaring_size(zip(&[("a", b""), ("b", b"")]), 3 << 30), over(Limit::ArchiveBytes)),
        (declaring_size(one(), 1 << 30), over(Limit::FileBytes)),
        (declaring_size(one(), 2), Unreadable::damaged("a zip archive")),
        (one()[..40].to_vec(), Unreadable::damaged("a zip archive")),
        (with_directory_field(one(), 8, &[1]), Unreadable::Password),
        (with_directory_field(one(), 10, &[14]), Unreadable::Compression),
        (zip(&[]), Unreadable::Empty),
    ];
    for (archive, cause) in cases {
        assert_eq!(unpacked(archive), [Err(cause)]);
    }
}

#[test]
fn nested_archives_share_one_budget() {
    let large = declaring_size(zip(&[("a", b"")]), 3 << 30);
    let causes = unpacked(zip(&[("1.zip", &large), ("2.zip", &large)]));
    assert_eq!(causes[1], Err(Unreadable::OverLimit(Limit::ArchiveBytes)));
}

#[test]
fn an_archive_cannot_fill_the_memory_with_names() {
    let empty_files = |width: usize| {
        let names: Vec<_> = (0..450).map(|number| format!("{number:0width$}")).collect();
        zip(&names.iter().map(|name| (name.as_str(), &b""[..])).collect::<Vec<_>>())
    };
    let long_prefix = zip(&[(&format!("{:060000}.zip", 0), &empty_files(1))]);
    for archive in [empty_files(60_000), long_prefix] {
        assert_eq!(unpacked(archive), [Err(Unreadable::OverLimit(Limit::ArchiveFiles))]);
    }
}
