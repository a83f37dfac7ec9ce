//! The league for programs: a member's place in it, its tables and its replays.

use axum::Json;
use axum::body::Body;
use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use futures_util::{StreamExt, stream};
use serde::Deserialize;
use serde_json::{Value, json};

use super::roles::{League, Member, Viewer};
use crate::catalog::Setup;
use crate::league::Row;
use crate::league::referee::{Referee, Span};
use crate::web::app::Shared;
use crate::web::backend::Caller;
use crate::web::body::{Query, date_range};
use crate::web::error::Result;
use crate::web::limits::blocking;

/// An empty value is as good as none.
#[derive(Deserialize)]
pub(in crate::web) struct Selection {
    rules: Option<String>,
    from: Option<String>,
    to: Option<String>,
    #[serde(default)]
    mine: bool,
}

impl Selection {
    pub(super) fn ruleset<'a>(&self, referee: &'a Referee) -> Result<&'a Setup> {
        Ok(referee.ruleset(self.rules.as_deref().filter(|name| !name.is_empty()))?)
    }

    fn span(&self) -> Result<Span> {
        date_range(&self.from, &self.to).map(|(from, to)| Span { from, to })
    }
}

pub(in crate::web) async fn me(league: League, Member(id): Member) -> Result<Json<Value>> {
    blocking(move || {
        let referee = &league.referee;
        let rules = referee.rulesets.iter().map(|Setup { rules, list, .. }| {
            let feedback = rules.feedback.as_ref().map(ToString::to_string);
            json!({"name": rules.name, "words": list.name(), "fingerprint": list.fingerprint(), "feedback": feedback})
        });
        let open = referee.unfinished(id)?.into_iter();
        let open = open
            .map(|(id, rules, date)| json!({"id": id, "rules": rules, "date": date.to_string()}));
        Ok(Json(json!({
            "name": referee.name_of(id)?,
            "league": referee.name,
            "referee": referee.key,
            "today": referee.now().date().to_string(),
            "rules": rules.collect::<Value>(),
            "open": open.collect::<Value>(),
        })))
    })
    .await
}

pub(in crate::web) async fn table(
    State(app): State<Shared>,
    league: League,
    (caller, Viewer(viewer)): (Caller, Viewer),
    Query(selection): Query<Selection>,
) -> Result<Json<Vec<Row>>> {
    let work = move || {
        let referee = &league.referee;
        Ok(Json(referee.table(viewer, selection.ruleset(referee)?, selection.span()?)?.rows))
    };
    app.slow.run(caller, work).await
}

/// Sent a page at a time, so that years of games take no more memory than one day's.
pub(in crate::web) async fn replays(
    State(app): State<Shared>,
    league: League,
    (caller, Viewer(viewer)): (Caller, Viewer),
    Query(selection): Query<Selection>,
) -> Result<impl IntoResponse> {
    let (who, span) = ((viewer, selection.mine), selection.span()?);
    let page = move |cursor| {
        let league = league.clone();
        move || Ok(league.referee.replays(who, span, cursor)?)
    };
    let (first, cursor) = app.slow.run(caller, page(None)).await?;
    let rest = stream::try_unfold(cursor, move |cursor| {
        let (app, work) = (app.clone(), cursor.map(|cursor| page(Some(cursor))));
        async move {
            let Some(work) = work else { return Ok(None) };
            // Once the download has begun, it is too late to refuse it.
            let page = app.slow.run_unless_queued(usize::MAX, caller, work).await;
            page.map(Some).map_err(|error| error.message)
        }
    });
    // Fused, because the compression layer polls a body once more after its end.
    let body = Body::from_stream(stream::iter([Ok(first)]).chain(rest).fuse());
    Ok(([(header::CONTENT_TYPE, "text/plain; charset=utf-8")], body))
}
