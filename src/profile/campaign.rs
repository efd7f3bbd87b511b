//! The campaign: levels of rising difficulty across the tables, listed in `levels.toml`.

use std::fmt;

use crate::document::{FileError, Section, grouped, read_document};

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
    /// The name of a built-in table.
    pub table: String,
    pub objective: Objective,
    pub balls: u32,
}

/// What a player has achieved in one game.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    pub score: u64,
    /// How many different goals they have won.
    pub goals: usize,
    pub has_won_finale: bool,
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
    pub fn is_won_by(&self, progress: Progress) -> bool {
        match self.objective {
            Objective::Score(points) => progress.score >= points,
            Objective::Goals(count) => progress.goals >= count,
            Objective::Finale => progress.has_won_finale,
        }
    }

    /// What is asked, in a sentence.
    pub fn brief(&self, table_name: &str) -> String {
        let balls =
            if self.balls == 1 { "one ball".into() } else { format!("{} balls", self.balls) };
        format!("{} on {table_name}, with {balls}", self.objective)
    }
}

pub fn levels() -> Result<Vec<Level>, FileError> {
    read_document("levels.toml", include_bytes!("levels.toml"), |mut top, _| {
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
                table: keys.required("table", Section::text).into(),
                objective,
                balls: keys.whole("balls", 1, 9).unwrap_or(3),
            });
            keys.finish()?;
        }
        Ok(levels)
    })
}
