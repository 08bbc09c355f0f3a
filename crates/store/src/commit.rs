//! What one command writes: events, and whatever must be stored with them or not at all.

use attesta_domain::{
    AssessmentId, Hash, Salt, Tenant,
    assessment::Upload,
    chain::{Record, stream_id},
    content::Content,
    views::Head,
    wire::Outcome,
};

use crate::{
    Era,
    db::{Anchor, Column::*, Param, Sql, Table},
};

pub(crate) static EVENTS: Table = Table {
    name: "events",
    columns: &[
        ("aggregate_type", Text),
        ("aggregate_id", Text),
        ("sequence", Int),
        ("event_type", Text),
        ("event_version", Text),
        ("payload", Json),
        ("metadata", Json),
    ],
    on_conflict: "",
};

static COMMANDS: Table = Table {
    name: "commands",
    columns: &[
        ("tenant", Text),
        ("id", Text),
        ("salt", Bytes),
        ("fingerprint", Text),
        ("outcome", Text),
    ],
    on_conflict: "",
};

static CONTENT: Table = Table {
    name: "content",
    columns: &[("owner", Text), ("hash", Text), ("kind", Text), ("salt", Bytes), ("body", Bytes)],
    on_conflict: "ON CONFLICT DO NOTHING",
};

static UPLOADS: Table = Table {
    name: "uploads",
    columns: &[
        ("owner", Text),
        ("label", Text),
        ("file", Text),
        ("size", Int),
        ("created_ms", Int),
    ],
    on_conflict: "",
};

static PAYLOADS: Table = Table {
    name: "payloads",
    columns: &[
        ("run", Text),
        ("sequence", Int),
        ("salts", Bytes),
        ("input", Bytes),
        ("output", Bytes),
    ],
    on_conflict: "",
};

/// Clones share the bytes of their content.
#[derive(Clone, Default)]
pub struct Commit {
    pub(crate) records: Vec<Record>,
    pub(crate) rows: Vec<(&'static Table, Vec<Param>)>,
    pub(crate) statements: Vec<Sql>,
    pub(crate) named: Vec<Anchor>,
    pub(crate) eras: Vec<Era>,
}

/// A command's first result, with what it takes to recognise the same command again.
#[derive(Clone, Debug)]
pub struct Receipt {
    pub salt: Salt,
    pub fingerprint: Hash,
    pub outcome: Outcome,
}

/// A tool call's input and output, each with the salt of its hash.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Payload {
    pub salts: [Salt; 2],
    pub input: Vec<u8>,
    pub output: Option<Vec<u8>>,
}

impl Payload {
    pub fn input_hash(&self) -> Hash {
        Hash::commitment(&self.salts[0], &self.input)
    }

    pub fn output_hash(&self) -> Option<Hash> {
        self.output.as_ref().map(|output| Hash::commitment(&self.salts[1], output))
    }
}

/// A payload that is ready for any number of tries at a commit, which all share its bytes.
#[derive(Clone)]
pub struct SharedPayload([Param; 3]);

impl From<Payload> for SharedPayload {
    fn from(Payload { salts, input, output }: Payload) -> Self {
        Self([salts.concat().into(), input.into(), output.into()])
    }
}

impl Commit {
    pub fn content(&mut self, tenant: &Tenant, assessment: AssessmentId, content: Content) {
        let Content { hash, kind, salt, body } = content;
        let (owner, salt) = (stream_id(tenant, assessment), salt.map(Vec::from));
        let row =
            vec![owner.into(), hash.into(), kind.to_string().into(), salt.into(), body.into()];
        self.rows.push((&CONTENT, row));
    }

    pub fn receipt(&mut self, tenant: &Tenant, receipt: &Receipt) {
        let Receipt { salt, fingerprint, outcome } = receipt;
        let (id, json) = (outcome.id.to_string(), serde_json::json!(outcome).to_string());
        let row = vec![
            tenant.into(),
            id.into(),
            salt.to_vec().into(),
            (*fingerprint).into(),
            json.into(),
        ];
        self.rows.push((&COMMANDS, row));
    }

    /// `sequence` is that of the call's event in the stream `run`.
    pub fn payload(&mut self, run: &str, sequence: u64, payload: impl Into<SharedPayload>) {
        let row = [run.into(), sequence.into()].into_iter().chain(payload.into().0);
        self.rows.push((&PAYLOADS, row.collect()));
    }

    /// Notes a file whose content is in this commit, and that no command has added yet.
    pub fn upload(&mut self, tenant: &Tenant, assessment: AssessmentId, upload: Upload) {
        let (owner, now) = (stream_id(tenant, assessment), chrono::Utc::now().timestamp_millis());
        let row = vec![
            owner.into(),
            upload.label.into(),
            upload.file.into(),
            upload.size.into(),
            now.into(),
        ];
        self.rows.push((&UPLOADS, row));
    }

    /// Has the commit refused once `era` is over. An appender adds the era of its own stream, so
    /// this is for what was read before that.
    pub fn decided_in(&mut self, era: &Era) {
        self.eras.push(era.clone());
    }

    /// Has the commit refused unless the database has this event, or gets it with the commit.
    pub(crate) fn builds_on<A: cqrs_es::Aggregate>(&mut self, stream: &str, head: Head) {
        self.named.push(Anchor { aggregate_type: A::TYPE.into(), stream: stream.into(), head });
    }

    /// The predecessor of the first event of each stream, and the events that were named.
    pub(crate) fn anchors(&self) -> impl Iterator<Item = Anchor> {
        let stream_of = |it: &Record| (it.aggregate_type.clone(), it.aggregate_id.clone());
        let stretches = self.records.chunk_by(|earlier, later| later.follows(earlier.head()));
        let predecessors = stretches.map(move |records| {
            let ((aggregate_type, stream), first) = (stream_of(&records[0]), &records[0]);
            let head =
                Head { sequence: first.sequence.saturating_sub(1), hash: first.metadata.prev };
            Anchor { aggregate_type, stream, head }
        });
        let named =
            self.named.iter().filter(|it| self.records.iter().all(|own| own.head() != it.head));
        predecessors.chain(named.cloned()).filter(|anchor| anchor.head.sequence > 0)
    }

    /// Makes another commit part of this one.
    pub fn absorb(&mut self, other: Self) {
        self.records.extend(other.records);
        self.rows.extend(other.rows);
        self.statements.extend(other.statements);
        self.named.extend(other.named);
        self.eras.extend(other.eras);
    }

    pub fn event_types(&self) -> impl Iterator<Item = &str> {
        self.records.iter().map(|record| record.event_type.as_str())
    }

    pub fn is_empty(&self) -> bool {
        self.records.is_empty() && self.rows.is_empty() && self.statements.is_empty()
    }

    /// Roughly, to keep a batch's memory bounded.
    pub fn bytes(&self) -> usize {
        let size = |param: &Param| match param {
            Param::Bytes(Some(bytes)) => bytes.len(),
            _ => 64,
        };
        self.rows.iter().flat_map(|(_, row)| row).map(size).sum::<usize>()
            + self.records.len() * 1024
    }
}

pub(crate) fn event_row(record: &Record) -> Vec<Param> {
    vec![
        record.aggregate_type.as_str().into(),
        record.aggregate_id.as_str().into(),
        record.sequence.into(),
        record.event_type.as_str().into(),
        record.event_version.as_str().into(),
        record.payload.get().into(),
        serde_json::to_string(&record.metadata).expect("metadata is all strings").into(),
    ]
}
