//! Commands that were turned away in a flood, kept so that none overtakes them after a failover.

use attesta_domain::{AssessmentId, CommandId, Tenant};

use crate::{
    Commit, Result, Store,
    content::parsed,
    db::{Column::*, Table, sql},
};

static SHED: Table = Table {
    name: "shed_commands",
    columns: &[
        ("tenant", Text),
        ("assessment", Text),
        ("id", Text),
        ("received_ns", Int),
        ("until_ns", Int),
    ],
    on_conflict: "ON CONFLICT DO NOTHING",
};

/// Its times are NATS's, in nanoseconds.
#[derive(Clone, Copy, Debug)]
pub struct Shed {
    pub assessment: AssessmentId,
    pub id: CommandId,
    /// When it first came, which is its place among the assessment's commands.
    pub received: i64,
    /// It holds back the commands that come before this.
    pub until: i64,
}

impl Store {
    pub async fn shed(&self, tenant: &Tenant, shed: Shed) -> Result<()> {
        let Shed { assessment, id, received, until } = shed;
        let (assessment, id) = (assessment.to_string(), id.to_string());
        let row = vec![tenant.into(), assessment.into(), id.into(), received.into(), until.into()];
        let mut commit = Commit::default();
        commit.rows.push((&SHED, row));
        self.commit(commit).await
    }

    /// A command has a row for each time that it was shed, and the latest counts.
    pub async fn shed_commands(&self, tenant: &Tenant) -> Result<Vec<Shed>> {
        let text = "SELECT assessment, id, max(received_ns), max(until_ns) FROM shed_commands \
                    WHERE tenant = $1 GROUP BY assessment, id";
        let rows: Vec<(String, String, i64, i64)> = self.db.all(sql!(text, tenant)).await?;
        let shed = |(assessment, id, received, until): (String, String, _, _)| {
            Ok(Shed { assessment: parsed(&assessment)?, id: parsed(&id)?, received, until })
        };
        rows.into_iter().map(shed).collect()
    }

    pub async fn forget_shed(
        &self,
        tenant: &Tenant,
        of: AssessmentId,
        id: CommandId,
    ) -> Result<()> {
        let text = "DELETE FROM shed_commands WHERE tenant = $1 AND assessment = $2 AND id = $3";
        self.db.execute(sql!(text, tenant, of.to_string(), id.to_string())).await
    }

    pub async fn forget_shed_before(&self, tenant: &Tenant, time: i64) -> Result<()> {
        let text = "DELETE FROM shed_commands WHERE tenant = $1 AND until_ns < $2";
        self.db.execute(sql!(text, tenant, time)).await
    }
}
