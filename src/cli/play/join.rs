//! `polydle play --join`.

use anyhow::{Context, Result, anyhow};
use serde_json::json;

use super::Args;
use crate::cli::{Status, output};
use crate::client::{self, Address, Client, ClientError, Link, Me, Token};
use crate::home::{Home, Membership};
use crate::repl::Console;
use crate::replay::Player;
use crate::session::fetch_finished;
use crate::text::Name;

/// Joins a league or signs in to it, and says how to play. `player` is the name to try first.
pub(super) fn join(home: Home, link: &str, player: Option<Player>, args: &Args) -> Result<Status> {
    let link: Link = link.parse().context("--join needs a link from a league's organiser")?;
    home.catalog.home()?;
    let (url, key, is_new) = match link {
        Link::Personal(url, key) => (url, key, false),
        Link::Invite(url, invite) => match key_in_use(home, &url)? {
            Some(key) => (url, key, false),
            None => (url.clone(), enrol(&url, &invite, player, !args.json)?, true),
        },
    };
    let (league, me) = sign_in(home, &url, &key, args.league.as_ref()).map_err(|error| {
        // The name is taken now, so the key must not be lost.
        let again = format!("polydle play --join '{}'", client::key_link(&url, key.as_str()));
        if is_new {
            anyhow!("you have joined, but {error:#}\nTo sign in, run: {again}")
        } else {
            error
        }
    })?;
    if !url.is_encrypted() && !url.is_loopback() {
        output::warning(format!("{url} is plain HTTP: others on the network can read your key"));
    }

    let Me { name, referee, .. } = &me;
    if args.json {
        let facts =
            json!({"league": league, "name": name.as_str(), "url": url, "referee": referee});
        output::print_json(&facts)?;
    } else {
        let done = if is_new { "You have joined" } else { "You are signed in to" };
        output::print(format!(
            "{done} the league {} as {name}. To play today's game, run:\n  \
             polydle play --league {league}",
            me.league
        ))?;
    }
    Ok(Status::Fine)
}

/// The player's key to this referee, if it still works. An invite must not make a second member.
fn key_in_use(home: Home, url: &Address) -> Result<Option<Token>> {
    for (_, member) in home.memberships().into_iter().filter(|(_, it)| it.url == *url) {
        match member.client().me() {
            Ok(me) if me.referee == member.referee => return Ok(Some(member.key)),
            Err(error) if error.is_passing() => return Err(error.into()),
            _ => {}
        }
    }
    Ok(None)
}

/// Tries names until the referee takes one.
fn enrol(url: &Address, invite: &Token, mut name: Option<Player>, may_ask: bool) -> Result<Token> {
    let mut console = None;
    loop {
        if name.is_none() && may_ask {
            name = ask_name(console.get_or_insert_with(|| Console::open(None)))?;
        }
        let name = name.take().context("you have not joined: give a name, as in --player Ada")?;
        match client::join(url, invite, &name) {
            Err(refusal @ ClientError::Refused { status: 400 | 409, .. }) if may_ask => {
                output::warning(refusal);
            }
            joined => return Ok(joined?),
        }
    }
}

/// None if the player leaves.
fn ask_name(console: &mut Console) -> Result<Option<Player>> {
    loop {
        output::print("What is your player name? The league lists you by it.")?;
        match console.read_line()?.map(|line| line.parse()).transpose() {
            Ok(name) => return Ok(name),
            Err(error) => output::warning(error),
        }
    }
}

/// Keeps the membership, and gives the name that `--league` takes for it.
fn sign_in(home: Home, url: &Address, key: &Token, wanted: Option<&Name>) -> Result<(Name, Me)> {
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
        output::notice(format!("{league} has moved from {} to {url}", old.url));
    }
    fetch_finished(home, &league, &client, &member, me.today).into_iter().for_each(output::warning);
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
    output::notice(format!(
        "you already have a membership called {wanted}, which is kept in {}; this one is called {free}",
        home.membership_path(wanted)?.display()
    ));
    Ok(free)
}
