//! A review in words alone, for a page that has the boards already.

use maud::{Markup, html};

use polydle_solver::review::Review;
use polydle_view::{reasons, summary};

pub(in crate::web) fn findings(rows: &[(&str, String)]) -> Markup {
    html! { dl .findings { @for (label, text) in rows { dt { (label) } dd { (text) } } } }
}

pub(in crate::web) fn review(review: &Review) -> Markup {
    html! {
        h2 { "Review" }
        (findings(&summary::findings(review)))
        p .aside .after { (summary::key(review)) }
        ol .list {
            @for played in &review.moves {
                li .reviewed {
                    p {
                        b { (played.turn) " " (review.list.capitals(played.word)) }
                        @if let Some(verdict) = &played.verdict { " · Skill " (verdict.skill) }
                        " · Luck " (played.luck)
                    }
                    @for remark in reasons::remarks(review, played) { p { (remark) } }
                    @if let Some(advice) = reasons::advice(review, played) { p .advised { (advice) } }
                }
            }
        }
    }
}
