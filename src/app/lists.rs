//! Which lists of scores there are. A pinball table has one, and a court one for each feat.

use crate::game::Header;
use crate::game::squash::Feat;
use crate::profile::{Day, Records};
use crate::table::{Library, Mode, Table};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct List {
    pub title: String,
    pub version: u64,
    pub feat: Option<Feat>,
}

impl List {
    pub fn of_game(Header { table, options, .. }: &Header) -> Option<Self> {
        let feat = Feat::against(options.squash.opponent).filter(|_| table.mode == Mode::Squash);
        Self::all_on(table).into_iter().find(|list| list.feat == feat)
    }

    pub fn of_day(day: Day) -> Self {
        Self { title: format!("Daily {day}"), version: day.list(), feat: None }
    }

    pub fn of_table(table: &Table) -> Self {
        Self { title: table.name.clone(), version: table.version, feat: None }
    }

    fn of_feat(court: &Table, feat: Feat) -> Self {
        let title = format!("{} {}", court.name, feat.name());
        Self { title, version: court.version.wrapping_add(1 + feat as u64), feat: Some(feat) }
    }

    pub fn all_on(table: &Table) -> Vec<Self> {
        match table.mode {
            Mode::Pinball => vec![Self::of_table(table)],
            Mode::Squash => Feat::ALL.map(|feat| Self::of_feat(table, feat)).into(),
            Mode::Sandbox => Vec::new(),
        }
    }

    /// Each of the library's, with what it is called on a command line.
    pub fn named(library: &Library) -> Vec<(String, Self)> {
        let on_table = |(name, table): (&str, &std::sync::Arc<Table>)| {
            let call = |feat: Feat| format!("{name}-{}", feat.name());
            let named = |list: Self| (list.feat.map_or_else(|| name.to_owned(), call), list);
            Self::all_on(table).into_iter().map(named).collect::<Vec<_>>()
        };
        library.entries().flat_map(on_table).collect()
    }

    /// Its version, and then the earlier ones that have scores: those with its title that are not
    /// among the `current` lists.
    pub fn versions(&self, records: &Records, current: &[(String, Self)]) -> Vec<u64> {
        let is_earlier = |&(version, title): &(u64, &str)| {
            title == self.title
                && version != self.version
                && current.iter().all(|other| other.1.version != version)
        };
        let earlier = records.lists().into_iter().filter(is_earlier).map(|list| list.0);
        std::iter::once(self.version).chain(earlier).collect()
    }
}
