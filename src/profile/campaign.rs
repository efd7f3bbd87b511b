//! The campaign: levels of rising difficulty across the tables, listed in `levels.toml`.

use std::fmt;

use crate::document::{FileError, Section, grouped, read_document};

/// What wins a level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Objective {
    Score(u64),
    /// Winning the table's goal of this name. `task` says so to the player.
    Goal {
        name: String,
        task: String,
    },
    /// Winning a game of squash against the computer's character of this name.
    Beat(String),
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

impl fmt::Display for Objective {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Score(points) => write!(f, "Score {}", grouped(*points)),
            Self::Goal { task, .. } => f.write_str(task),
            Self::Beat(rival) => write!(f, "Beat {rival}"),
        }
    }
}

impl Level {
    /// What is asked, in a sentence.
    pub fn brief(&self, table_name: &str) -> String {
        if let Objective::Beat(_) = self.objective {
            return format!("{} in one game of squash", self.objective);
        }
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
            let objective = match keys.whole("score", 1, u32::MAX) {
                Some(points) => Objective::Score(points.into()),
                None if let Some(rival) = keys.text("beat") => Objective::Beat(rival.into()),
                None => {
                    let [name, task] = ["goal", "task"].map(|it| keys.required(it, Section::text));
                    Objective::Goal { name: name.into(), task: task.into() }
                }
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
