//! One small assessment with everything in it: a payroll file, a rejection, edits and a signed approval.

use std::path::{Path, PathBuf};

use attesta_domain::{views::Method, wire::Envelope};
use attesta_engine::{Engine, Settings, Signed, Submission};
use attesta_testkit::Attesta;
use base64::{Engine as _, engine::general_purpose::URL_SAFE_NO_PAD};
use serde_json::{Value, json};

pub const PAYROLL: &str = "hr/payroll-export-q3.md";
pub const PAYROLL_TEXT: &str = "# Zanzibar Payroll Register\n\nDate: 2026-09-30\n\n\
    ## Quokka access rights\n\n\
    User accounts and access rights of the marmalade clerk are reviewed every quarter, and leavers lose access at once.\n\n\
    The night porter earns 84213 a year, paid into account XQ7731-0042.\n";
/// Any of these, in any case, gives the payroll file away.
pub const TELLTALES: [&str; 7] =
    ["payroll-export", "zanzibar", "quokka", "marmalade", "night porter", "earns 84213", "xq7731"];
const POLICY: &str = "# Access Control Policy\n\n\
    Access to systems is granted by role, approved by the system's owner and reviewed every quarter.\n\n\
    Multi-factor authentication is required for every account.\n\n\
    Backups are taken every day, and restoring them is tested twice a year.\n";

pub struct Case {
    pub attesta: Attesta,
    pub id: String,
    /// A control that cites the payroll file, once there are gaps.
    pub control: String,
    /// What `principal add` gave.
    approver: Value,
}

pub fn block_on<T>(work: impl Future<Output = T>) -> T {
    tokio::runtime::Runtime::new().expect("a runtime").block_on(work)
}

pub fn text(value: &Value) -> String {
    value.as_str().expect("a string").into()
}

pub fn database_url(attesta: &Attesta) -> Option<String> {
    attesta.variables.get("ATTESTA_DATABASE_URL").map(|url| url.to_string_lossy().into())
}

pub async fn engine(attesta: &Attesta) -> Engine {
    let settings =
        Settings { database_url: database_url(attesta), ..Settings::local(attesta.home()) };
    Engine::open(settings).await.expect("the store opens")
}

/// Postgres without NATS, which nothing here needs.
pub fn on_postgres() -> Attesta {
    let (mut attesta, postgres) = (Attesta::local(), attesta_testkit::Postgres::start());
    attesta.set("ATTESTA_DATABASE_URL", postgres.url());
    attesta.postgres = Some(postgres);
    attesta
}

pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().expect("a folder").map(|entry| entry.expect("a file").path());
    entries.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

pub fn telltales_in(bytes: &[u8]) -> Vec<&'static str> {
    let text = String::from_utf8_lossy(bytes).to_ascii_lowercase();
    TELLTALES.into_iter().filter(|word| text.contains(word)).collect()
}

impl Case {
    /// At the first gate.
    pub fn start(mut attesta: Attesta) -> Self {
        attesta.write("documents/access-policy.md", POLICY);
        attesta.write(&format!("documents/{PAYROLL}"), PAYROLL_TEXT);
        let roles = ["--role", "assessor", "--role", "approver", "--role", "admin"];
        let add = ["principal", "add", "reviewer", "--kind", "person"];
        let approver = attesta.json(&[&add[..], &roles].concat());
        attesta.set("ATTESTA_TOKEN", text(&approver["token"]));
        Self { id: assess(&attesta), attesta, control: String::new(), approver }
    }

    /// At the gaps' gate, after a rejection and an edit that both speak of the payroll file.
    pub fn at_gaps(attesta: Attesta) -> Self {
        let mut case = Self::start(attesta);
        case.approve_signed(&case.attesta.draft(&case.id));
        let gaps = case.json("show", &["gaps"]);
        let cites = |row: &&Value| row["citations"].to_string().contains(PAYROLL);
        let rows = gaps["controls"].as_array().expect("rows");
        case.control = text(&rows.iter().find(cites).expect("a row that cites the payroll")["id"]);
        let (draft, reason) = (text(&gaps["draft"]), "Look at Payroll-Export-Q3.md again");
        case.json("reject", &["--draft", &draft, "--reason", reason]);
        let edits = json!([
            { "id": case.control, "status": "met", "reason": "It shows account XQ7731-0042" },
            { "id": "S1.1", "status": "not_met", "reason": "Nobody has signed the policy" },
        ]);
        case.attesta.write("edits.json", edits.to_string());
        case.json("revise", &["gaps", "edits.json"]);
        case
    }

    pub fn closed(attesta: Attesta) -> Self {
        let case = Self::at_gaps(attesta);
        case.approve_to_the_end();
        case
    }

    /// The last receipt is left in `receipt.json`.
    pub fn approve_to_the_end(&self) {
        let mut status = self.json("status", &[]);
        while let Some(draft) = status["gate"]["draft"].as_str() {
            let approve = ["--draft", draft, "--reason", "Reviewed", "--receipt", "receipt.json"];
            status = self.json("approve", &approve);
        }
        assert_eq!(status["closed"], true);
    }

    /// As a client would over NATS. `named` is the draft that the signed message names.
    pub fn approve_signed(&self, named: &str) {
        let (id, draft) = (uuid::Uuid::new_v4(), self.attesta.draft(&self.id));
        let body = |draft: &str| json!({ "id": id, "issued_at": chrono::Utc::now(), "type": "approve", "draft": draft, "reason": "In scope" });
        let message = format!("attesta.cmd.default.{}\n{}", self.id, body(named)).into_bytes();
        let pair = nkeys::KeyPair::from_seed(&text(&self.approver["seed"])).expect("a seed");
        let signature = URL_SAFE_NO_PAD.encode(pair.sign(&message).expect("a signature"));
        let Envelope { id, command, .. } = serde_json::from_value(body(&draft)).expect("a command");
        let signed = Some(Signed { key: pair.public_key(), signature, message });
        let submission = Submission::new(self.id.parse().expect("an id"), command);
        block_on(async {
            let (engine, token) = (engine(&self.attesta).await, text(&self.approver["token"]));
            let session = engine.session_of_token(&token, Method::Signed).await.expect("a session");
            session.insist(Submission { id, signed, ..submission }).await.expect("it is accepted");
            engine.close().await;
        });
    }

    /// Runs `attesta COMMAND ID MORE…`.
    #[track_caller]
    pub fn json(&self, command: &str, more: &[&str]) -> Value {
        self.attesta.json(&[&[command, &self.id], more].concat())
    }

    #[track_caller]
    pub fn text(&self, command: &str, more: &[&str]) -> String {
        self.attesta.text(&[&[command, &self.id], more].concat())
    }

    #[track_caller]
    pub fn refused(&self, command: &str, more: &[&str]) -> String {
        self.attesta.refused(&[&[command, &self.id], more].concat())
    }

    pub fn key(&self) -> String {
        self.attesta.text(&["key"]).trim().into()
    }

    pub fn erase_payroll(&self) -> Value {
        let erased =
            self.json("erase", &[PAYROLL, "--reason", "payroll-export-q3.md came by mistake"]);
        self.attesta.write("receipt.json", erased.to_string());
        erased
    }

    /// What an auditor with the key and the last receipt finds in `subject`.
    pub fn audit(&self, subject: &str) -> Value {
        self.verify(&[subject, "--key", &self.key(), "--receipt", "receipt.json"])
    }

    /// The exit code must agree with the answer.
    pub fn verify(&self, arguments: &[&str]) -> Value {
        let output = self.attesta.run(&[&["verify", "--json"], arguments].concat());
        let found: Value = serde_json::from_slice(&output.stdout).expect("one JSON value");
        assert_eq!(Some(output.status.success()), found["intact"].as_bool(), "{found}");
        found
    }

    /// In the store and in a fresh bundle.
    #[track_caller]
    pub fn assert_intact(&self) {
        self.json("bundle", &["--out", "audit.zip"]);
        for subject in [&self.id, "audit.zip"] {
            assert_eq!(self.audit(subject)["fault"], Value::Null);
        }
    }
}

pub fn assess(attesta: &Attesta) -> String {
    let assess = ["assess", "documents", "--catalog", "sample", "--framework", "sample-baseline"];
    text(&attesta.json(&[&assess[..], &["--to", "2026-12-31"]].concat())["id"])
}
