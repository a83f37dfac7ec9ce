//! The games of a league, as the page and the shared routes play them.

use jiff::ZonedDateTime;

use crate::catalog::Catalog;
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

    pub(in crate::web) fn member(self) -> Result<PlayerId> {
        match self.role()? {
            Role::Member(id) => Ok(id),
            _ => Err(Error::forbidden("this is for members of the league")),
        }
    }
}

impl LeagueBackend {
    pub fn new(referee: Referee<'static>, catalog: &'static Catalog) -> Self {
        Self { referee, joins: Rate::new("new players", 1000, 50), catalog }
    }

    fn members_game(&self, member: PlayerId, request: &GameRequest) -> Result<Snapshot> {
        let (referee, settings) = (&self.referee, self.referee.settings(Some(member))?);
        let is_hard = request.hard.unwrap_or(settings.hard);
        if request.is_daily() && (request.date.is_some() || request.words.is_some()) {
            return Err(Error::bad_request(
                "a league's daily is today's, on the league's own list",
            ));
        } else if request.is_daily() {
            return Ok(referee.daily(member, request.rules.as_deref(), is_hard)?);
        }
        let plan = request.resolve(Home::new(self.catalog), &settings, &referee.rulesets);
        let Plan { setup, answers, .. } = plan.map_err(Error::bad_request)?;
        let rules = setup.rules.name.to_string();
        let puzzle = match answers {
            Answers::Fixed(puzzle, _) => Some(puzzle),
            Answers::Daily(_)
                if referee.ruleset(Some(&rules)).is_ok() && request.words.is_none() =>
            {
                // Yesterday's game comes first, in the hour that is left for it.
                let (open, today) = (referee.unfinished(member)?, referee.now().date());
                return Ok(match open.iter().find(|game| game.1 == rules && game.2 < today) {
                    Some((id, ..)) => referee.look(member, id)?,
                    None => referee.daily(member, Some(&rules), is_hard)?,
                });
            }
            _ => None,
        };
        Ok(referee.practise(member, &Practice { setup, puzzle })?)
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

    fn own_rulesets(&self) -> Vec<Name> {
        self.referee.rulesets.iter().map(|it| it.rules.name.clone()).collect()
    }

    fn start(&self, caller: Caller, request: GameRequest) -> Result<Snapshot> {
        let player = caller.player()?;
        // A challenge made at the prompt holds its own puzzle. One made here is a link.
        match request.challenge.as_ref().filter(|code| !code.contains(CHALLENGE_PREFIX)) {
            Some(link) => {
                Ok(self.referee.accept(player, link.rsplit('/').next().unwrap_or(link))?)
            }
            None if request.as_usual && request.challenge.is_none() && caller.member().is_err() => {
                Ok(self.referee.latest(player)?)
            }
            None => self.members_game(caller.member()?, &request),
        }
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
        Ok(self.referee.library(caller.player()?)?)
    }

    fn reviewable(&self, caller: Caller, id: &str) -> Result<Reviewable> {
        let is_guest = matches!(caller.role()?, Role::Guest(_));
        let (record, is_own) = self.referee.finished_game(caller.player().ok(), is_guest, id)?;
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
