//! The computer's characters: three levels, and a ladder. They are listed in `rivals.toml`.

use std::sync::LazyLock;

use super::Shot;
use crate::document::{Fault, Section, Within, read_document};

/// A player's limits and habits. Errors are standard deviations.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Skill {
    /// Seconds from the other player's shot until it moves.
    pub reaction: f64,
    /// Its top speed and the pace of its shots, each as a share of a person's.
    pub speed: f64,
    pub power: f64,
    /// In seconds.
    pub timing_error: f64,
    /// In where it stands.
    pub footing_error: f64,
    /// In how awkward it thinks that each shot would be for the other player.
    pub judgement_error: f64,
    /// For how many shots of a rally it plays within the other player's reach.
    pub kindness: f64,
    /// The share of its reaction time and its errors that it loses when it knows what is coming.
    pub groove: f64,
    /// Where it waits, as a share of the way to the short line.
    pub home: f64,
    /// A shot that it likes for its own sake.
    pub favourite: Option<Shot>,
    /// How much of a stretch it will accept for the sake of a volley.
    pub volleys: f64,
    /// The chance that it tries to kill a loose ball.
    pub kills: f64,
}

#[derive(Debug)]
struct Entry {
    name: String,
    note: String,
    is_guided: bool,
    skill: Skill,
}

static RIVALS: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let entries = read_document("rivals.toml", include_bytes!("rivals.toml"), |mut top, _| {
        let sections = [top.sections("level"), top.sections("rung")];
        top.finish()?;
        sections.into_iter().flatten().map(read).collect()
    });
    entries.expect("the built-in file is sound, as any test of a match shows")
});

fn read(mut keys: Section<'_>) -> Result<Entry, Fault> {
    let mut number = |key, usual| keys.number(key, Within(-100.0, 100.0)).unwrap_or(usual);
    let skill = Skill {
        reaction: number("reaction", 0.0),
        speed: number("speed", 1.0),
        power: number("power", 1.0),
        timing_error: number("timing_error", 0.0),
        footing_error: number("footing_error", 0.0),
        judgement_error: number("judgement_error", 0.5),
        kindness: number("kindness", 0.0),
        groove: number("groove", 0.4),
        home: number("home", 0.9),
        volleys: number("volleys", 0.0),
        kills: number("kills", 0.0),

        favourite: keys.choice(
            "favourite",
            &[("drop", Shot::Drop), ("drive", Shot::Drive), ("lob", Shot::Lob)],
        ),
    };
    let [name, note] = ["name", "note"].map(|key| keys.required(key, Section::text).to_owned());
    let is_guided = keys.flag("guided").unwrap_or(false);
    keys.finish().map(|()| Entry { name, note, is_guided, skill })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rival(usize);

impl Rival {
    pub const EASY: Self = Self(0);
    pub const MEDIUM: Self = Self(1);
    pub const HARD: Self = Self(2);
    pub const LEVELS: [Self; 3] = [Self::EASY, Self::MEDIUM, Self::HARD];

    /// From the lowest rung up.
    pub fn ladder() -> impl Iterator<Item = Self> + Clone {
        (Self::LEVELS.len()..RIVALS.len()).map(Self)
    }

    pub fn named(name: &str) -> Option<Self> {
        RIVALS.iter().position(|entry| entry.name == name).map(Self)
    }

    /// Its place on the ladder, counting from 1, if it is on it.
    pub fn rung(self) -> Option<usize> {
        Some(self.0.checked_sub(Self::LEVELS.len())? + 1)
    }

    /// Whoever is on the next rung.
    pub fn next(self) -> Option<Self> {
        Self::ladder().nth(self.rung()?)
    }

    pub fn name(self) -> &'static str {
        &RIVALS[self.0].name
    }

    /// How it plays, and how to beat it.
    pub fn note(self) -> &'static str {
        &RIVALS[self.0].note
    }

    /// Whether a person who plays it is shown where to stand.
    pub fn is_guided(self) -> bool {
        RIVALS[self.0].is_guided
    }

    pub fn skill(self) -> Skill {
        RIVALS[self.0].skill
    }
}
