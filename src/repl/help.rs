//! Commands that explain the game.

use anyhow::{Result, bail};
use textwrap::core::display_width;

use super::line::Command;
use super::output::{Output, columns, paragraph, wrap};
use crate::catalog::{Catalog, Kind};
use polydle_core::game::View;
use polydle_core::text::{Name, excerpt, nearest, printable};
use polydle_core::words::WordList;
use polydle_view::Tone;
use polydle_view::guide::{self, Lesson};

pub(super) const TOPICS: &[&str] = &["rules", "commands", "strategy"];

pub(super) fn help(out: &mut Output, view: &View, topic: &str) -> Result<()> {
    let topic = topic.trim_start_matches([':', '/']).to_lowercase();
    let row = |command: &Command| (command.usage(), command.summary().to_owned());
    match (topic.as_str(), Command::named(&topic)) {
        ("" | "rules", _) => rules(out, view),
        ("strategy", _) => {
            let paragraphs = guide::strategy(view.list()).iter().map(|(lead, rest)| {
                wrap(&format!("{} {rest}", out.painter.paint(Tone::Strong, lead)), columns())
            });
            out.page(paragraphs.collect::<Vec<_>>().join(&String::new()));
        }
        ("commands", _) => {
            out.reply.is_page = true;
            out.list(&Vec::from_iter(Command::ALL.iter().map(row)), None);
            out.say(Tone::Dim, "Tab completes a command, and / does as well as the colon.");
        }
        (_, Some(command)) => out.list(&[row(&command)], None),
        (_, None) => {
            let advice = match nearest(&topic, TOPICS.iter().copied()) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => format!("try {}", TOPICS.join(", ")),
            };
            bail!("there is no help on `{}`; {advice}", excerpt(&topic))
        }
    }
    Ok(())
}

fn rules(out: &mut Output, view: &View) {
    out.reply.is_page = true;
    out.say(Tone::Plain, &guide::aim(view.rules(), view.list()));
    out.gap();
    for Lesson { heading, view, morals } in guide::lessons(&out.painter, view.list()) {
        out.say(Tone::Plain, &heading);
        for (turn, moral) in morals.iter().enumerate() {
            let row = out.painter.example(&view, turn);
            let line = format!("{row}  {}", printable(moral));
            out.add(match display_width(&line) <= columns() {
                true => vec![line],
                false => [vec![row], paragraph(&out.painter, Tone::Plain, moral)].concat(),
            });
        }
        out.gap();
    }
    guide::twists(view.rules()).iter().for_each(|twist| out.say(Tone::Plain, twist));
    let is_drawn = !out.painter.is_spoken();
    if is_drawn {
        let mark = if out.painter.has_tiles() { "loses its tile" } else { "is marked with !" };
        let above = match view.list().feedback() {
            it if it.has_pegs() => "",
            it if it.is_wordle() => {
                "Above a board are its letters found: capitals in place, small ones still to place. "
            }
            _ => "Above a board is what each place can still be. ",
        };
        let text = format!("{above}A letter that you type {mark} where the board rules it out.");
        out.say(Tone::Plain, &text);
    }
    if is_drawn && view.boards().len() > 1 {
        let text = "Tab shows the keys of one board after another. On a small screen, PgUp and PgDn \
                    turn pages of boards, and ↑2 marks two rows left out; :board N shows them all.";
        out.say(Tone::Plain, text);
    }
    let names: Vec<_> = Command::ALL.iter().map(|command| format!(":{}", command.name())).collect();
    out.gap();
    out.say(Tone::Accent, &names.join(" "));
    out.say(Tone::Dim, "See also :help commands and :help strategy.");
}

pub(super) fn words(out: &mut Output, list: &WordList) {
    let about = list.description().map(|text| format!(": {text}")).unwrap_or_default();
    out.reply.is_page = true;
    out.say(Tone::Strong, &format!("{}{about}", list.name()));
    out.gap();
    out.say(Tone::Plain, &guide::sizes(list));
    if let Some(credit) = list.credit() {
        out.gap();
        out.say(Tone::Plain, &format!("Credit: {credit}"));
    }
    out.gap();
    let fingerprint = list.fingerprint();
    out.say(Tone::Dim, &format!("Replays know this list by its fingerprint, {fingerprint}."));
}

pub(super) fn rulesets(out: &mut Output, catalog: &Catalog, current: &Name) {
    let describe = |name: &Name| catalog.ruleset(name.as_str()).ok()?.description;
    let row = |name: Name| (name.to_string(), describe(&name).unwrap_or_default());
    let rows: Vec<_> = catalog.names(Kind::Ruleset).into_iter().map(row).collect();
    out.reply.is_page = true;
    out.list(&rows, Some(current.as_str()));
    let advice = ":rules NAME switches, and :set rules NAME lasts.";
    out.say(Tone::Dim, &format!("You are playing {current}. {advice}"));
}
