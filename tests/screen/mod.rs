//! `show`, `review`, their web page, and themes, as a user meets them.

mod page;
mod review;
mod show;

use crate::support::User;

/// With no colours. Its starting time says that it was played here.
const DORDLE: &str = "polydle 1\nrules dordle\ngiven plant candy\nplayer Ada\n\
    started 2026-03-03T09:00:00Z\n\
    1 slate\n2 crony\n3 humid\n4 plant\n5 candy\nresult won\n";

/// A user who has that game as `game.replay`.
fn user() -> User {
    let user = User::new();
    user.write("game.replay", DORDLE);
    user
}
