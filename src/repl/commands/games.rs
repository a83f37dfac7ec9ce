//! Commands that end a game or go to another.

use anyhow::Result;

use super::{Question, listing};
use crate::catalog::Kind;
use crate::home;
use crate::render::Tone;
use crate::repl::session::Session;
use crate::repl::{Answers, Plan, columns, read_date};
use crate::text::Name;

impl Session<'_> {
    pub(super) fn give_up(&mut self) -> Result<()> {
        self.sitting.give_up()?;
        if self.save() {
            self.conclude();
        }
        Ok(())
    }

    pub(super) fn new_game(&mut self) -> Result<()> {
        if !self.is_under_way() {
            return self.next_game();
        }
        self.question = Some(Question::GiveUpForNew);
        self.say(Tone::Accent, "Give up this game, as a loss, and start the next? (y/n)");
        Ok(())
    }

    pub(super) fn give_up_for_new(&mut self) -> Result<()> {
        self.sitting.give_up()?;
        self.save();
        let result = self.stage().0.result(columns());
        self.reply.lines.extend(result);
        self.next_game()
    }

    pub(super) fn daily(&mut self, date: &str) -> Result<()> {
        let date = (!date.is_empty()).then(|| read_date(date)).transpose();
        let date = date.map_err(anyhow::Error::msg)?.filter(|&date| date != home::now().date());
        self.go_to(Answers::Daily(date))
    }

    pub(super) fn go_to(&mut self, answers: Answers) -> Result<()> {
        self.follow(Plan { answers, ..self.plan.clone() })
    }

    pub(super) fn rules(&mut self, name: &str) -> Result<()> {
        if name.is_empty() {
            self.list_rulesets();
            return Ok(());
        }
        self.follow(self.plan_for(name)?)
    }

    /// The plan as it is, under another ruleset.
    pub(super) fn plan_for(&self, ruleset: &str) -> Result<Plan> {
        let ruleset = self.catalog.ruleset(ruleset)?;
        let answers = match self.plan.answers {
            Answers::Daily(date) if !ruleset.rules.adversary => Answers::Daily(date),
            // An adversary has no daily, so playing one says nothing of the mode that is wanted.
            _ if self.plan.setup.rules.adversary => {
                Answers::by_default(self.settings.mode, &ruleset.rules)
            }
            _ => Answers::Random,
        };
        let mut plan = Plan { setup: ruleset.clone(), ruleset, answers, ..self.plan.clone() };
        plan.set_hard(self.settings.hard);
        Ok(plan)
    }

    pub(super) fn is_under_way(&self) -> bool {
        self.sitting.is_begun() && !self.sitting.is_over()
    }

    /// Goes to the game of another plan. The one under way is kept, as it is on leaving.
    fn follow(&mut self, plan: Plan) -> Result<()> {
        let was_under_way = self.is_under_way();
        self.switch_to(plan)?;
        if was_under_way {
            self.say(Tone::Dim, "The game that you left is kept.");
        }
        Ok(())
    }

    fn list_rulesets(&mut self) {
        let describe = |name: &Name| self.catalog.ruleset(name.as_str()).ok()?.description;
        let names = self.catalog.names(Kind::Ruleset);
        let row = |name| (ToString::to_string(name), describe(name).unwrap_or_default());
        let rows: Vec<_> = names.iter().map(row).collect();
        let current = self.sitting.game().rules().name.as_str();
        let lines = listing(&self.painter, &rows, Some(current));
        let advice =
            format!("You are playing {current}. :rules NAME switches, and :set rules NAME lasts.");
        self.page(lines);
        self.say(Tone::Dim, &advice);
    }
}
