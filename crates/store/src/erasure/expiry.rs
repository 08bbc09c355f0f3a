//! What a retention policy removes.

use std::collections::BTreeMap;

use attesta_domain::{AssessmentId, Tenant, assessment::Calls, chain::stream_id};
use chrono::{DateTime, SecondsFormat, Utc};

use crate::{Commit, Result, Store, content::parsed, db::sql};

#[derive(Default)]
pub struct Due {
    /// Of runs that have ended.
    pub payloads: Vec<Calls>,
    pub prompts: u32,
}

impl Store {
    /// What each of the tenant's assessments still has from before `before`. It asks the read
    /// model of runs, so what that has not seen yet is due the next time.
    pub async fn due(
        &self,
        tenant: &Tenant,
        before: DateTime<Utc>,
    ) -> Result<BTreeMap<AssessmentId, Due>> {
        let (mut due, prefix) = (BTreeMap::<_, Due>::new(), stream_id(tenant, ""));
        let text = "SELECT assessment_id, agent_run_id, sequence FROM agent_runs \
                    WHERE tenant_id = $1 AND completed_at < $2 \
                    AND EXISTS (SELECT 1 FROM payloads WHERE run = $3 || agent_run_id) \
                    ORDER BY ordinal";
        let time = before.to_rfc3339_opts(SecondsFormat::Millis, true);
        let runs: Vec<(String, String, i64)> =
            self.db.all(sql!(text, tenant, time, prefix.as_str())).await?;
        for (assessment, run, through) in runs {
            let calls = Calls { run: parsed(&run)?, through: through as u64 };
            due.entry(parsed(&assessment)?).or_default().payloads.push(calls);
        }
        let text = "SELECT owner, count(*) FROM exchanges WHERE substr(owner, 1, length($1)) = $1 \
                    AND created_ms < $2 AND request IS NOT NULL GROUP BY owner";
        let prompts: Vec<(String, i64)> =
            self.db.all(sql!(text, prefix.as_str(), before.timestamp_millis())).await?;
        for (owner, count) in prompts {
            due.entry(parsed(&owner[prefix.len()..])?).or_default().prompts = count as u32;
        }
        Ok(due)
    }
}

impl Commit {
    pub fn expire_prompts(&mut self, tenant: &Tenant, of: AssessmentId, before: DateTime<Utc>) {
        let text = "UPDATE exchanges SET request = NULL, answer = NULL \
                    WHERE owner = $1 AND created_ms < $2";
        self.statements.push(sql!(text, stream_id(tenant, of), before.timestamp_millis()));
    }
}
