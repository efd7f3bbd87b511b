//! Games whose players have been cut off, and which wait for them to return.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::identity::Identity;
use crate::game::SharedGame;
use crate::replay::Diary;

const LONGEST_WAIT: Duration = Duration::from_secs(600);

/// Past either of these limits, a player's game stops waiting early. Their score is kept anyway.
/// A control takes 48 bytes, and ten minutes of pinball have about 2,000.
const MOST_PLAYERS: usize = 256;
const MOST_CONTROLS: usize = 500_000;

/// A stopped game, with what its player needs to go on with it.
#[derive(Clone, Debug)]
pub struct KeptGame {
    pub game: SharedGame,
    pub level: Option<usize>,
    pub diary: Diary,
    pub latches: [bool; 2],
}

/// The right to go on with waiting games. The old link may wake just as a new one arrives, and
/// only the first to claim it gets it.
#[derive(Clone, Debug, Default)]
pub struct Ticket(Arc<AtomicBool>);

impl Ticket {
    pub fn claim(&self) -> bool {
        !self.0.swap(true, Ordering::AcqRel)
    }

    pub fn is_claimed(&self) -> bool {
        self.0.load(Ordering::Acquire)
    }
}

/// One player's games: the one in hand, and then any that Tab had set aside.
#[derive(Debug)]
pub struct Waiting {
    pub owner: Identity,
    pub name: Option<String>,
    pub games: Vec<KeptGame>,
    /// The name of the first one's table.
    pub table: String,
    pub ticket: Ticket,
    since: Duration,
    ticks: u64,
    controls: usize,
}

impl Waiting {
    pub fn new(owner: Identity, name: Option<String>, games: Vec<KeptGame>, now: Duration) -> Self {
        let locked = || games.iter().map(|kept| kept.game.lock());
        let table = locked().next().map(|it| it.game().table().name.clone()).unwrap_or_default();
        let ticks = locked().map(|it| it.game().ticks()).sum();
        let controls = locked().map(|it| it.timeline().controls()).sum();
        Self { owner, name, games, table, ticket: Ticket::default(), since: now, ticks, controls }
    }
}

#[derive(Debug, Default)]
pub struct WaitingList(Vec<Waiting>);

impl WaitingList {
    /// Those that still wait at `now`.
    pub fn at(&mut self, now: Duration) -> &[Waiting] {
        self.0.retain(|it| now < it.since + LONGEST_WAIT && !it.ticket.is_claimed());
        &self.0
    }

    /// It takes the place of any earlier one of its owner's. Room is made at the cost of whoever
    /// has played least or uses most, so that a flood of arrivals pushes out only its own.
    pub fn add(&mut self, waiting: Waiting) {
        self.at(waiting.since);
        self.0.retain(|it| it.owner != waiting.owner);
        self.0.push(waiting);
        self.0.sort_by_key(|it| std::cmp::Reverse(it.ticks));
        self.0.truncate(MOST_PLAYERS);
        self.0.sort_by_key(|it| it.controls);
        let mut controls = 0;
        self.0.retain(|it| {
            controls += it.controls;
            controls <= MOST_CONTROLS
        });
    }

    /// Claims the games of the owner for whom `is_wanted` holds.
    pub fn take(
        &mut self,
        now: Duration,
        is_wanted: impl Fn(&Identity) -> bool,
    ) -> Option<Waiting> {
        let index = self.at(now).iter().position(|it| is_wanted(&it.owner))?;
        Some(self.0.swap_remove(index)).filter(|waiting| waiting.ticket.claim())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn add(list: &mut WaitingList, owner: u64, ticks: u64, controls: usize) {
        let waiting = Waiting::new(Identity::Guest(owner), None, Vec::new(), Duration::ZERO);
        list.add(Waiting { ticks, controls, ..waiting });
    }

    #[test]
    fn a_flood_is_bounded_and_does_not_push_out_a_real_game() {
        let mut list = WaitingList::default();
        add(&mut list, 0, 9_000, 600);
        (1..1_000).for_each(|owner| add(&mut list, owner, 100, 2));
        assert_eq!(list.0.len(), MOST_PLAYERS);
        (1_000..1_100).for_each(|owner| add(&mut list, owner, 500, 50_000));
        assert!(list.0.iter().map(|it| it.controls).sum::<usize>() <= MOST_CONTROLS);
        assert!(list.take(Duration::ZERO, |owner| *owner == Identity::Guest(0)).is_some());
    }
}
