//! One table's high scores, and those of its other versions.

use crate::app::facts::Facts;
use crate::app::menu::{Menu, Page};
use crate::app::scoring;
use crate::game::squash::Feat;
use crate::view::Row;

#[derive(Clone, Debug)]
pub struct ScoreList {
    pub title: String,
    pub versions: Vec<u64>,
    pub feat: Option<Feat>,
    /// Whether the table is in the library, so that the first version is known to be today's.
    pub is_listed: bool,
}

impl Menu for ScoreList {
    type Choice = ();
    const REMEMBERS_CURSOR: bool = false;

    fn page(&self, facts: &Facts) -> Page<()> {
        let mut rows: Vec<Row> = scoring::rows(self.versions[0], facts).collect();
        if rows.is_empty() {
            rows.push(Row::Text("No score yet.".into()));
        }
        if self.feat == Some(Feat::Ladder) {
            rows.push(Row::Note("100 a rung, plus the margin".into()));
        }
        for &version in &self.versions[1..] {
            let heading = if self.is_listed { "An earlier version" } else { "Another version" };
            rows.extend([Row::Gap, Row::Heading(heading.into())]);
            rows.extend(scoring::rows(version, facts));
        }
        Page::new(&self.title, rows, Vec::new())
    }
}
