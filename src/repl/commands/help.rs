//! Commands that explain the game.

use anyhow::{Result, bail};

use super::listing;
use crate::game::{Color, Colors, Difficulty, Rules};
use crate::render::Tone;
use crate::repl::columns;
use crate::repl::console::wrap;
use crate::repl::line::Command;
use crate::repl::session::Session;
use crate::text::{count, excerpt, nearest, printable, thousands};
use crate::words::WordList;

pub(in crate::repl) const TOPICS: &[&str] = &["rules", "commands", "strategy"];

const STRATEGY: &[(&str, &str)] = &[
    (
        "Open with a pair.",
        "Two words with ten different, common letters tell you about every board at once: \
         SLATE then CRONY, or TRAIN then CLOSE. With eight boards or more, a third, such as \
         HUMID after SLATE and CRONY, often pays. With one board, choose the second word by the first.",
    ),
    (
        "Mind the board order.",
        "Solve the board that you are surest of, not the next by number. Its answer is a free \
         probe on all the others, and an early solve lowers the score. The split keyboard shows \
         at a glance which board has the most letters found.",
    ),
    (
        "Count your spare guesses.",
        "Each board needs a guess of its own, so only the rest can solve nothing. \
         Octordle has five to spare.",
    ),
    (
        "Plan the endgame.",
        "With two candidates, guess one. With a family such as BATCH, CATCH, LATCH, MATCH and \
         PATCH, spend one word, such as CLAMP, on the letters that tell them apart, or leave \
         that board for last and let the other answers test them. When nothing seems to fit, \
         suspect a repeated letter.",
    ),
];

impl Session<'_> {
    pub(super) fn help(&mut self, topic: &str) -> Result<()> {
        let topic = topic.trim_start_matches([':', '/']).to_lowercase();
        let row = |command: &Command| (command.usage(), command.summary().to_owned());
        match (topic.as_str(), Command::named(&topic)) {
            ("" | "rules", _) => self.teach_rules(),
            ("strategy", _) => self.teach_strategy(),
            ("commands", _) => {
                let rows: Vec<_> = Command::ALL.iter().map(row).collect();
                self.page(listing(&self.painter, &rows, None));
                self.say(Tone::Dim, "Tab completes a command, and / does as well as the colon.");
            }
            (_, Some(command)) => {
                self.reply.lines.extend(listing(&self.painter, &[row(&command)], None))
            }
            (_, None) => match nearest(&topic, TOPICS.iter().copied()) {
                Some(meant) => {
                    bail!("there is no help on `{}`; did you mean `{meant}`?", excerpt(&topic))
                }
                None => {
                    bail!("there is no help on `{}`; try {}", excerpt(&topic), TOPICS.join(", "))
                }
            },
        }
        Ok(())
    }

    fn teach_rules(&mut self) {
        let rules = self.sitting.game().rules().clone();
        let aim = aim(&rules, self.sitting.game().list());
        self.page(Vec::new());
        self.say(Tone::Plain, &aim);
        let [green, yellow, gray] = [Color::Green, Color::Yellow, Color::Gray]
            .map(|it| self.painter.color_name(it).to_owned());
        self.gap();
        self.say(Tone::Plain, "If the answer is CANDY:");
        self.example("crony", "candy", &format!("C and Y are {green}: in the right place."));
        self.example("drift", "candy", &format!("D is {yellow}: in the word, but elsewhere."));
        self.example("spelt", "candy", &format!("All are {gray}: none is in the word."));
        self.gap();
        self.say(Tone::Plain, "A repeated letter is marked only as often as the answer has it.");
        self.example("speed", "ocean", &format!("On OCEAN, the {gray} E means: no second E."));
        self.example("error", "robot", "On ROBOT, there is just one R, and it is elsewhere.");
        self.gap();
        twists(&rules).iter().for_each(|twist| self.say(Tone::Plain, twist));
        let names: Vec<_> =
            Command::ALL.iter().map(|command| format!(":{}", command.name())).collect();
        self.gap();
        self.say(Tone::Accent, &names.join(" "));
        self.say(Tone::Dim, "See also :help commands and :help strategy.");
    }

    /// The colours come from the referee's own rule, so the lesson cannot be wrong.
    fn example(&mut self, guess: &str, answer: &str, lesson: &str) {
        let row = self.painter.example(guess, Colors::of(guess.as_bytes(), answer.as_bytes()));
        let lesson = printable(lesson);
        let line = format!("{row}  {lesson}");
        if textwrap::core::display_width(&line) <= columns() {
            self.reply.lines.push(line);
        } else {
            self.reply.lines.push(row);
            self.say(Tone::Plain, &lesson);
        }
    }

    fn teach_strategy(&mut self) {
        let paragraphs = STRATEGY.iter().map(|(lead, rest)| {
            wrap(&format!("{} {rest}", self.painter.paint(Tone::Strong, lead)), columns())
        });
        self.page(paragraphs.collect::<Vec<_>>().join(&String::new()));
    }

    pub(super) fn words(&mut self) {
        let list = self.sitting.game().list().clone();
        let about = list.description().map(|text| format!(": {text}")).unwrap_or_default();
        self.page(Vec::new());
        self.say(Tone::Strong, &format!("{}{about}", list.name()));
        self.gap();
        let (answers, accepted) = (list.answers().len(), list.accepted_count());
        let sizes = if answers == accepted {
            format!("All {} accepted words can be answers.", thousands(accepted))
        } else {
            format!(
                "Answers are drawn from {}. Guesses come from a larger list of {} accepted words: \
                 the answers, and {} more that can test letters but are never drawn.",
                count(answers, "word", "words"),
                thousands(accepted),
                thousands(accepted - answers)
            )
        };
        self.say(Tone::Plain, &sizes);
        if let Some(credit) = list.credit() {
            self.gap();
            self.say(Tone::Plain, &format!("Credit: {credit}"));
        }
        self.gap();
        self.say(
            Tone::Dim,
            &format!("Replays know this list by its fingerprint, {}.", list.fingerprint()),
        );
    }

    fn gap(&mut self) {
        self.reply.lines.push(String::new());
    }
}

fn aim(rules: &Rules, list: &WordList) -> String {
    let (words, guesses) =
        (count(rules.boards, "word", "words"), count(rules.guesses, "guess", "guesses"));
    let spread = if rules.boards > 1 { " Each guess goes on every unsolved board." } else { "" };
    let (length, kind) = (list.length(), list.description().unwrap_or(list.name().as_str()));
    let alphabet = list.alphabet();
    let is_letter = |tile| alphabet.text(tile).contains(char::is_alphabetic);
    let tiles = if alphabet.tiles().any(is_letter) { "letters" } else { "tiles" };
    format!(
        "Find {words} of {length} {tiles} in {guesses}. Type a word and press Enter.{spread} \
         The list: {}.",
        kind.trim_end_matches('.')
    )
}

/// What sets these rules apart from the plainest.
fn twists(rules: &Rules) -> Vec<&'static str> {
    let has_several = rules.boards > 1;
    let is_strict = rules.difficulty != Difficulty::Normal;
    let all = [
        (
            has_several,
            "Each key is split into a block for each board, in reading order, which shows the best that its letter has earned there.",
        ),
        (has_several, "The score adds up the turns that solved the boards. Lower is better."),
        (has_several, "On a small screen, ↑2 marks two rows left out; :board N shows them all."),
        (rules.sequence, "Boards open one at a time, each with all your earlier guesses on it."),
        (rules.prefilled > 0, "The first guesses have been made for you."),
        (
            rules.adversary,
            "There is no answer yet: the game dodges your guesses for as long as it can.",
        ),
        (
            rules.difficulty == Difficulty::Hard,
            "Hard mode: keep letters that are in place, and use all that you have found.",
        ),
        (
            rules.difficulty == Difficulty::Ultra,
            "Ultra mode: each guess must be a word that could be the answer.",
        ),
        (is_strict && has_several, "A guess need only satisfy one open board."),
    ];
    all.into_iter().filter_map(|(applies, twist)| applies.then_some(twist)).collect()
}
