//! Fits the constants of `src/solver/many/` to the engine's own searches, and prints them beside
//! the shipped ones. docs/solver.md has the method.
//!
//! Run it with `cargo run --release --example fit -- [GAMES]`.

mod least_squares;
mod shortlist;
mod stall;

use std::io::{Write, stdout};

use anyhow::{Context, ensure};
use polydle::internals::catalog::{Catalog, Setup};
use polydle::internals::solver::Objective;
use polydle::internals::solver::many::Position;
use polydle::internals::solver::many::shortlist::Weights;
use polydle::internals::solver::many::stall::coefficients;
use polydle::{Game, Puzzle, Solver, View};

const DEFAULT_GAMES: u64 = 100;

fn main() -> anyhow::Result<()> {
    let games = std::env::args().nth(1).map_or(Ok(DEFAULT_GAMES), |text| text.parse());
    let games = games.ok().filter(|&games| games > 0).context("usage: fit [GAMES], from 1 up")?;
    let catalog = Catalog::new(None);
    let (quordle, octordle) = (catalog.ruleset("quordle")?, catalog.ruleset("octordle")?);
    let solver = catalog.solver(&octordle.list);
    let mut views = Vec::new();
    for setup in [&quordle, &octordle] {
        for deal in 0..games {
            views.extend(stalled_views(&solver, new_game(setup, deal)?)?);
        }
    }
    ensure!(!views.is_empty(), "no game stalled; ask for more games");
    let mut out = stdout();
    writeln!(out, "{} positions from {games} games each of quordle and octordle", views.len())?;

    for (objective, heading) in [
        (Objective::Guesses, "stall    per_bit  discount  per_hit  per_alone"),
        (Objective::Score, "score  per_board  discount  per_hit    put_off"),
    ] {
        let samples = stall::samples(&solver, &views, objective);
        writeln!(out, "\n{heading}  rms error")?;
        let fitted = stall::fit(&samples, objective);
        for (name, values) in [("fitted", fitted), ("shipped", coefficients(objective))] {
            let ([a, b, c, d], error) = (values, stall::rms_error(&samples, values));
            writeln!(out, "{name:7}  {a:7.3}  {b:8.3}  {c:7.3}  {d:9.3}  {error:9.4}")?;
        }
    }

    writeln!(out, "\nshortlist  positions  groups  shipped  look_alikes  shipped")?;
    let mut row = |name: &str, positions: usize, fitted: Weights, shipped: Weights| {
        writeln!(
            out,
            "{name:9}  {positions:9}  {:6.3}  {:7.3}  {:11.3}  {:7.3}",
            fitted.groups, shipped.groups, fitted.look_alikes, shipped.look_alikes
        )
    };
    for boards in 2..=octordle.rules.boards {
        let views: Vec<&View> =
            views.iter().filter(|view| view.open_boards().count() == boards).collect();
        if !views.is_empty() {
            let fitted = shortlist::fit(&solver, &views);
            row(&format!("{boards} boards"), views.len(), fitted, Weights::for_boards(boards))?;
        }
    }
    let start = new_game(&octordle, 0)?.view();
    Ok(row("opening", 1, shortlist::fit_opening(&solver, &start, games), Weights::OPENING)?)
}

fn new_game(setup: &Setup, deal: u64) -> anyhow::Result<Game> {
    let puzzle = Puzzle::Dealt { seed: "fit".parse()?, deal };
    Ok(Game::new(setup.rules.clone(), setup.list.clone(), puzzle)?)
}

/// Has the engine play `game`, and keeps each later position with several boards and none certain.
fn stalled_views(solver: &Solver, mut game: Game) -> anyhow::Result<Vec<View>> {
    let mut views = Vec::new();
    while game.outcome().is_none() && game.view().open_boards().count() > 1 {
        let view = game.view();
        game.play(solver.best(&view).context("the engine has no move")?)?;
        if !view.history().is_empty() && Position::of(solver, &view).certain().next().is_none() {
            views.push(view);
        }
    }
    Ok(views)
}
