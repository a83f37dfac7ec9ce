//! Which sender each `player` name belongs to.

use std::collections::HashMap;

use super::group::name_key;
use polydle_core::replay::Player;

/// A name is that of the sender who is called so, or else of the first to post a game under it.
#[derive(Default)]
pub(super) struct NameOwners(HashMap<String, Player>);

impl NameOwners {
    /// Every sender must be known before any name is used.
    pub fn add_sender(&mut self, sender: &Player) {
        self.0.entry(name_key(sender.as_str())).or_insert_with(|| sender.clone());
    }

    /// Fails with the owner if `sender` may not use the name.
    pub fn claim(&mut self, name: &Player, sender: &Player) -> Result<(), Player> {
        let owner = self.0.entry(name_key(name.as_str())).or_insert_with(|| sender.clone());
        if owner == sender || name == sender { Ok(()) } else { Err(owner.clone()) }
    }
}
