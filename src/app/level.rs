//! Ties a campaign level, which is plain data, to its table and to a game on it.

use std::sync::Arc;

use crate::document::grouped;
use crate::game::pinball::{Format, Pinball, Supply};
use crate::game::squash::{Opponent, Rival, Seat};
use crate::game::{Game, Options, Play};
use crate::profile::{Level, Objective, Records};
use crate::replay::Tally;
use crate::table::{GoalId, Library, Table};

/// A test shows that every level names a built-in table.
pub fn table_of<'l>(level: &Level, library: &'l Library) -> &'l Arc<Table> {
    library.get(&level.table).unwrap_or(library.flagship())
}

/// What the level asks, in a sentence.
pub fn brief(level: &Level, library: &Library) -> String {
    level.brief(&table_of(level, library).name)
}

/// The margins in squash that earn a second star and a third.
const MARGINS: [u32; 2] = [4, 7];

pub fn options(level: &Level) -> Options {
    let mut options =
        Options { pinball: Format::solo(Supply::Exactly(level.balls)), ..Options::default() };
    if let Objective::Beat(name) = &level.objective {
        options.squash.opponent = Opponent::Computer(Rival::named(name).unwrap_or(Rival::EASY));
    }
    options
}

fn is_won(level: &Level, game: &Pinball) -> bool {
    let player = game.player();
    let mut goals = game.stage().table.rulebook.goals.iter().zip(&player.wins);
    match &level.objective {
        Objective::Score(points) => player.score >= *points,
        Objective::Goal { name, .. } => goals.any(|(goal, &wins)| wins > 0 && goal.name == *name),
        Objective::Beat(_) => false,
    }
}

/// The stars that a game has earned: none until it has won the level.
pub fn stars_earned(level: &Level, game: &Game) -> usize {
    match game.play() {
        Play::Pinball(pinball) if is_won(level, pinball) => match pinball.player().ball {
            1 => 3,
            ball => 1 + usize::from(ball < level.balls),
        },
        Play::Squash(squash)
            if squash.is_over() && squash.score().winner() == Some(Seat::First) =>
        {
            let [own, other] = squash.score().points;
            1 + MARGINS.iter().filter(|&&margin| own - other >= margin).count()
        }
        _ => 0,
    }
}

/// What the second star and the third ask for.
pub fn star_rules(level: &Level) -> [String; 2] {
    match level.objective {
        Objective::Beat(_) => MARGINS.map(|margin| format!("by {margin} points")),
        _ => ["with a ball to spare".into(), "on the first ball".into()],
    }
}

/// What each star is stored as. The first is the level's own id, as it was before there were stars.
pub fn star_ids(level: &Level) -> [String; 3] {
    ["", "**", "***"].map(|stars| format!("{}{stars}", level.id))
}

pub fn stars(level: &Level, records: &Records) -> usize {
    star_ids(level).iter().take_while(|id| records.has_won(id)).count()
}

/// Solid for each that is won.
pub fn star_signs(stars: usize) -> String {
    (0..3).map(|star| if star < stars { '★' } else { '·' }).collect()
}

/// How far a game that has ended fell short of the level.
pub fn shortfall(level: &Level, game: &Game, tally: &Tally) -> String {
    match (&level.objective, game.play()) {
        (Objective::Score(points), _) => {
            format!("You were {} short.", grouped(points.saturating_sub(game.score())))
        }
        (Objective::Goal { name, .. }, Play::Pinball(pinball)) => {
            let goals = &game.table().rulebook.goals;
            let goal = goals.iter().position(|goal| goal.name == *name).map(GoalId);
            match goal.and_then(|goal| tally.furthest.get(&goal)) {
                Some((done, needed)) => format!("Your best try made {done} of its {needed} shots."),
                None => {
                    let won = pinball.player().goals_won();
                    format!("It never began. You won {won} of the table's {} goals.", goals.len())
                }
            }
        }
        (_, Play::Squash(squash)) => {
            let [own, other] = squash.score().points;
            format!("You lost {own}-{other}.")
        }
        _ => String::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::pinball::Autopilot;
    use crate::profile::levels;
    use crate::testing::LIBRARY;
    use crate::workshop::TIMING_ERROR;

    fn pinball_levels() -> Vec<Level> {
        levels()
            .unwrap()
            .into_iter()
            .filter(|it| !matches!(it.objective, Objective::Beat(_)))
            .collect()
    }

    #[test]
    fn the_squash_levels_climb_the_ladder() {
        let rung = |level: Level| match level.objective {
            Objective::Beat(name) => Some(Rival::named(&name).unwrap().rung().unwrap()),
            _ => None,
        };
        let rungs: Vec<usize> = levels().unwrap().into_iter().filter_map(rung).collect();
        assert!(rungs.len() >= 3 && rungs.is_sorted());
    }

    #[test]
    fn the_first_level_is_not_won_by_only_launching() {
        let level = &pinball_levels()[0];
        for seed in 0..10 {
            let mut game = Pinball::new(
                Arc::clone(table_of(level, &LIBRARY)),
                options(level).pinball,
                seed,
                &[],
            );
            let mut autopilot = Autopilot::new(seed, 0.0);
            while !game.is_over() {
                let launches = autopilot
                    .decide(&game)
                    .into_iter()
                    .filter(|it| matches!(it.1, crate::game::pinball::Control::Plunger(_)));
                launches.for_each(|(at, control)| game.control(at.sixteenth(), control));
                game.tick();
            }
            assert!(!is_won(level, &game), "seed {seed}");
        }
    }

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
        for level in pinball_levels() {
            assert!((0..40).any(|seed| wins(&level, seed)), "{}", level.id);
        }
    }

    #[test]
    #[ignore = "a measurement; see docs/performance.md"]
    fn proof_levels_get_harder() {
        let levels = pinball_levels();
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
