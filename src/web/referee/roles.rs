//! Extractors that refuse a request from any other role.

use std::sync::Arc;

use axum::Extension;
use axum::extract::FromRequestParts;
use axum::http::request::Parts;

use super::LeagueBackend;
use crate::league::referee::{PlayerId, Role};
use crate::web::access::{Peer, bearer, cookie};
use crate::web::app::Shared;
use crate::web::backend::Caller;
use crate::web::error::{Error, Result};

pub(super) type League = Extension<Arc<LeagueBackend>>;

pub(in crate::web) struct Member(pub PlayerId);

/// A member, or with no id the organiser: those who may see the league's results.
pub(in crate::web) struct Viewer(pub Option<PlayerId>);

pub(in crate::web) struct Organiser {
    pub app: Shared,
    pub league: Arc<LeagueBackend>,
}

impl FromRequestParts<Shared> for Member {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &Shared) -> Result<Self> {
        Caller::from_request_parts(parts, app).await?.member().map(Self)
    }
}

impl FromRequestParts<Shared> for Viewer {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &Shared) -> Result<Self> {
        match Caller::from_request_parts(parts, app).await? {
            Caller::League(Role::Organiser) => Ok(Self(None)),
            caller => Ok(Self(Some(caller.member()?))),
        }
    }
}

impl FromRequestParts<Shared> for Organiser {
    type Rejection = Error;

    /// One browser may be signed in as the organiser and as a member.
    async fn from_request_parts(parts: &mut Parts, app: &Shared) -> Result<Self> {
        let peer = Peer::from_request_parts(parts, app).await?;
        let own = cookie(&parts.headers, &app.organiser_cookie)
            .filter(|_| bearer(&parts.headers).is_none());
        let caller = match own {
            Some(key) => app.holder_of(key, peer)?,
            None => Caller::from_request_parts(parts, app).await?,
        };
        let league = parts.extensions.get().filter(|_| caller == Caller::League(Role::Organiser));
        let league =
            league.cloned().ok_or_else(|| Error::forbidden("this is for the organiser"))?;
        Ok(Self { app: app.clone(), league })
    }
}
