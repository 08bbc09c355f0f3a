//! Making the read models again from the log. They are replaced a page at a time and never emptied,
//! so a server goes on answering from them meanwhile.

use attesta_domain::{Hash, assessment::Assessment, directory::Directory, run::AgentRun};
use cqrs_es::Aggregate;

use super::{
    ASSESSMENTS, RUNS,
    project::{inserts, merged},
};
use crate::{
    Consumer, Damage, Result, Span, Store, StoreError, around_damage,
    db::{Sql, Writes, sql},
    feed::PAGE_COMMITS,
    spans::spans_of,
};

/// Rows that the log knows nothing of.
const STRAYS: [&str; 3] = [
    "DELETE FROM assessments WHERE NOT EXISTS (SELECT 1 FROM events WHERE sequence = 1 \
     AND aggregate_type = 'assessment' AND aggregate_id = tenant_id || '/' || id)",
    "DELETE FROM agent_runs WHERE NOT EXISTS (SELECT 1 FROM events WHERE sequence = 1 \
     AND aggregate_type = 'agent_run' AND aggregate_id = tenant_id || '/' || agent_run_id)",
    "DELETE FROM late_calls WHERE NOT EXISTS (SELECT 1 FROM events WHERE aggregate_type = 'audit' \
     AND aggregate_id = tenant_id || '/audit' AND events.sequence = late_calls.sequence \
     AND payload->>'run' = agent_run_id)",
];

impl Store {
    /// Covers what has been projected. The projections' own cursor covers the rest. Gives the
    /// streams that cannot be read, whose rows stay as they were.
    pub async fn rebuild_read_models(&self) -> Result<Vec<Damage>> {
        let mut damaged = Vec::<Damage>::new();
        let (mut done, end) = (0, self.positions(Consumer::Projections).await?.cursor);
        while done < end {
            match self.rebuild_page(done, end).await {
                Ok((last, found)) => {
                    done = last;
                    damaged.retain(|known| {
                        found.iter().all(|new| !new.is_of(&known.aggregate_type, &known.stream))
                    });
                    damaged.extend(found);
                }
                // The projections moved on in between, so the page's states may be old.
                Err(StoreError::Conflict) => {}
                Err(error) => return Err(error),
            }
        }
        for statement in STRAYS {
            self.db.execute(sql!(statement)).await?;
        }
        Ok(damaged)
    }

    async fn rebuild_page(&self, after: u64, end: u64) -> Result<(u64, Vec<Damage>)> {
        let era = self.era();
        let text = "SELECT position, spans FROM feed WHERE position > $1 AND position <= $2 \
                    ORDER BY position LIMIT $3";
        let (spans, last) = spans_of(self.db.all(sql!(text, after, end, PAGE_COMMITS)).await?)?;
        let _paused = self.pause(Consumer::Projections).await?;
        let cursor = self.positions(Consumer::Projections).await?.cursor;
        let read = |spans: Vec<Span>| async move {
            let begun = begun_in(&spans);
            // No row needs the principals or each event's metadata, but damage to them is named.
            self.events_of(&Vec::from_iter(&spans)).await?;
            self.load_past::<Directory>(&begun).await?;
            self.rows_of(&spans, &begun).await
        };
        let (rows, damaged) = around_damage(&spans, read).await?;
        let is_sound =
            |span: &&Span| !damaged.iter().any(|it| it.is_of(&span.aggregate_type, &span.stream));
        let stale: Vec<_> =
            begun_in(&spans).iter().filter(is_sound).filter_map(delete_row).collect();
        let unmoved =
            "UPDATE cursors SET position = $1 WHERE consumer = 'projections' AND position = $1";
        let guard = Some(sql!(unmoved, cursor));
        let (statements, inserts, eras) = (stale.iter().collect(), inserts(&rows), vec![&era]);
        self.db.write(Writes { guard, statements, inserts, eras, ..Default::default() }).await?;
        Ok((if spans.is_empty() { end } else { last }, damaged))
    }

    /// Equal for two states of the read models only when they hold the same rows.
    pub async fn read_models_digest(&self) -> Result<Hash> {
        let mut digest = Hash::default();
        for (table, key) in [(&ASSESSMENTS, "id"), (&RUNS, "agent_run_id")] {
            let order = format!("{key}, ordinal");
            let text = format!(
                "{} WHERE ({order}) > ($1, $2) ORDER BY {order} LIMIT 5000",
                table.select(&self.db)
            );
            let mut after = (String::new(), -1);
            loop {
                let query = sql!(text.clone(), after.0.as_str(), after.1);
                let rows: Vec<(u64, serde_json::Value)> = self.db.views(query).await?;
                let Some((ordinal, last)) = rows.last() else { break };
                after = (last[key].as_str().unwrap_or_default().into(), *ordinal as i64);
                digest = Hash::of_json(&(digest, rows));
            }
        }
        let late = "SELECT tenant_id, agent_run_id, sequence FROM late_calls ORDER BY 1, 2, 3";
        let late: Vec<(String, String, i64)> = self.db.all(sql!(late)).await?;
        Ok(Hash::of_json(&(digest, late)))
    }
}

/// A stream's row belongs to the page on which it begins, and shows its latest state.
fn begun_in(spans: &[Span]) -> Vec<Span> {
    let begun = merged(spans).into_iter().filter(|span| span.first == 1);
    begun.map(|span| Span { last: u64::MAX, ..span }).collect()
}

fn delete_row(span: &Span) -> Option<Sql> {
    let (tenant, id) = span.stream.split_once('/')?;
    let text = match span.aggregate_type.as_str() {
        Assessment::TYPE => "DELETE FROM assessments WHERE tenant_id = $1 AND id = $2",
        AgentRun::TYPE => "DELETE FROM agent_runs WHERE tenant_id = $1 AND agent_run_id = $2",
        _ => return None,
    };
    Some(sql!(text, tenant, id))
}
