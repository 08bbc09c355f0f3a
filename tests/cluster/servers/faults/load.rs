//! A client that drives assessments to their end, and remembers every result that it heard.

use std::sync::{Arc, Mutex};

use attesta_engine::cluster::Client as Sender;
use tokio::sync::watch;

use super::{super::*, rig::Rig};

/// Each assessment's state, and the gate and draft that it waits at.
type Board = std::collections::HashMap<String, (String, Option<String>, Option<String>)>;

const GATES: [&str; 5] = ["soa", "gaps", "maturity", "poam", "report"];

#[derive(Clone)]
pub struct Heard {
    /// The command's `type`.
    pub kind: String,
    pub reply: Reply,
}

pub struct Load {
    pub tenant: &'static str,
    key: KeyPair,
    pub sender: Sender,
    board: watch::Receiver<Board>,
    pub heard: Mutex<Vec<Heard>>,
}

impl Load {
    pub async fn start(rig: &Rig, tenant: &'static str) -> Arc<Self> {
        let ((post, board), database) = (watch::channel(Board::new()), rig.database.clone());
        tokio::spawn(async move {
            let query = "SELECT id, state, gate, draft FROM assessments WHERE tenant_id = $1";
            loop {
                if let Ok(rows) = sqlx::query_as(query).bind(tenant).fetch_all(&database).await {
                    let rows =
                        rows.into_iter().map(|(id, state, gate, draft)| (id, (state, gate, draft)));
                    post.send_replace(rows.collect());
                }
                tokio::time::sleep(Duration::from_millis(100)).await;
            }
        });
        let sender = Sender::connect(rig.urls(), Default::default()).await.unwrap();
        let key = person(&rig.attesta, tenant);
        Arc::new(Self { tenant, key, sender, board, heard: Mutex::default() })
    }

    /// Sends one message this many times, each until it has a result.
    pub async fn send(&self, to: AssessmentId, command: Value, times: usize) {
        let kind = command["type"].as_str().unwrap().to_owned();
        let message = sign(&self.key, self.tenant, to, dated(command));
        let copies = (0..times).map(|_| self.sender.send(&message, PATIENCE));
        for reply in futures::future::try_join_all(copies).await.unwrap() {
            self.heard.lock().unwrap().push(Heard { kind: kind.clone(), reply });
        }
    }

    /// The draft at the gate, once it is another than `not`.
    pub async fn draft_at(&self, id: AssessmentId, gate: &str, not: &str) -> String {
        let (id, mut board) = (id.to_string(), self.board.clone());
        let draft = |board: &Board| {
            let (state, at, draft) = board.get(&id)?;
            assert_ne!(state, "failed", "the assessment {id} failed");
            draft.clone().filter(|draft| at.as_deref() == Some(gate) && draft != not)
        };
        draft(&board.wait_for(|board| draft(board).is_some()).await.unwrap()).unwrap()
    }

    /// Returns once the board shows what the database has had since the call.
    pub async fn look_afresh(&self) {
        let mut board = self.board.clone();
        board.mark_unchanged();
        // The first may be the answer to a query that was under way.
        board.changed().await.and(board.changed().await).unwrap();
    }

    /// Takes an assessment on from wherever it stands, up to a gate or else to its close.
    pub async fn drive(&self, id: AssessmentId, up_to: Option<&str>) {
        let mut board = self.board.clone();
        loop {
            let row = board.borrow().get(&id.to_string()).cloned();
            match &row {
                None => self.send(id, automatic(), 1).await,
                Some((state, ..)) if state == "closed" => return,
                Some((_, Some(gate), _)) if Some(&**gate) == up_to => return,
                Some((_, _, Some(draft))) => {
                    let approval = json!({ "type": "approve", "draft": draft, "reason": "Read" });
                    self.send(id, approval, 1).await;
                }
                Some((state, ..)) => assert_ne!(state, "failed", "the assessment {id} failed"),
            }
            board.wait_for(|board| board.get(&id.to_string()) != row.as_ref()).await.unwrap();
        }
    }

    /// Takes an assessment from its creation to its close. It waits for its round before the
    /// creation and before each approval, and sends each command `times`.
    pub async fn assess(
        &self,
        rounds: [usize; 6],
        times: usize,
        mut round: watch::Receiver<usize>,
    ) {
        let id = new_assessment();
        round.wait_for(|now| *now >= rounds[0]).await.unwrap();
        self.send(id, automatic(), times).await;
        let unrevised = self.draft_at(id, "soa", "").await;
        self.send(id, revision(), times).await;
        for (gate, due) in GATES.into_iter().zip(&rounds[1..]) {
            let draft = self.draft_at(id, gate, &unrevised).await;
            round.wait_for(|now| now >= due).await.unwrap();
            self.send(id, json!({ "type": "approve", "draft": draft, "reason": "Read" }), times)
                .await;
        }
    }
}

/// The rules would accept this any number of times, so only its id keeps it from counting twice.
pub fn revision() -> Value {
    let row = json!({ "id": "B.22", "applicability": "not_applicable", "reason": "No offices" });
    json!({ "type": "revise", "artifact": "soa", "rows": [row] })
}
