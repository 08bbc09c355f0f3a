//! One loaded bundle, and the questions that it answers.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    fmt,
    path::Path,
};

use attesta_domain::{
    Hash,
    tools::{CreateApproval, Request},
};
use serde::Serialize;
use url::Url;

use crate::{
    AgentContract, Denial, GuardedClient, HttpTool, Limits, PolicyError, Prompt, agents,
    bundle::Bundle,
    http_tools,
    limits::LimitTable,
    matrix::Matrix,
    network::Allowlist,
    rollout::{Allowance, Rollout},
};

pub struct Policy {
    hash: Hash,
    named: HashMap<String, Grants>,
    others: Grants,
    matrix: Matrix,
    limits: LimitTable,
    network: Allowlist,
    contracts: Vec<AgentContract>,
    http_tools: Vec<HttpTool>,
    prompts: BTreeMap<String, Prompt>,
}

/// One agent's rights, worked out at load so that an allowed call costs three look-ups.
struct Grants {
    allowance: Allowance,
    actions: HashMap<String, HashSet<String>>,
}

impl Grants {
    fn new(mut allowance: Allowance, matrix: &Matrix) -> Self {
        allowance.tools.remove(CreateApproval::TOOL);
        let rolled_out =
            matrix.tools.iter().filter(|(tool, _)| allowance.tools.contains_key(*tool));
        let actions = rolled_out.map(|(name, tool)| {
            let entitled = (tool.actions.iter())
                .filter(|(_, action)| matrix.missing(&allowance.role, action).is_empty());
            (name.clone(), entitled.map(|(action, _)| action.clone()).collect())
        });
        Self { actions: actions.collect(), allowance }
    }
}

/// A decision with its grounds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Explanation {
    pub allowed: bool,
    /// The refusal's text. Empty when allowed.
    pub reason: String,
    pub role: String,
    /// The entitlements that the action requires.
    pub required: Vec<String>,
    pub missing: Vec<String>,
    /// Where the rollout gives the agent this tool, such as `role_map.agent_cto > @cto_tools`.
    pub rolled_out_by: Option<String>,
    pub limits: Limits,
}

impl Policy {
    /// The embedded defaults, replaced file by file from `dir`, which must exist.
    pub fn load(dir: Option<&Path>) -> Result<Self, PolicyError> {
        Self::of(&Bundle::read(dir)?)
    }

    pub(crate) fn of(bundle: &Bundle) -> Result<Self, PolicyError> {
        let shipped = Bundle::shipped();
        let Rollout { named, others } = Rollout::load(&bundle.rollout)?;
        let matrix: Matrix = bundle.matrix.parse()?;
        let named = named.into_iter().map(|(agent, it)| (agent, Grants::new(it, &matrix)));
        let prompts = bundle.prompts.iter().map(|(id, file)| Ok((id.clone(), Prompt::load(file)?)));
        let mut policy = Self {
            hash: bundle.hash(),
            named: named.collect(),
            others: Grants::new(others, &matrix),
            limits: LimitTable::load(&shipped.limits, &bundle.limits)?,
            network: Allowlist::load(&bundle.network)?,
            contracts: agents::load(&shipped.agents, &bundle.agents)?,
            http_tools: Vec::new(),
            prompts: prompts.collect::<Result<_, _>>()?,
            matrix,
        };
        policy.http_tools = http_tools::load(&bundle.http_tools, |tool| policy.client(tool))?;
        Ok(policy)
    }

    pub fn hash(&self) -> Hash {
        self.hash
    }

    pub fn role_of(&self, agent: &str) -> &str {
        &self.grants(agent).allowance.role
    }

    /// What the rollout gives the agent, in alphabetical order.
    pub fn tools_of(&self, agent: &str) -> Vec<&str> {
        self.grants(agent).allowance.tools.keys().map(String::as_str).collect()
    }

    pub fn check(&self, agent: &str, tool: &str, action: &str) -> Result<(), Denial> {
        let grants = self.grants(agent);
        if grants.actions.get(tool).is_some_and(|actions| actions.contains(action)) {
            return Ok(());
        }
        let role = &grants.allowance.role;
        // Entitlements come before the rollout, so that a refusal names what is missing.
        let missing = self.matrix.action(tool, action).map(|it| self.matrix.missing(role, it));
        Err(match missing {
            _ if tool == CreateApproval::TOOL => Denial::AgentsNeverApprove,
            None if !self.matrix.tools.contains_key(tool) => Denial::UnknownTool(tool.into()),
            None => Denial::UnknownAction { tool: tool.into(), action: action.into() },
            Some(missing) if !missing.is_empty() => Denial::MissingEntitlements(missing),
            Some(_) => {
                Denial::NotRolledOut { tool: tool.into(), agent: agent.into(), role: role.clone() }
            }
        })
    }

    pub fn explain(&self, agent: &str, tool: &str, action: &str) -> Explanation {
        let Allowance { role, tools } = &self.grants(agent).allowance;
        let denial = self.check(agent, tool, action).err();
        let listed = self.matrix.action(tool, action);
        Explanation {
            allowed: denial.is_none(),
            reason: denial.map(|denial| denial.to_string()).unwrap_or_default(),
            role: role.clone(),
            required: listed.iter().flat_map(|it| it.entitlements.iter().cloned()).collect(),
            missing: listed.map(|it| self.matrix.missing(role, it)).unwrap_or_default(),
            rolled_out_by: tools.get(tool).cloned(),
            limits: self.limits(tool),
        }
    }

    /// Judges the URL as it is written. [`GuardedClient`] also judges what it resolves to.
    pub fn check_url(&self, tool: &str, url: &str) -> Result<(), Denial> {
        self.network.reach(tool).check_url(&Url::parse(url).map_err(Denial::InvalidUrl)?)
    }

    /// A client within the tool's allowlist, `timeout_ms` and `max_bytes_out`.
    pub fn client(&self, tool: &str) -> GuardedClient {
        let limits = self.limits(tool);
        GuardedClient::new(self.network.reach(tool), limits.timeout(), limits.max_bytes_out)
    }

    pub fn limits(&self, tool: &str) -> Limits {
        self.limits.of(tool)
    }

    pub fn contracts(&self) -> &[AgentContract] {
        &self.contracts
    }

    pub fn contract(&self, agent: &str) -> Option<&AgentContract> {
        self.contracts.iter().find(|contract| contract.id == agent)
    }

    /// Each agent with a tool that its contract needs and of which it may call no action.
    pub fn unmet_needs(&self) -> Vec<(&str, &str)> {
        let needs = (self.contracts.iter())
            .flat_map(|contract| contract.needs.iter().map(|tool| (&*contract.id, &**tool)));
        needs
            .filter(|(agent, tool)| {
                self.grants(agent).actions.get(*tool).is_none_or(HashSet::is_empty)
            })
            .collect()
    }

    pub fn prompt(&self, agent: &str) -> Option<&Prompt> {
        self.prompts.get(agent)
    }

    /// Every prompt, with its agent's id.
    pub fn prompts(&self) -> impl Iterator<Item = (&str, &Prompt)> {
        self.prompts.iter().map(|(agent, prompt)| (agent.as_str(), prompt))
    }

    pub fn http_tools(&self) -> &[HttpTool] {
        &self.http_tools
    }

    fn grants(&self, agent: &str) -> &Grants {
        self.named.get(agent).unwrap_or(&self.others)
    }
}

impl fmt::Debug for Policy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Policy").field("hash", &self.hash).finish_non_exhaustive()
    }
}
