//! Who is looking, and at which assessment. A handler that takes neither reads no tenant's data.

use attesta_domain::{AssessmentId, Hash, Tenant, actor::role, assessment::Act};
use attesta_engine::{Session, View, sessions::PassKind};
use axum::{
    extract::{FromRequestParts, Path},
    http::request::Parts,
};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Value, json};

use super::{
    failure::{Answer, Failure},
    render, sign_in,
};
use crate::{Site, edge::Transfer};

/// Those who handle the client's files and edit rows.
pub(super) const REVIEWERS: [&str; 3] = [role::ASSESSOR, role::APPROVER, role::ADMIN];

pub(super) struct Visitor {
    pub session: Session,
    /// The hash of the cookie's secret.
    pub pass: Hash,
    pub transfer: Transfer,
    is_operator: bool,
}

impl FromRequestParts<Site> for Visitor {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, site: &Site) -> Answer<Self> {
        let signed_out = || {
            Failure::refused(
                "UNAUTHENTICATED",
                "you are signed out; sign in again in another tab, and this one carries on",
            )
        };
        let pass = sign_in::presented(site, &parts.headers).ok_or_else(signed_out)?;
        let found = sign_in::redeem(&site.engine, PassKind::Session, pass).await?;
        let (holder, session) = found.ok_or_else(signed_out)?;
        let transfer = Transfer::of(&parts.extensions);
        transfer.belongs_to(session.tenant());
        let visitor = Self { session, pass, transfer, is_operator: holder.token_hash.is_none() };
        // The cookie is the browser's, and a tab may be older than it.
        if parts.headers.get("attesta-identity").is_some_and(|it| *it != visitor.identity()) {
            let message = "somebody else has signed in in this browser; sign in again in another \
                           tab, and this one carries on";
            return Err(Failure::refused("OTHER_PERSON", message));
        }
        Ok(visitor)
    }
}

impl Visitor {
    fn identity(&self) -> String {
        let whole = format!("{}/{}", self.session.tenant(), self.session.actor().name);
        url::form_urlencoded::byte_serialize(whole.as_bytes()).collect()
    }

    pub fn has_role(&self, any_of: &[impl AsRef<str>]) -> bool {
        self.session.actor().require_role(any_of).is_ok()
    }

    /// All tenants share the catalogs, so one customer's admin must not choose them for the rest.
    pub fn may_import_catalogs(&self) -> bool {
        let is_host = self.is_operator || *self.session.tenant() == Tenant::default();
        is_host && self.has_role(&[role::ADMIN])
    }

    fn frame(&self) -> Value {
        let actor = self.session.actor();
        json!({ "me": {
            "name": actor.name,
            "identity": self.identity(),
            "roles": actor.roles,
            "tenant": self.session.tenant(),
            "is_operator": self.is_operator,
            "may_create": self.has_role(&[role::ASSESSOR, role::ADMIN]),
            "may_import": self.may_import_catalogs(),
        }})
    }

    pub fn page(&self, name: &str, context: Value) -> Answer {
        render::page(name, [self.frame(), context])
    }
}

/// Named parts of the path. One that does not parse names nothing that exists.
pub(super) struct Named<T>(pub T);

impl<T: DeserializeOwned + Send> FromRequestParts<Site> for Named<T> {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, site: &Site) -> Answer<Self> {
        let path = Path::from_request_parts(parts, site).await;
        path.map(|Path(named)| Self(named)).map_err(|_| Failure::not_found("page"))
    }
}

#[derive(Deserialize)]
pub(super) struct InAssessment {
    pub assessment: AssessmentId,
}

/// The assessment that the path names, as this visitor may see it.
pub(super) struct Opened {
    pub visitor: Visitor,
    pub view: View,
}

impl FromRequestParts<Site> for Opened {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, site: &Site) -> Answer<Self> {
        let visitor = Visitor::from_request_parts(parts, site).await?;
        let Named(InAssessment { assessment }) = Named::from_request_parts(parts, site).await?;
        Ok(Self { view: visitor.session.view(assessment).await?, visitor })
    }
}

impl Opened {
    pub fn may(&self, act: Act) -> bool {
        self.view.permit(act, self.visitor.session.actor()).is_ok()
    }

    /// `may` decides only which controls are shown. The command path decides what is done.
    pub async fn page(&self, name: &str, context: Value) -> Answer {
        let status = self.view.status().await?;
        let sent_back = match status.stage {
            Some(stage) => self.view.feedback(stage).await?.pop(),
            None => None,
        };
        let assessment = json!({
            "base": format!("/assessments/{}", self.view.id),
            "status": status,
            "sent_back": sent_back,
            "may": {
                "drive": self.may(Act::Drive),
                "revise": self.may(Act::Revise),
                "plan": self.may(Act::WorkOnPlan),
                "admit": self.may(Act::Admit),
                "erase": self.may(Act::Erase),
                "decide": self.view.open_gate().is_some_and(|gate| self.visitor.has_role(&gate.rule.roles)),
            },
        });
        render::page(name, [self.visitor.frame(), assessment, context])
    }
}
