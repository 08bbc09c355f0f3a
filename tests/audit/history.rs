//! A history as plain JSON, which can be changed and put back into a bundle or a database.

use std::{
    collections::BTreeMap,
    fs::File,
    io::{Read, Write},
    path::Path,
};

use attesta_domain::{Hash, canonical_json};
use attesta_testkit::Attesta;
use serde_json::{Value, json};
use sqlx::{Connection, Executor, PgConnection, SqliteConnection};
use zip::{CompressionMethod, ZipArchive, ZipWriter, write::SimpleFileOptions};

use super::case::{block_on, database_url, text};

pub type Files = BTreeMap<String, Vec<u8>>;

#[derive(Clone)]
pub struct History {
    /// The principals, the runs, and last the assessment.
    pub streams: Vec<Vec<Value>>,
    pub seals: Vec<Value>,
    pub files: Files,
}

pub fn unzip(path: &Path) -> Files {
    let mut zip = ZipArchive::new(File::open(path).expect("a file")).expect("a zip");
    let names: Vec<String> = zip.file_names().map(|name| name.expect("a name").into()).collect();
    let read = |name: String| {
        let mut bytes = Vec::new();
        zip.by_name(&name).expect("an entry").read_to_end(&mut bytes).expect("its bytes");
        (name, bytes)
    };
    names.into_iter().map(read).collect()
}

pub fn zip(files: &Files, path: &Path, method: CompressionMethod) {
    let mut zip = ZipWriter::new(File::create(path).expect("a file"));
    for (name, bytes) in files {
        zip.start_file(name, SimpleFileOptions::default().compression_method(method))
            .expect("an entry");
        zip.write_all(bytes).expect("its bytes");
    }
    zip.finish().expect("a zip");
}

/// Runs statements on the installation's own database, as somebody with access to it could.
pub fn run_sql(attesta: &Attesta, script: &str) {
    block_on(async {
        macro_rules! run {
            ($connection:ty, $url:expr) => {{
                let mut connection = <$connection>::connect(&$url).await.expect("the database");
                connection.execute(script).await.expect("the script runs");
                connection.close().await.expect("it closes");
            }};
        }
        match database_url(attesta) {
            Some(url) => run!(PgConnection, url),
            None => run!(SqliteConnection, attesta.home().join("attesta.db").to_string_lossy()),
        }
    });
}

fn lines(bytes: &[u8]) -> Vec<Value> {
    serde_json::Deserializer::from_slice(bytes).into_iter().map(|it| it.expect("JSON")).collect()
}

fn jsonl<'a>(values: impl IntoIterator<Item = &'a Value>) -> Vec<u8> {
    values.into_iter().flat_map(|value| [canonical_json(value), b"\n".into()].concat()).collect()
}

pub fn head(event: &Value) -> Value {
    json!({ "sequence": event["sequence"], "hash": event["metadata"]["hash"] })
}

impl History {
    pub fn of_bundle(path: &Path) -> Self {
        let files = unzip(path);
        let events = lines(&files["events.jsonl"]);
        let streams = events.chunk_by(|left, right| left["aggregate_id"] == right["aggregate_id"]);
        Self {
            streams: streams.map(Vec::from).collect(),
            seals: lines(&files["seals.jsonl"]),
            files,
        }
    }

    pub fn assessment(&mut self) -> &mut Vec<Value> {
        self.streams.last_mut().expect("the assessment's stream")
    }

    /// Puts the events and the seals back among the files.
    pub fn pack(&mut self) {
        self.files.insert("events.jsonl".into(), jsonl(self.streams.iter().flatten()));
        self.files.insert("seals.jsonl".into(), jsonl(&self.seals));
    }

    /// Makes the manifest agree with the files.
    pub fn list(&mut self) {
        let mut manifest = lines(&self.files["manifest.json"]).remove(0);
        let files = self.files.iter().filter(|(name, _)| !name.starts_with("manifest"));
        manifest["files"] =
            files.map(|(name, bytes)| (name.clone(), json!(Hash::of(bytes)))).collect();
        let stream = |last: &Value| {
            let (kind, id, hash) =
                (&last["aggregate_type"], &last["aggregate_id"], &last["metadata"]["hash"]);
            json!({ "aggregate_type": kind, "aggregate_id": id, "sequence": last["sequence"], "hash": hash })
        };
        manifest["streams"] = self.streams.iter().filter_map(|it| it.last()).map(stream).collect();
        self.files.insert("manifest.json".into(), canonical_json(&manifest));
    }

    pub fn write_bundle(&self, path: &Path) {
        zip(&self.files, path, CompressionMethod::Stored);
    }

    /// A table orders rows by their numbers, so each event takes that of its place.
    pub fn write_database(&self, attesta: &Attesta, original: &Self) {
        let quoted = |text: String| format!("'{}'", text.replace('\'', "''"));
        let mut script = String::from("BEGIN; DELETE FROM events; DELETE FROM seals;");
        for stream in &self.streams {
            let mut numbers: Vec<_> =
                stream.iter().filter_map(|it| it["sequence"].as_u64()).collect();
            numbers.sort();
            let mut last = 0;
            for (event, number) in stream.iter().zip(numbers) {
                last = number.max(last + 1);
                let [kind, id, name, version] =
                    ["aggregate_type", "aggregate_id", "event_type", "event_version"]
                        .map(|key| quoted(text(&event[key])));
                let [payload, metadata] =
                    ["payload", "metadata"].map(|key| quoted(event[key].to_string()));
                script += &format!(
                    "INSERT INTO events VALUES ({kind}, {id}, {last}, {name}, {version}, {payload}, {metadata});"
                );
            }
        }
        for seal in &self.seals {
            let [owner, occasion] = ["stream", "occasion"].map(|key| quoted(text(&seal[key])));
            let (sequence, seal) = (&seal["head"]["sequence"], quoted(seal.to_string()));
            script += &format!(
                "INSERT INTO seals VALUES ({owner}, {sequence}, {occasion}, {seal}) ON CONFLICT DO NOTHING;"
            );
        }
        let owner = quoted(text(&self.streams[self.streams.len() - 1][0]["aggregate_id"]));
        for (path, body) in
            self.files.iter().filter(|(path, body)| original.files.get(*path) != Some(body))
        {
            let Some(hash) = path.strip_prefix("content/").and_then(|it| it.strip_suffix(".json"))
            else {
                continue;
            };
            let body = quoted(String::from_utf8_lossy(body).into());
            let bytes = match database_url(attesta) {
                Some(_) => format!("convert_to({body}, 'UTF8')"),
                None => format!("CAST({body} AS BLOB)"),
            };
            script += &format!(
                "INSERT INTO content VALUES ({owner}, '{hash}', 'proposal', NULL, {bytes}) \
                 ON CONFLICT (owner, hash) DO UPDATE SET body = excluded.body;"
            );
        }
        run_sql(attesta, &(script + "COMMIT;"));
    }
}
