//! The page's review: an entry for each move.

use maud::{Markup, html};

use super::chart::hue;
use crate::render::Tone;
use crate::render::review::{names, tone_of_luck, tone_of_skill};
use crate::render::title::capitalized;
use crate::replay::Record;
use crate::review::{Left, Move, Review};
use crate::text::thousands;

pub(super) fn moves(record: &Record, review: &Review) -> Markup {
    html! {
        p .aside {
            "Skill judges a guess by what was known then; 100 is the engine's play. "
            "Luck is where its colours fell among those possible; 50 is ordinary."
        }
        p .invitation data-from="1" { "Step through the game to see each move judged." }
        // The newest move comes first, where it stays in sight.
        ol .moves reversed {
            @for played in review.moves.iter().rev() {
                li data-from=(played.turn) data-at=(played.turn) { (entry(record, review, played)) }
            }
        }
    }
}

fn entry(record: &Record, review: &Review, played: &Move) -> Markup {
    let list = &review.list;
    html! {
        div .verdict {
            button .guess data-go=(played.turn) { small { (played.turn) } (list.capitals(played.word)) }
            span .engine {
                @match played.appraisal {
                    Some(it) if it.best == played.word => "the engine's choice",
                    Some(it) => { "engine: " b { (list.capitals(it.best)) } },
                    None => {},
                }
            }
            span .marks {
                @if let Some(it) = played.appraisal { (mark("Skill", it.skill, tone_of_skill(it.skill))) }
                (mark("Luck", played.luck, tone_of_luck(played.luck)))
            }
        }
        ul .left {
            @for (board, left) in played.left.iter().enumerate().filter(|it| *it.1 != Left::SolvedBefore) {
                li {
                    @if played.left.len() > 1 { span .number style=(hue(board)) { (board + 1) } }
                    @match left {
                        Left::Few(words) => {
                            (words.len()) " left" span .names { ": " (names(list, words).join(", ")) }
                        },
                        Left::Many(many) => { (thousands(many)) " left" },
                        _ => b .good { "✓ solved" },
                    }
                }
            }
        }
        @if record.hints_before(played.turn) > 0 { p .remark { "Played after a hint." } }
        @for remark in &played.remarks { p .remark { (capitalized(&remark.to_string())) "." } }
    }
}

fn mark(name: &str, value: u8, tone: Tone) -> Markup {
    html! {
        span .mark .good[tone == Tone::Good] .bad[tone == Tone::Bad] style=(format!("--value:{value}%")) {
            (name) " " b { (value) }
        }
    }
}
