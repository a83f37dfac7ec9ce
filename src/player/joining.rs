//! Keeping a membership of a league, whose key the player has been given.

use anyhow::{Context, Result};

use super::league::fetch_finished;
use crate::player::client::{Address, Client, Me, Token};
use crate::player::home::{Home, Membership};
use polydle_core::text::Name;

/// The player's key to this referee, if it still works. An invite must not make a second member.
pub(crate) fn key_in_use(home: Home, url: &Address) -> Result<Option<Token>> {
    for (_, member) in home.memberships().into_iter().filter(|(_, it)| it.url == *url) {
        match member.client().me() {
            Ok(me) if me.referee == member.referee => return Ok(Some(member.key)),
            Err(error) if error.is_passing() => return Err(error.into()),
            _ => {}
        }
    }
    Ok(None)
}

/// Keeps the membership, and gives the name that `--league` takes for it.
pub(crate) fn sign_in(
    home: Home,
    url: &Address,
    key: &Token,
    wanted: Option<&Name>,
) -> Result<(Name, Me)> {
    let client = Client::new(url.clone(), key.clone());
    let me = client.me()?;
    let member = Membership { url: url.clone(), referee: me.referee, key: key.clone() };
    let earlier = home.memberships().into_iter().find(|(league, old)| {
        wanted.is_none_or(|wanted| wanted == league) && is_superseded(old, &member, &me)
    });
    let league = match &earlier {
        Some((league, _)) => league.clone(),
        None => free_name(home, wanted.unwrap_or(&me.league))?,
    };
    home.store_membership(&league, &member)?;
    if let Some((_, old)) = earlier.filter(|(_, old)| old.url != *url) {
        home.catalog.notify(format!("{league} has moved from {} to {url}", old.url));
    }
    fetch_finished(home, &league, &client, &member, me.today)
        .into_iter()
        .for_each(|it| home.catalog.notify(it));
    Ok((league, me))
}

/// Whether nothing is lost with `old`: it is this very member's, or its key works no more.
fn is_superseded(old: &Membership, new: &Membership, me: &Me) -> bool {
    let is_spent = || old.client().me().map_or_else(|it| !it.is_passing(), |it| it.name == me.name);
    old.referee == new.referee && (old.key == new.key || is_spent())
}

/// `wanted`, or else the first of `wanted-2`, `wanted-3`… that no membership has.
fn free_name(home: Home, wanted: &Name) -> Result<Name> {
    if !home.has_joined(wanted) {
        return Ok(wanted.clone());
    }
    let mut others = (2..).map_while(|number| format!("{wanted}-{number}").parse().ok());
    let free = others.find(|name| !home.has_joined(name));
    let free = free.with_context(|| format!("{wanted} is taken here; add --league NAME"))?;
    home.catalog.notify(format!(
        "you already have a membership called {wanted}, which is kept in {}; this one is called {free}",
        home.membership_path(wanted)?.display()
    ));
    Ok(free)
}
