//! The games of a league, as the page and the shared routes play them.

use jiff::ZonedDateTime;

use crate::catalog::{Catalog, Setup};
use crate::league::referee::{self, PlayerId, Practice, Referee, Role};
use crate::player::home::{Home, Library, Setting, Settings};
use crate::player::{Answers, GameRequest, Plan, Snapshot};
use crate::web::backend::{Backend, Caller, Reviewable};
use crate::web::error::{Error, Result};
use crate::web::limits::Rate;
use polydle_core::protocol::Action;
use polydle_core::replay::seal::CHALLENGE_PREFIX;
use polydle_core::text::Name;

pub(in crate::web) struct LeagueBackend {
    pub referee: Referee<'static>,
    /// For new members and guests.
    pub joins: Rate,
    catalog: &'static Catalog,
}

impl From<referee::Error> for Error {
    fn from(error: referee::Error) -> Self {
        match error {
            referee::Error::Invalid(_) => Self::bad_request(error),
            referee::Error::Forbidden(_) => Self::forbidden(error),
            referee::Error::Missing(_) => Self::not_found(error),
            referee::Error::Conflict(_) | referee::Error::Stale => Self::conflict(error),
            referee::Error::Limit(..) => Self::busy(error),
            referee::Error::Store(_) => Self::unavailable(error),
        }
    }
}

impl Caller {
    pub(super) fn role(self) -> Result<Role> {
        match self {
            Self::League(role) => Ok(role),
            Self::Owner => Err(Error::forbidden("this is for a league")),
        }
    }

    fn player(self) -> Result<PlayerId> {
        match self.role()? {
            Role::Member(id) | Role::Guest(id) => Ok(id),
            Role::Organiser => {
                Err(Error::forbidden("to play, the organiser joins by the invite too"))
            }
        }
    }
}

impl LeagueBackend {
    pub fn new(referee: Referee<'static>, catalog: &'static Catalog) -> Self {
        Self { referee, joins: Rate::new("new players", 1000, 50), catalog }
    }

    fn members_game(&self, member: PlayerId, request: &GameRequest) -> Result<Snapshot> {
        let (referee, settings) = (&self.referee, self.referee.settings(Some(member))?);
        if request.is_daily() && (request.date.is_some() || request.words.is_some()) {
            return Err(Error::bad_request(
                "a league's daily is today's, on the league's own list",
            ));
        } else if request.pack.is_some() {
            return Err(Error::bad_request(
                "a league has no packs; open a challenge of the puzzle",
            ));
        } else if request.is_daily() {
            let is_hard = request.hard.unwrap_or(settings.hard);
            return Ok(referee.daily(member, request.rules.as_deref(), is_hard)?);
        }
        let plan = request.resolve(Home::new(self.catalog), &settings, &referee.rulesets);
        let Plan { setup, answers, clue, .. } = plan.map_err(Error::bad_request)?;
        let puzzle = if let Answers::Fixed(puzzle, _) = answers { Some(puzzle) } else { None };
        Ok(referee.practise(member, &Practice { setup, puzzle, clue })?)
    }

    /// The league's game comes before practice. One that the member has not opened is left for them
    /// to begin on the league's page, since that starts its clock.
    fn first_game(&self, member: PlayerId) -> Result<Snapshot> {
        let referee = &self.referee;
        if let Some((id, ..)) = referee.unfinished(member)?.first() {
            // Today's takes up a change of the `hard` setting, until its first guess.
            let game = referee.look(member, id)?;
            let rules = Some(game.record.game().rules().name.to_string());
            let is_todays = game.league.as_ref().is_some_and(|it| it.date == referee.now().date());
            let today = GameRequest { rules, daily: Some(true), ..GameRequest::default() };
            return if is_todays { self.members_game(member, &today) } else { Ok(game) };
        }
        match referee.waiting(member)? {
            Some(setup) => Err(Error::see_other(format!("/league?rules={}", setup.rules.name))),
            None => Ok(referee.daily(member, None, false)?),
        }
    }
}

impl Backend for LeagueBackend {
    fn tag(&self) -> String {
        self.referee.key.to_string()[..8].to_owned()
    }

    fn now(&self) -> ZonedDateTime {
        self.referee.now()
    }

    fn identify(&self, key: &str) -> Result<Option<Caller>> {
        Ok(self.referee.identify(key)?.map(Caller::League))
    }

    fn menu(&self, caller: Caller) -> Vec<(&'static str, &'static str)> {
        match caller.role() {
            Ok(Role::Member(_)) => {
                vec![("/", "Play"), ("/league", "League"), ("/past", "Past games")]
            }
            Ok(Role::Organiser) => vec![("/organiser", "Organiser"), ("/league", "League")],
            _ => vec![("/", "Play"), ("/past", "Past games")],
        }
    }

    fn own_rulesets(&self) -> &[Setup] {
        &self.referee.rulesets
    }

    fn waiting(&self, caller: Caller) -> Result<Option<Name>> {
        let Ok(member) = caller.member() else { return Ok(None) };
        Ok(self.referee.waiting(member)?.map(|it| it.rules.name.clone()))
    }

    fn start(&self, caller: Caller, request: GameRequest) -> Result<Snapshot> {
        let player = caller.player()?;
        // A challenge made at the prompt holds its own puzzle. One made here is a link.
        match request.challenge.as_ref().filter(|code| !code.contains(CHALLENGE_PREFIX)) {
            Some(link) => {
                Ok(self.referee.accept(player, link.rsplit('/').next().unwrap_or(link))?)
            }
            None if !request.as_usual => self.members_game(caller.member()?, &request),
            None if caller.is_guest() => Ok(self.referee.latest(player)?),
            None => self.first_game(player),
        }
    }

    /// Practice by the same rules, or after a challenge by the settings.
    fn start_over(&self, caller: Caller, id: &str) -> Result<Snapshot> {
        let member = caller.member()?;
        let last = self.referee.look(member, id)?;
        let (game, mut request) = (last.record.game(), GameRequest::default());
        if !last.is_challenge {
            // A league's own list need not be installed, but is found with its ruleset.
            let list = self.catalog.named_list(game.list().name()).ok();
            let list = list.filter(|it| last.league.is_none() && it.hash() == game.list().hash());
            request.words = list.map(|list| list.name().to_string());
            request.rules = Some(game.rules().name.to_string());
        }
        self.members_game(member, &request)
    }

    fn act(&self, caller: Caller, id: &str, action: Option<&Action>) -> Result<Snapshot> {
        let player = caller.player().map_err(|_| referee::Error::Missing("game"))?;
        Ok(match action {
            Some(action) => self.referee.act(caller.role()?, id, action)?,
            None => self.referee.look(player, id)?,
        })
    }

    fn challenge(&self, caller: Caller, id: &str) -> Result<String> {
        Ok(format!("/c/{}", self.referee.challenge(caller.member()?, id)?))
    }

    fn library(&self, caller: Caller) -> Result<Library> {
        Ok(self.referee.library(caller.player()?, None)?)
    }

    fn reviewable(&self, caller: Caller, id: &str) -> Result<Reviewable> {
        let (record, is_own) =
            self.referee.finished_game(caller.player().ok(), caller.is_guest(), id)?;
        Ok(Reviewable { record, caveats: Vec::new(), is_own })
    }

    fn settings(&self, caller: Caller) -> Result<Settings> {
        Ok(self.referee.settings(caller.player().ok())?)
    }

    fn store_settings(
        &self,
        caller: Caller,
        settings: &Settings,
        changed: &[Setting],
    ) -> Result<()> {
        Ok(self.referee.store_settings(caller.player()?, settings, changed)?)
    }
}
