//! The daily challenge: a table, a seed and a twist that follow from the date alone.

use std::sync::Arc;

use super::facts::Facts;
use crate::document::grouped;
use crate::game::pinball::{Format, Supply, Twist};
use crate::game::{Header, Options, Random};
use crate::physics::TICK_RATE;
use crate::profile::Day;
use crate::table::{Library, Table};

pub const TABLES: [&str; 5] = ["nova", "keep", "reef", "foundry", "circuit"];

#[derive(Clone, Copy, Debug)]
pub struct Variation {
    pub name: &'static str,
    pub note: &'static str,
    balls: Supply,
    twist: Option<Twist>,
}

const fn variation(
    name: &'static str,
    note: &'static str,
    balls: Supply,
    twist: Option<Twist>,
) -> Variation {
    Variation { name, note, balls, twist }
}

const VARIATIONS: [Variation; 5] = [
    variation("heavy gravity", "Everything falls faster", Supply::Usual, Some(Twist::Heavy(1.15))),
    variation("crosswind", "Shots bend to the right", Supply::Usual, Some(Twist::Crosswind(0.06))),
    variation("one ball", "Make it last", Supply::Exactly(1), None),
    variation(
        "two at once",
        "Each turn starts with two balls",
        Supply::Usual,
        Some(Twist::TwoBalls),
    ),
    variation(
        "three-minute rush",
        "No end of balls, until the time is up",
        Supply::Unlimited,
        Some(Twist::Rush(180 * TICK_RATE)),
    ),
];

#[derive(Clone, Debug)]
pub struct Challenge {
    pub day: Day,
    pub table: Arc<Table>,
    pub variation: Variation,
}

impl Challenge {
    /// Both the table and the twist change every day, and every pairing comes once in 25.
    pub fn of(day: Day, library: &Library) -> Self {
        let number = day.0 as usize;
        let table = library.get(TABLES[number % TABLES.len()]).unwrap_or(library.flagship());
        let variation = VARIATIONS[(number + number / TABLES.len()) % VARIATIONS.len()];
        Self { day, table: Arc::clone(table), variation }
    }

    pub fn header(&self) -> Header {
        let Variation { balls, twist, .. } = self.variation;
        let options = Options { pinball: Format::solo(balls), twist, ..Options::default() };
        Header {
            table: Arc::clone(&self.table),
            options,
            seed: Random::new(self.day.0.into()).bits(),
        }
    }

    /// The lines to share, once the try that counts has a score.
    pub fn result(&self, facts: &Facts) -> Option<[String; 3]> {
        let game = facts.records.games.iter().find(|game| game.list == Some(self.day.list()))?;
        Some([
            format!("carom daily {}", self.day),
            format!("{}, {}", self.table.name, self.variation.name),
            format!("{} · streak {}", grouped(game.points), facts.records.streak(self.day)),
        ])
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::game::EventKind;
    use crate::game::pinball::{Autopilot, Pinball};
    use crate::testing::LIBRARY;
    use crate::workshop::TIMING_ERROR;

    fn cycle() -> impl Iterator<Item = Challenge> {
        (20_000..20_025).map(|day| Challenge::of(Day(day), &LIBRARY))
    }

    /// The seconds that a good player's game takes, whether it wins a goal, and its ball searches.
    fn play(challenge: &Challenge, seed: u64) -> (u64, bool, usize) {
        let Header { table, options, seed: luck } = challenge.header();
        let mut game = Pinball::new(table, options.pinball, luck, &[]).with_twist(options.twist);
        let (mut autopilot, mut searches) = (Autopilot::new(seed, TIMING_ERROR), 0);
        while !game.is_over() {
            autopilot.play(&mut game);
            game.tick();
            searches +=
                game.take_events().filter(|event| event.kind == EventKind::BallSearch).count();
            assert!(game.stage().tick < 3_600 * 60, "it never ends");
        }
        (game.stage().tick / 60, game.player().wins.iter().any(|&wins| wins > 0), searches)
    }

    #[test]
    fn every_pairing_comes_up_and_no_day_is_like_the_one_before() {
        let days: Vec<_> = cycle().map(|it| (it.table.digest, it.variation.name)).collect();
        assert_eq!(days.iter().collect::<HashSet<_>>().len(), 25);
        assert!(days.windows(2).all(|two| two[0].0 != two[1].0 && two[0].1 != two[1].1));
    }

    #[test]
    fn a_rush_ends_after_three_minutes_of_play() {
        let rush = cycle().find(|it| matches!(it.variation.twist, Some(Twist::Rush(_)))).unwrap();
        assert!((180..220).contains(&play(&rush, 0).0));
    }

    #[test]
    #[ignore = "a measurement; see docs/performance.md"]
    fn proof_every_daily_challenge_is_playable() {
        const GAMES: usize = 12;
        for challenge in cycle() {
            let mut games: Vec<_> = (0..GAMES as u64).map(|seed| play(&challenge, seed)).collect();
            games.sort_unstable();
            let (seconds, won) = (games[GAMES / 2].0, games.iter().filter(|game| game.1).count());
            let searches: usize = games.iter().map(|game| game.2).sum();
            let (table, twist) = (&challenge.table.name, challenge.variation.name);
            println!(
                "{table}, {twist}: median {seconds} s, a goal in {won} of {GAMES}, {searches} ball searches"
            );
            assert!(seconds >= 20 && 3 * won >= GAMES && searches <= GAMES / 4);
        }
    }
}
