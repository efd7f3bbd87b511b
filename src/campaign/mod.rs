//! The campaign: levels of rising difficulty across the tables, listed in `levels.toml`.

use std::fmt;
use std::sync::Arc;

use crate::pinball::Player;
use crate::scene::grouped;
use crate::table::{Library, Section, Table, TableError, read_document};

/// What wins a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Objective {
    Score(u64),
    /// So many different goals.
    Goals(usize),
    Finale,
}

#[derive(Clone, Debug)]
pub struct Level {
    /// Progress is stored under it, so it never changes.
    pub id: String,
    pub title: String,
    pub table: Arc<Table>,
    pub objective: Objective,
    pub balls: u32,
}

impl fmt::Display for Objective {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Score(points) => write!(f, "Score {}", grouped(*points)),
            Self::Goals(1) => f.write_str("Win a goal"),
            Self::Goals(count) => write!(f, "Win {count} goals"),
            Self::Finale => f.write_str("Win the finale"),
        }
    }
}

impl Level {
    pub fn is_won_by(&self, player: &Player) -> bool {
        let goals = self.table.rulebook.goals.iter().zip(&player.wins);
        let mut won = goals.filter(|&(_, &wins)| wins > 0).map(|(goal, _)| goal);
        match self.objective {
            Objective::Score(points) => player.score >= points,
            Objective::Goals(count) => won.count() >= count,
            Objective::Finale => won.any(|goal| goal.is_finale),
        }
    }

    /// What is asked, in a sentence.
    pub fn brief(&self) -> String {
        let balls =
            if self.balls == 1 { "one ball".into() } else { format!("{} balls", self.balls) };
        format!("{} on {}, with {balls}", self.objective, self.table.name)
    }
}

pub fn levels(library: &Library) -> Result<Vec<Level>, TableError> {
    read_document("levels.toml", include_bytes!("levels.toml"), |mut top, _| {
        let tables: Vec<_> = library.entries().collect();
        let sections = top.sections("level");
        top.finish()?;
        let mut levels = Vec::new();
        for mut keys in sections {
            let objective = match (keys.whole("score", 1, u32::MAX), keys.whole("goals", 1, 99)) {
                (Some(points), _) => Objective::Score(points.into()),
                (None, Some(count)) => Objective::Goals(count as usize),
                (None, None) => Objective::Finale,
            };
            levels.push(Level {
                id: keys.required("id", Section::text).into(),
                title: keys.required("title", Section::text).into(),
                table: Arc::clone(keys.choice("table", &tables).unwrap_or(library.flagship())),
                objective,
                balls: keys.whole("balls", 1, 9).unwrap_or(3),
            });
            keys.finish()?;
        }
        Ok(levels)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pinball::{Autopilot, Format, Pinball, Supply};
    use crate::testing::LIBRARY;
    use crate::workshop::TIMING_ERROR;

    /// Whether the autopilot, with a practised person's timing, wins a level from this seed.
    fn wins(level: &Level, seed: u64) -> bool {
        let mut game = Pinball::new(
            Arc::clone(&level.table),
            Format::solo(Supply::Exactly(level.balls)),
            seed,
            &[],
        );
        let mut autopilot = Autopilot::new(!seed, TIMING_ERROR);
        while !game.is_over() && !level.is_won_by(game.player()) {
            autopilot.play(&mut game);
            game.tick();
        }
        level.is_won_by(game.player())
    }

    #[test]
    fn every_level_can_be_won() {
        for level in levels(&LIBRARY).unwrap() {
            assert!((0..40).any(|seed| wins(&level, seed)), "{}", level.id);
        }
    }

    #[test]
    #[ignore = "a measurement; see docs/performance.md"]
    fn proof_levels_get_harder() {
        let levels = levels(&LIBRARY).unwrap();
        let rates: Vec<usize> =
            levels.iter().map(|level| (0..100).filter(|&seed| wins(level, seed)).count()).collect();
        for (level, rate) in levels.iter().zip(&rates) {
            println!("{}: {}: won in {rate} of 100 games", level.id, level.brief());
        }
        // Neighbours may swap by chance; a level three later may not.
        assert!(
            rates.windows(4).all(|four| four[3] <= four[0]) && rates.iter().all(|&rate| rate > 0)
        );
    }

    #[test]
    fn levels_have_their_own_ids_and_cover_the_tables() {
        let levels = levels(&LIBRARY).unwrap();
        for level in &levels {
            assert_eq!(levels.iter().filter(|other| other.id == level.id).count(), 1);
        }
        for table in LIBRARY.tables().filter(|table| table.mode == crate::table::Mode::Pinball) {
            assert!(
                levels.iter().any(|level| level.table.digest == table.digest),
                "{}",
                table.name
            );
        }
    }
}
