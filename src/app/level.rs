//! Ties a campaign level, which is plain data, to its table and to a game on it.

use std::sync::Arc;

use crate::game::pinball::Pinball;
use crate::profile::{Level, Objective};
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
    let mut goals = game.stage().table.rulebook.goals.iter().zip(&player.wins);
    match &level.objective {
        Objective::Score(points) => player.score >= *points,
        Objective::Goal { name, .. } => goals.any(|(goal, &wins)| wins > 0 && goal.name == *name),
    }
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
        for (place, level) in levels.iter().enumerate() {
            let rate = (0..200).filter(|&seed| wins(level, seed)).count() as f64 / 2.0;
            println!("{}: {}: won in {rate}% of 200 games", level.id, brief(level, &LIBRARY));
            // The rates fall in even steps from 95% to 20%, each within a step of its place.
            let step = 75.0 / (levels.len() - 1) as f64;
            assert!((rate - (95.0 - step * place as f64)).abs() < step, "{}", level.id);
        }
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
