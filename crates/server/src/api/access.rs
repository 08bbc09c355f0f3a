//! Who may use a route. A handler runs only with the caller that its route's rule admitted.

use attesta_domain::{
    Refusal, RunId, Tenant,
    actor::role,
    views::{Method, RunStatus, RunView},
};
use attesta_engine::{
    Engine, Error, Result, Session,
    outside::{OutsideRun, RunToken},
};
use axum::http::{HeaderMap, header};

use super::route::Call;

pub trait Access: Copy + Send + Sync + 'static {
    type Caller: Send;

    /// For the OpenAPI file.
    fn name(self) -> &'static str;

    fn admit(self, call: &Call<()>) -> impl Future<Output = Result<Self::Caller>> + Send;
}

#[derive(Clone, Copy, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Principal {
    /// Of any kind and role.
    Anyone,
    /// Anyone, as far as the route goes: each command has its own rule, and gates name their roles.
    ByCommand,
    /// A person or a service, with any role.
    Reader,
    /// A reader who is an assessor, an approver or an admin.
    Editor,
    /// An agent, an assessor or an admin.
    Starter,
    /// An admin of the tenant `default`, for what all tenants share.
    HostAdmin,
}

impl Access for Principal {
    type Caller = Session;

    fn name(self) -> &'static str {
        self.into()
    }

    async fn admit(self, call: &Call<()>) -> Result<Session> {
        let session = session_of(call.engine(), &call.head.headers).await?;
        call.transfer().belongs_to(session.tenant());
        match self {
            Self::Anyone | Self::ByCommand => {}
            Self::Reader => session.require_reader()?,
            Self::Editor => {
                session.require_reader()?;
                session.actor().require_role(&[role::ASSESSOR, role::APPROVER, role::ADMIN])?;
            }
            Self::Starter => session.require_starter()?,
            Self::HostAdmin => {
                session.require_reader()?;
                let is_admin = session.actor().require_role(&[role::ADMIN]).is_ok();
                if !is_admin || *session.tenant() != Tenant::default() {
                    return Err(
                        Refusal::RoleRequired("admin, in the tenant `default`".into()).into()
                    );
                }
            }
        }
        Ok(session)
    }
}

/// The run's own token, or the principal who started the run.
#[derive(Clone, Copy)]
pub struct RunHolder;

impl Access for RunHolder {
    type Caller = OutsideRun;

    fn name(self) -> &'static str {
        "run_holder"
    }

    async fn admit(self, call: &Call<()>) -> Result<OutsideRun> {
        match RunToken::parse(bearer(&call.head.headers)?) {
            Some(token) => {
                let run = call.api.run_tokens.admit(token, call.param("run")?).await?;
                call.transfer().belongs_to(&run.context().tenant_id);
                Ok(run)
            }
            None => Principal::Anyone.admit(call).await?.own_run(call.param("run")?).await,
        }
    }
}

/// The run's holder, or a reader.
#[derive(Clone, Copy)]
pub struct RunWatcher;

impl Access for RunWatcher {
    type Caller = RunView;

    fn name(self) -> &'static str {
        "run_watcher"
    }

    async fn admit(self, call: &Call<()>) -> Result<RunView> {
        if RunToken::parse(bearer(&call.head.headers)?).is_some() {
            let run = RunHolder.admit(call).await?.view().await?;
            let ended = || Refusal::AgentRunNotRunning.into();
            return Some(run).filter(|run| run.status == RunStatus::Running).ok_or_else(ended);
        }
        let (session, id) = (Principal::Anyone.admit(call).await?, call.param::<RunId>("run")?);
        match session.require_reader() {
            Ok(()) => session.run(id).await,
            Err(_) => session.own_run(id).await?.view().await,
        }
    }
}

pub async fn session_of(engine: &Engine, headers: &HeaderMap) -> Result<Session> {
    let token = bearer(headers)?;
    if RunToken::parse(token).is_some() {
        let message = "a run's token works only for that run; send a principal's";
        return Err(Error::refused("UNAUTHENTICATED", message));
    }
    engine.session_of_token(token, Method::Token).await
}

fn bearer(headers: &HeaderMap) -> Result<&str> {
    let sent = headers.get(header::AUTHORIZATION).and_then(|it| it.to_str().ok()?.split_once(' '));
    match sent {
        Some((scheme, token)) if scheme.eq_ignore_ascii_case("bearer") => Ok(token.trim()),
        _ => Err(Error::refused(
            "UNAUTHENTICATED",
            "send `Authorization: Bearer TOKEN`; `attesta principal add` makes a token",
        )),
    }
}
