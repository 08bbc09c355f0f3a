//! Expiring prompts and tool payloads, by an event that says what went.

use attesta_audit::Retention;
use attesta_domain::{
    AssessmentId, Tenant, TraceId,
    actor::Actor,
    assessment::{Assessment, Command, Expiry},
    seal::Occasion,
};
use attesta_store::{Consumer, Pending, StoreError, erasure::Due};
use chrono::TimeDelta;
use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    Engine, Error, Result,
    engine::{now, stamp},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Expired {
    pub assessments: u64,
    /// Runs whose tool payloads went.
    pub runs: u64,
    pub prompts: u64,
}

impl Engine {
    /// Applies `retention.yml` to every tenant that it lists. Without that file nothing expires.
    pub async fn expire_payloads(&self) -> Result<Expired> {
        let mut expired = Expired::default();
        let Some(yaml) = self.config_file(Retention::FILE)? else { return Ok(expired) };
        let policy = Retention::parse(&yaml).map_err(|error| Error::Setup(error.to_string()))?;
        self.catch_up(Consumer::Projections).await?;
        let mut damage = None;
        for (tenant, keeping) in policy.tenants {
            let before = now() - TimeDelta::days(keeping.expire_after_days.into());
            for (id, Due { payloads, prompts }) in self.store.due(&tenant, before).await? {
                let runs = payloads.len() as u64;
                match self.expire(&tenant, id, Expiry { before, payloads, prompts }).await {
                    // Other assessments' texts must not outstay their time because of this one.
                    Err(error @ Error::Store(StoreError::Corrupt(_))) => {
                        damage = Some(error);
                        continue;
                    }
                    outcome => outcome?,
                }
                expired.assessments += 1;
                expired.runs += runs;
                expired.prompts += u64::from(prompts);
            }
        }
        if expired.assessments > 0 {
            self.store.scrub(false).await?;
        }
        damage.map_or(Ok(expired), Err)
    }

    async fn expire(&self, tenant: &Tenant, id: AssessmentId, expiry: Expiry) -> Result<()> {
        let sealer = self.sealer(tenant, id).await?;
        let remove = |_: &str, Pending { next, commit }: &mut Pending<Assessment>| {
            expiry.payloads.iter().for_each(|calls| commit.remove_payloads(tenant, *calls));
            commit.expire_prompts(tenant, id, expiry.before);
            sealer.seal(commit, next.head, Occasion::Erasure);
        };
        let stamp = stamp(Actor::system(), TraceId(rand::random()));
        let appender = self.store.appender::<Assessment>(tenant, id).await;
        appender
            .execute((Command::Expire(expiry.clone()), stamp.clone()), &stamp, remove)
            .await??;
        Ok(())
    }
}
