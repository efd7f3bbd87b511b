//! Medals: those that each table declares, and those for the game as a whole.

use super::context::Context;
use super::{daily, ladder, level};
use crate::game::Game;
use crate::profile::{Day, GameEntry, GameState, Level, Records};
use crate::replay::Tally;
use crate::table::{Library, Medal, Table};

/// What the lessons are stored as, once they have been taken.
pub const LESSONS: &str = "lessons";

/// What the medals for the whole game are listed under.
const WHOLE_GAME: &str = "carom";

/// All that those medals go by.
struct Career<'c> {
    records: &'c Records,
    library: &'c Library,
    levels: &'c [Level],
    today: Day,
}

impl Career<'_> {
    fn games(&self) -> impl Iterator<Item = &GameEntry> {
        self.records
            .games
            .iter()
            .filter(|game| game.state == GameState::Finished && game.list.is_some())
    }
}

type Feat = (&'static str, &'static str, fn(&Career<'_>) -> bool);

/// A medal is stored under its title, so a title never changes.
const FEATS: &[Feat] = &[
    ("Graduate", "Take the lessons", |it| it.records.has_won(LESSONS)),
    ("Tourist", "Finish a game on each of the five designed tables", |it| {
        let mut tables = daily::TABLES.iter().filter_map(|name| it.library.get(name));
        tables.all(|table| it.games().any(|game| game.table == table.name))
    }),
    ("Regular", "Finish 50 ranked games", |it| it.games().count() >= 50),
    ("Millionaire", "Score 1,000,000 in one game", |it| {
        it.games().any(|game| game.points >= 1_000_000)
    }),
    ("Sharpshooter", "Make 30 shots in a game, and miss fewer", |it| {
        it.games().any(|game| game.shots.made >= 30 && game.shots.made > game.shots.missed)
    }),
    ("Habit", "Play the daily challenge three days running", |it| it.records.streak(it.today) >= 3),
    ("Devotee", "Play it thirty days running", |it| it.records.streak(it.today) >= 30),
    ("Champion", "Climb to the top of the squash ladder", |it| ladder::next(it.records).is_none()),
    ("Campaigner", "Win every level", |it| {
        it.levels.iter().all(|each| level::stars(each, it.records) > 0)
    }),
    ("Constellation", "Win every star", |it| {
        it.levels.iter().all(|each| level::stars(each, it.records) == 3)
    }),
];

/// A medal, and whether the player has it.
#[derive(Clone, Debug)]
pub struct Standing {
    /// A table's name, or the game's.
    pub place: String,
    pub title: String,
    pub hint: String,
    pub is_won: bool,
}

fn id(place: &str, title: &str) -> String {
    format!("medal:{place}:{title}")
}

/// Every medal: the whole game's, and then each table's.
pub fn standings(records: &Records, library: &Library) -> Vec<Standing> {
    let general = FEATS.iter().map(|feat| (WHOLE_GAME, feat.0, feat.1));
    let on_tables = library
        .tables()
        .flat_map(|table| table.medals.iter().map(|it| (&*table.name, &*it.title, &*it.hint)));
    let standing = |(place, title, hint): (&str, &str, &str)| Standing {
        place: place.into(),
        title: title.into(),
        hint: hint.into(),
        is_won: records.has_won(&id(place, title)),
    };
    general.chain(on_tables).map(standing).collect()
}

/// Gives the medals for the whole game that have now been earned.
pub fn award_for_career(cx: &mut Context) {
    let facts = &*cx.facts;
    let career = Career {
        records: &facts.records,
        library: &facts.library,
        levels: &facts.levels,
        today: facts.today,
    };
    let mut earned: Vec<&str> =
        FEATS.iter().filter(|feat| feat.2(&career)).map(|feat| feat.0).collect();
    earned.retain(|title| cx.win(&id(WHOLE_GAME, title)));
    if !earned.is_empty() {
        cx.announce(format!("won the medal {}", earned[0]));
        cx.notify(format!("★ Medal: {} ★", earned.join(", ")));
    }
}

/// Gives the table's medals that have now been earned, and names the last that is new.
pub fn award_on_table<'t>(
    table: &'t Table,
    game: &Game,
    tally: &Tally,
    cx: &mut Context,
) -> Option<&'t Medal> {
    let earned = table.medals.iter().filter(|medal| tally.has_earned(medal, game));
    earned.filter(|medal| cx.win(&id(&table.name, &medal.title))).fold(None, |_, medal| Some(medal))
}
