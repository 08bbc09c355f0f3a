//! Asks the policy files, and opens neither the data folder nor a database.

use anyhow::{Result, ensure};
use attesta_governance::{Explanation, Policy};
use clap::Subcommand;
use serde_json::json;

use crate::{context::Context, render::line};

#[derive(Subcommand)]
pub enum Command {
    /// List the tools that the rollout gives an agent
    Tools { agent: String },
    /// Say whether an agent may use a tool's action, and why. Exits 0 when it may
    Check { agent: String, tool: String, action: String },
    /// Say whether a tool may reach a URL, without resolving it. Exits 0 when it may
    Url { tool: String, url: String },
}

impl Command {
    pub fn run(self, context: &Context) -> Result<()> {
        let (policy, output) =
            (Policy::load(context.options.config()?.as_deref())?, &context.output);
        let (allowed, reason) = match self {
            Self::Tools { agent } => {
                let (role, tools) = (policy.role_of(&agent), policy.tools_of(&agent));
                let answer = json!({ "agent": agent, "role": role, "tools": tools });
                return output.result(&answer, || {
                    let listed: String = tools.iter().map(|tool| format!("\n  {tool}")).collect();
                    format!("{} has the role {role}:{listed}", line(&agent))
                });
            }
            Self::Check { agent, tool, action } => {
                let verdict = policy.explain(&agent, &tool, &action);
                output.result(&verdict, || explained(&verdict))?;
                (verdict.allowed, verdict.reason)
            }
            Self::Url { tool, url } => {
                let denial = policy.check_url(&tool, &url).err();
                let allowed = denial.is_none();
                let reason = denial.map(|denial| denial.to_string()).unwrap_or_default();
                let answer = json!({ "allowed": allowed, "reason": reason });
                output.result(&answer, || verdict_line(allowed, &reason))?;
                (allowed, reason)
            }
        };
        ensure!(allowed, "the policy refuses this: {reason}");
        Ok(())
    }
}

fn verdict_line(allowed: bool, reason: &str) -> String {
    if allowed { "Allowed".into() } else { line(reason) }
}

fn explained(verdict: &Explanation) -> String {
    let Explanation { allowed, reason, role, required, rolled_out_by, limits, .. } = verdict;
    let required = if required.is_empty() { "nothing".into() } else { required.join(", ") };
    let rolled_out_by = rolled_out_by.as_deref().unwrap_or("nothing");
    format!(
        "{}\n\nrole           {role}\nrequires       {required}\nrolled out by  {rolled_out_by}\n\
         limits         {}",
        verdict_line(*allowed, reason),
        json!(limits).to_string().replace(['{', '}', '"'], "").replace(':', " ").replace(',', ", "),
    )
}
