//! What visitors do that has to be stored.

use crate::arcade::Identity;
use crate::profile::{Entry, GameState};
use crate::replay::SavedGame;
use crate::store::games::Bounds;
use crate::store::settings::SettingsEdit;

/// More places keep their replays than are shown, since a ban or a removal can bring one up.
pub(super) const BOUNDS: Bounds = Bounds { replays: 10, games: 200, places: 50, bytes: 1 << 30 };
pub(super) const GUEST_BOUNDS: Bounds = Bounds { replays: 0, games: 0, ..BOUNDS };

/// Something new about a player.
#[derive(Clone, Debug)]
pub enum Change {
    Keep(Entry),
    Game(Box<SavedGame>),
    Settings(SettingsEdit),
    Name(String),
}

impl Change {
    /// Of a guest, only scores, with their replays and the name on them, are kept.
    pub fn is_kept_for(&self, identity: &Identity) -> bool {
        match self {
            Self::Keep(Entry::Score(_)) | Self::Name(_) => true,
            Self::Game(game)
                if game.entry.list.is_some() && game.entry.state != GameState::Running =>
            {
                true
            }
            _ => !identity.is_guest(),
        }
    }

    /// Adds it to one player's changes, merged with any that it overlaps. However much they do,
    /// their list stays short.
    pub fn join(self, changes: &mut Vec<Self>) {
        for earlier in changes.iter_mut() {
            match (earlier, &self) {
                (Self::Settings(edit), Self::Settings(later)) => return edit.extend(later.clone()),
                (Self::Name(name), Self::Name(later)) => return name.clone_from(later),
                (Self::Keep(Entry::Score(best)), Self::Keep(Entry::Score(score)))
                    if best.version == score.version =>
                {
                    if score.points > best.points {
                        best.clone_from(score);
                    }
                    return;
                }
                (Self::Game(game), Self::Game(later)) if game.entry.id == later.entry.id => {
                    return game.clone_from(later);
                }
                (Self::Keep(entry), Self::Keep(later)) if entry == later => return,
                _ => {}
            }
        }
        let games = changes.iter().filter(|change| matches!(change, Self::Game(_))).count();
        if games < BOUNDS.replays as usize || !matches!(self, Self::Game(_)) {
            changes.push(self);
        }
    }
}
