//! Ratings at squash, by Glickman's Glicko-2, with each match as a rating period of its own.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use skillratings::Outcomes;
pub use skillratings::glicko2::Glicko2Rating as Rating;
use skillratings::glicko2::{Glicko2Config, glicko2};

use super::identity::Identity;
use crate::game::lock;

/// By each key's fingerprint.
#[derive(Debug, Default)]
struct Book {
    all: HashMap<String, Rating>,
    unsaved: HashMap<String, Rating>,
}

#[derive(Clone, Debug, Default)]
pub struct Ratings(Arc<Mutex<Book>>);

fn shown(rating: &Rating) -> i64 {
    rating.rating.round() as i64
}

impl Ratings {
    pub fn load(&self, stored: impl IntoIterator<Item = (String, Rating)>) {
        lock(&self.0).all.extend(stored);
    }

    /// A guest has none, and nor has a key before its first rated match.
    pub fn of(&self, identity: &Identity) -> Option<i64> {
        lock(&self.0).all.get(identity.fingerprint()?).map(shown)
    }

    /// If both have keys, gives the rating of each before and after.
    pub(super) fn record(&self, winner: &Identity, loser: &Identity) -> Option<[[i64; 2]; 2]> {
        let (keys, book) = ([winner.fingerprint()?, loser.fingerprint()?], &mut *lock(&self.0));
        let old = keys.map(|key| book.all.get(key).copied().unwrap_or_default());
        let new: [Rating; 2] =
            glicko2(&old[0], &old[1], &Outcomes::WIN, &Glicko2Config::new()).into();
        for (key, rating) in keys.into_iter().zip(new) {
            book.all.insert(key.into(), rating);
            book.unsaved.insert(key.into(), rating);
        }
        Some([0, 1].map(|player| [shown(&old[player]), shown(&new[player])]))
    }

    /// Those that have changed since this was last asked.
    pub fn take_unsaved(&self) -> HashMap<String, Rating> {
        std::mem::take(&mut lock(&self.0).unsaved)
    }
}
