//! The games of a league, as the page and the shared routes play them.

use jiff::ZonedDateTime;

use crate::catalog::Setup;
use crate::league::referee::{PlayerId, Referee, Role, Viewer};
use crate::player::home::{Home, Library, Setting, Settings};
use crate::player::{GameRequest, Snapshot};
use crate::web::{Backend, Caller, Error, Result, Reviewable};
use polydle_core::protocol::Action;
use polydle_core::replay::seal::CHALLENGE_PREFIX;
use polydle_core::text::Name;

impl Caller {
    pub(super) fn role(self) -> Result<Role> {
        match self {
            Self::League(role) => Ok(role),
            Self::Owner => Err(Error::forbidden("this is for a league")),
        }
    }

    /// Those who may see the league's results.
    pub(super) fn viewer(self) -> Result<Viewer> {
        if self == Self::League(Role::Organiser) { Ok(None) } else { self.member().map(Some) }
    }

    fn player(self) -> Result<PlayerId> {
        let refusal = || Err(Error::forbidden("to play, the organiser joins by the invite too"));
        if let Role::Member(id) | Role::Guest(id) = self.role()? { Ok(id) } else { refusal() }
    }
}

fn members_game(referee: &Referee, member: PlayerId, request: &GameRequest) -> Result<Snapshot> {
    let (settings, refusal) = (referee.settings(Some(member))?, |why| Err(Error::bad_request(why)));
    if request.is_daily() && (request.date.is_some() || request.words.is_some()) {
        return refusal("a league's daily is today's, on the league's own list");
    } else if request.pack.is_some() {
        return refusal("a league has no packs; open a challenge of the puzzle");
    } else if request.is_daily() {
        let is_hard = request.hard.unwrap_or(settings.hard);
        return referee.daily(member, request.rules.as_deref(), is_hard);
    }
    let plan = request.resolve(Home::new(referee.catalog), &settings, &referee.rulesets);
    referee.practise(member, &plan.map_err(Error::bad_request)?)
}

/// The league's game comes before practice. One that the member has not opened is left for them
/// to begin on the league's page, since that starts its clock.
fn first_game(referee: &Referee, member: PlayerId) -> Result<Snapshot> {
    if let Some(open) = referee.unfinished(member)?.first() {
        // Today's takes up a change of the `hard` setting, until its first guess.
        let rules = Some(open.rules.to_string());
        let today = GameRequest { rules, daily: Some(true), ..GameRequest::default() };
        return match open.date == referee.now().date() {
            true => members_game(referee, member, &today),
            false => referee.look(member, &open.id),
        };
    }
    match referee.waiting(member)? {
        Some(setup) => Err(Error::see_other(format!("/league?rules={}", setup.rules.name))),
        None => referee.daily(member, None, false),
    }
}

impl Backend for Referee<'static> {
    fn now(&self) -> ZonedDateTime {
        Referee::now(self)
    }

    fn identify(&self, key: &str) -> Result<Option<Caller>> {
        Ok(Referee::identify(self, key)?.map(Caller::League))
    }

    fn own_rulesets(&self) -> &[Setup] {
        &self.rulesets
    }

    fn waiting(&self, caller: Caller) -> Result<Option<Name>> {
        let Ok(member) = caller.member() else { return Ok(None) };
        Ok(Referee::waiting(self, member)?.map(|it| it.rules.name.clone()))
    }

    fn start(&self, caller: Caller, request: GameRequest) -> Result<Snapshot> {
        let player = caller.player()?;
        // A challenge made at the prompt holds its own puzzle. One made here is a link.
        match request.challenge.as_ref().filter(|code| !code.contains(CHALLENGE_PREFIX)) {
            Some(link) => self.accept(player, link.rsplit('/').next().unwrap_or(link)),
            None if !request.as_usual => members_game(self, caller.member()?, &request),
            None if caller.is_guest() => self.latest(player),
            None => first_game(self, player),
        }
    }

    /// Practice by the same rules, or after a challenge by the settings.
    fn start_over(&self, caller: Caller, id: &str) -> Result<Snapshot> {
        let member = caller.member()?;
        let last = self.look(member, id)?;
        let (game, mut request) = (last.record.game(), GameRequest::default());
        if !last.is_challenge {
            // A league's own list need not be installed, but is found with its ruleset.
            let list = self.catalog.named_list(game.list().name()).ok();
            let list = list.filter(|it| last.league.is_none() && it.hash() == game.list().hash());
            request.words = list.map(|list| list.name().to_string());
            request.rules = Some(game.rules().name.to_string());
        }
        members_game(self, member, &request)
    }

    fn act(&self, caller: Caller, id: &str, action: Option<&Action>) -> Result<Snapshot> {
        let player = caller.player().map_err(|_| Error::missing("game"))?;
        let Some(action) = action else { return self.look(player, id) };
        Referee::act(self, caller.role()?, id, action)
    }

    fn challenge(&self, caller: Caller, id: &str) -> Result<String> {
        Ok(format!("/c/{}", Referee::challenge(self, caller.member()?, id)?))
    }

    fn library(&self, caller: Caller) -> Result<Library> {
        Referee::library(self, caller.player()?, None)
    }

    fn reviewable(&self, caller: Caller, id: &str) -> Result<Reviewable> {
        let (record, is_own) = self.finished_game(caller.role()?, id)?;
        Ok(Reviewable { record, caveats: Vec::new(), is_own })
    }

    fn settings(&self, caller: Caller) -> Result<Settings> {
        Referee::settings(self, caller.player().ok())
    }

    fn store_settings(&self, caller: Caller, all: &Settings, changed: &[Setting]) -> Result<()> {
        Referee::store_settings(self, caller.player()?, all, changed)
    }
}
