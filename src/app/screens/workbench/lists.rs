//! What each of the panel's lists says.

use super::state::{List, Workbench};
use crate::editor::{Block, Field, PALETTE, Row, meaning, rows, spell};
use crate::table::Side;
use crate::view::workbench::{Line, Panel, Tone};
use crate::workshop::Window;

/// Such as `bumper pops`, or `rule hit pops`.
pub fn name_of(block: &Block) -> String {
    let text = |key| block.get(key).and_then(|value| value.items().first().unwrap_or(value).text());
    let name = ["name", "when", "letters", "text"].into_iter().find_map(text);
    name.map_or_else(|| block.word.clone(), |name| format!("{} {name}", block.word))
}

impl Workbench {
    /// The panel's title, its lines, and a note on the cursor's line or else on the whole list.
    pub(super) fn listing(&self) -> Panel {
        let (title, lines, note) = match self.list() {
            List::Sections => self.list_sections(),
            List::Values(block) => self.list_values(&self.editor.draft().blocks[block]),
            List::Palette => self.list_palette(),
            List::Faults => self.list_faults(),
            List::Shots => self.list_shots(),
        };
        Panel {
            title,
            lines,
            note,
            is_form: matches!(self.list(), List::Values(_)),
            ..Panel::default()
        }
    }

    /// The rows of the selection's values.
    pub(super) fn rows(&self) -> Vec<Row> {
        self.editor.selected().map_or(Vec::new(), |(_, block)| rows(self.editor.draft(), block))
    }

    /// The value that the keys are working on.
    pub(super) fn field(&self) -> Option<Field> {
        let is_in_form = self.is_in_panel && matches!(self.list(), List::Values(_));
        let cursor = Some(self.cursor()).filter(|_| is_in_form)?;
        self.rows().get(cursor.line)?.fields.get(cursor.value).cloned()
    }

    /// The shot map's windows, the widest first.
    pub(super) fn windows(&self) -> Vec<(Side, &Window)> {
        let fans = self.analysis.map().into_iter().flat_map(|map| &map.fans);
        let mut windows: Vec<_> =
            fans.flat_map(|fan| fan.windows.iter().map(|window| (fan.side, window))).collect();
        windows.sort_by(|a, b| b.1.seconds.total_cmp(&a.1.seconds));
        windows
    }

    fn list_sections(&self) -> Listing {
        let blocks = self.editor.draft().blocks.iter();
        let lines = blocks.map(|block| Line::new(name_of(block), block.line.to_string()));
        let note = match self.is_in_panel {
            true => "Enter picks it.",
            false => {
                "Drag a part, or point with the arrows and press Space. The wheel, + and - zoom."
            }
        };
        (Line::new("In the file", "line"), lines.collect(), quiet(note))
    }

    fn list_values(&self, block: &Block) -> Listing {
        let draft = self.editor.draft();
        let line = |row: Row| {
            let is_offer = row.fields.iter().all(|field| field.offer.is_some());
            let value = |field: &Field| match field.offer {
                Some(_) => "+".into(),
                None => field.as_typed(draft, block),
            };
            let tone = if is_offer { Tone::Quiet } else { Tone::Plain };
            Line { label: row.label, values: row.fields.iter().map(value).collect(), tone }
        };
        let is_point = self.selection().is_some_and(|it| it.handle.is_some());
        let note = match self.field() {
            Some(field) => match (meaning(&block.word, &field.key), &field.offer) {
                ("", None) => field.as_typed(draft, block),
                ("", Some(_)) => format!("Enter adds `{}`.", field.key),
                (meaning, _) => meaning.into(),
            },
            None if is_point => {
                "Drag the point, or use the arrows. I adds one after it. Esc lets go.".into()
            }
            None => "Drag it or one of its ◆ points, or use the arrows. Esc lets go.".into(),
        };
        let title = Line::new(name_of(block), format!("line {}", block.line));
        (title, self.rows().into_iter().map(line).collect(), quiet(note))
    }

    fn list_palette(&self) -> Listing {
        let lines = PALETTE.iter().map(|kind| Line::new(kind.label, "")).collect();
        let about = PALETTE.get(self.cursor().line).map_or("", |kind| kind.about);
        let site = format!("at {}, {}", spell(self.site.x), spell(self.site.y));
        (Line::new("Add", site), lines, (about.into(), Tone::Plain))
    }

    fn list_faults(&self) -> Listing {
        let faults = &self.analysis.faults;
        let lines = faults.iter().map(|fault| {
            let place = self.editor.table().and_then(|table| fault.place(table));
            let place = place.map(|place| format!("{}, {}", spell(place.x), spell(place.y)));
            let line = fault.line().map(|line| format!("line {line}"));
            Line::new(fault.kind(), place.or(line).unwrap_or_default())
        });
        let note = match faults.get(self.cursor().line) {
            Some(fault) => (fault.to_string(), Tone::Plain),
            None if self.analysis.is_finished() => quiet("The check found nothing wrong."),
            None => quiet("Nothing so far. The check plays the table after each change."),
        };
        (Line::new("Faults", ""), lines.collect(), note)
    }

    fn list_shots(&self) -> Listing {
        let line = |(side, window): (Side, &Window)| {
            let time = format!("{} {:3.0} ms", side.letter(), window.seconds * 1000.0);
            let tone = if window.can_be_aimed { Tone::Plain } else { Tone::Quiet };
            Line::new(window.name.trim_start_matches("the ").replace(" on line", ","), time)
                .toned(tone)
        };
        let lines: Vec<Line> = self.windows().into_iter().map(line).collect();
        let note = match self.analysis.map() {
            None => "Trying every flip…",
            Some(_) if lines.is_empty() => "No flip from a cradle hits a target.",
            Some(_) => "How long a flip from a cradle hits each target. 12 ms can be aimed.",
        };
        (Line::new("Shots", "window"), lines, quiet(note))
    }
}

type Listing = (Line, Vec<Line>, (String, Tone));

fn quiet(note: impl Into<String>) -> (String, Tone) {
    (note.into(), Tone::Quiet)
}
