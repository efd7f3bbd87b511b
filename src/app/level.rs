//! Ties a campaign level, which is plain data, to its table and to a game on it.

use std::sync::Arc;

use crate::game::pinball::Pinball;
use crate::profile::{Level, Progress};
use crate::table::{Library, Table};

/// A test shows that every level names a built-in table.
pub fn table_of<'l>(level: &Level, library: &'l Library) -> &'l Arc<Table> {
    library.get(&level.table).unwrap_or(library.flagship())
}

/// What the level asks, in a sentence.
pub fn brief(level: &Level, library: &Library) -> String {
    level.brief(&table_of(level, library).name)
}

pub fn is_won(level: &Level, game: &Pinball) -> bool {
    let player = game.player();
    let goals = game.stage().table.rulebook.goals.iter().zip(&player.wins);
    let mut won = goals.filter(|&(_, &wins)| wins > 0).map(|(goal, _)| goal);
    level.is_won_by(Progress {
        score: player.score,
        goals: won.clone().count(),
        has_won_finale: won.any(|goal| goal.is_finale),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::pinball::{Autopilot, Format, Pinball, Supply};
    use crate::profile::levels;
    use crate::testing::LIBRARY;
    use crate::workshop::TIMING_ERROR;

    /// Whether the autopilot, with a practised person's timing, wins a level from this seed.
    fn wins(level: &Level, seed: u64) -> bool {
        let mut game = Pinball::new(
            Arc::clone(table_of(level, &LIBRARY)),
            Format::solo(Supply::Exactly(level.balls)),
            seed,
            &[],
        );
        let mut autopilot = Autopilot::new(!seed, TIMING_ERROR);
        while !game.is_over() && !is_won(level, &game) {
            autopilot.play(&mut game);
            game.tick();
        }
        is_won(level, &game)
    }

    #[test]
    fn every_level_can_be_won() {
        for level in levels().unwrap() {
            assert!((0..40).any(|seed| wins(&level, seed)), "{}", level.id);
        }
    }

    #[test]
    #[ignore = "a measurement; see docs/performance.md"]
    fn proof_levels_get_harder() {
        let levels = levels().unwrap();
        let rates: Vec<usize> =
            levels.iter().map(|level| (0..100).filter(|&seed| wins(level, seed)).count()).collect();
        for (level, rate) in levels.iter().zip(&rates) {
            println!("{}: {}: won in {rate} of 100 games", level.id, brief(level, &LIBRARY));
        }
        // Neighbours may swap by chance; a level three later may not.
        assert!(
            rates.windows(4).all(|four| four[3] <= four[0]) && rates.iter().all(|&rate| rate > 0)
        );
    }

    #[test]
    fn levels_have_their_own_ids_and_cover_the_tables() {
        let levels = levels().unwrap();
        for level in &levels {
            assert_eq!(levels.iter().filter(|other| other.id == level.id).count(), 1);
            assert!(LIBRARY.get(&level.table).is_some(), "{}", level.table);
        }
        for table in LIBRARY.tables().filter(|table| table.mode == crate::table::Mode::Pinball) {
            assert!(
                levels.iter().any(|level| table_of(level, &LIBRARY).digest == table.digest),
                "{}",
                table.name
            );
        }
    }
}
