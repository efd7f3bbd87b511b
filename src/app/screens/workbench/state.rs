//! All that the workbench keeps, and what follows from it.

use std::collections::HashMap;

use glam::DVec2;
use ratatui::layout::Position;

use super::analysis::Analysis;
use super::cursor::Cursor;
use super::trial::{Throw, Trial};
use crate::app::context::Context;
use crate::editor::{Editor, Opening, Refusal, Selection, handles, round_step, snapped};
use crate::view::workbench::{Framing, Regions, Tone, Typed, Viewport};

/// What the panel lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum List {
    Sections,
    /// Those of the block in this place.
    Values(usize),
    Palette,
    Faults,
    Shots,
}

/// What the mouse is doing while a button is down.
#[derive(Clone, Copy, Debug)]
pub enum Drag {
    /// It is on what was already selected, so a click goes on to what lies under that.
    Again(Position),
    /// It has taken the selection as far as this cell.
    Part(Position),
    View(Position),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Saving {
    #[default]
    Idle,
    UnderWay(Sequel),
    Failed,
}

/// What is to follow a save.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sequel {
    Nothing,
    SaveAgain,
    Quit,
}

#[derive(Debug)]
pub struct Workbench {
    pub(super) editor: Editor,
    /// Whether the file has been a table at any time.
    pub(super) has_loaded: bool,
    pub(super) analysis: Analysis,
    pub(super) framing: Framing,
    /// A place on the table, which the mouse and the arrows both move.
    pub(super) pointer: DVec2,
    pub(super) is_using_mouse: bool,
    pub(super) drag: Option<Drag>,
    /// The cell that the mouse has reached, if the drag has yet to follow.
    pub(super) dragged_to: Option<Position>,
    pub(super) snaps: bool,
    /// A list that has been asked for, in place of the one that goes with the selection.
    pub(super) opened: Option<List>,
    /// Whether the arrows work in the panel, and not on the table.
    pub(super) is_in_panel: bool,
    pub(super) cursors: HashMap<List, Cursor>,
    /// Where something from the palette is to go.
    pub(super) site: DVec2,
    /// The start of its name, as far as that has been typed.
    pub(super) sought: String,
    pub(super) typed: Option<Typed>,
    /// In a file that does not load, the line that the keys have been moved to, from 1.
    pub(super) line: Option<usize>,
    /// What the last thing done has led to.
    pub(super) news: Option<(String, Tone)>,
    pub(super) saving: Saving,
    /// Whether the author has said that unsaved work may be lost.
    pub(super) may_discard: bool,
    pub(super) trial: Option<Trial>,
    pub(super) last_throw: Option<Throw>,
}

impl Workbench {
    pub fn new(opening: Opening) -> Self {
        let news = opening.is_new.then(|| {
            (
                "A new file, with a table to start from. Drag any part, or add one.".into(),
                Tone::News,
            )
        });
        Self {
            editor: Editor::new(opening),
            has_loaded: false,
            analysis: Analysis::default(),
            framing: Framing::default(),
            pointer: DVec2::ZERO,
            is_using_mouse: false,
            drag: None,
            dragged_to: None,
            snaps: true,
            opened: None,
            is_in_panel: false,
            cursors: HashMap::new(),
            site: DVec2::ZERO,
            sought: String::new(),
            typed: None,
            line: None,
            news,
            saving: Saving::Idle,
            may_discard: false,
            trial: None,
            last_throw: None,
        }
    }

    pub(super) fn viewport(&self, cx: &Context) -> Viewport {
        let size = self.editor.table().map_or(DVec2::ONE, |table| table.size);
        Viewport::new(Regions::of(cx.size).canvas, size, cx.facts.abilities.cell, self.framing)
    }

    /// What places are rounded to: about a dot of the picture, while snapping is on.
    pub(super) fn grid(&self, cx: &Context) -> f64 {
        let unit = self.editor.draft().unit();
        if self.snaps { round_step(self.viewport(cx).cell().x * 0.4).max(unit) } else { unit }
    }

    pub(super) fn on_grid(&self, place: DVec2, cx: &Context) -> DVec2 {
        let grid = self.grid(cx);
        place.map(|part| snapped(part, grid))
    }

    pub(super) fn selection(&self) -> Option<Selection> {
        self.editor.selected().map(|selected| selected.0)
    }

    /// Where a selection's handles are on the table.
    pub(super) fn handle_places(&self, selection: Selection) -> Vec<DVec2> {
        let (table, block) = (self.editor.table(), self.editor.draft().blocks.get(selection.block));
        let Some((table, block)) = table.zip(block) else { return Vec::new() };
        handles(block).iter().map(|handle| selection.reflect(table, handle.at)).collect()
    }

    /// Takes the pointer to a place, and the view with it if need be.
    pub(super) fn point_at(&mut self, place: DVec2, cx: &Context) {
        self.pointer = place;
        self.framing = self.viewport(cx).showing(place).unwrap_or(self.framing);
    }

    pub(super) fn point_at_selection(&mut self, cx: &Context) {
        let place = |it: Selection| self.handle_places(it).get(it.handle.unwrap_or(0)).copied();
        self.selection().and_then(place).into_iter().for_each(|place| self.point_at(place, cx));
    }

    /// Selects something, and shows its values.
    pub(super) fn select(&mut self, selection: Option<Selection>) {
        self.editor.select(selection);
        (self.opened, self.is_in_panel, self.typed) = (None, false, None);
    }

    pub(super) fn list(&self) -> List {
        match (self.opened, self.selection()) {
            (Some(list), _) => list,
            (None, Some(selection)) => List::Values(selection.block),
            (None, None) if self.analysis.shows_shots => List::Shots,
            (None, None) => List::Sections,
        }
    }

    pub(super) fn open(&mut self, list: List) {
        (self.opened, self.is_in_panel) = (Some(list), true);
    }

    pub(super) fn cursor(&self) -> Cursor {
        self.cursors.get(&self.list()).copied().unwrap_or_default()
    }

    pub(super) fn cursor_mut(&mut self) -> &mut Cursor {
        self.cursors.entry(self.list()).or_default()
    }

    pub(super) fn say(&mut self, words: impl Into<String>, tone: Tone) {
        self.news = Some((words.into(), tone));
    }

    /// Says why an edit was refused, or else tells that it was made.
    pub(super) fn report(&mut self, outcome: Result<(), Refusal>) -> bool {
        self.news = outcome.err().map(|cause| (format!("Not done: {cause}"), Tone::Bad));
        self.news.is_none()
    }
}
