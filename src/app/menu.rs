//! What a menu is made of. Most screens are menus: each says what is on its page and what choosing
//! does, and `menu_screen.rs` does the rest.

use std::fmt::Debug;
use std::sync::Arc;
use std::time::Duration;

use super::context::Context;
use super::facts::Facts;
use super::input::Event;
use super::screen::Step;
use crate::table::Table;
use crate::view::{self, Picture, Row};

pub trait Menu: Debug + Send + Sized + 'static {
    /// What an item stands for.
    type Choice: Clone + Debug + Send + Sync;

    /// Whether it is too wide or too urgent to stand beside the table, where the title's menus do.
    const NEEDS_BOX: bool = false;

    /// Whether it opens where it was last left. A question always opens on its first answer.
    const REMEMBERS_CURSOR: bool = true;

    /// It is made again only when the menu or the facts have changed.
    fn page(&self, facts: &Facts) -> Page<Self::Choice>;

    /// What Enter or a click does. A page with nothing to choose just closes.
    fn choose(&mut self, _choice: Self::Choice, _cx: &mut Context) -> Step {
        Step::Close
    }

    /// What the left and right arrows do.
    fn turn(&mut self, _choice: Self::Choice, _forwards: bool, _cx: &mut Context) {}

    /// What Esc does.
    fn back(&mut self, _cx: &mut Context) -> Step {
        Step::Close
    }

    /// Takes input that means something of its own here, ahead of the usual keys.
    fn intercept(&mut self, _event: &Event, _cx: &mut Context) -> Option<Step> {
        None
    }

    /// A newer state, for a menu that changes with no input.
    fn refreshed(&self, _cx: &Context) -> Option<Self> {
        None
    }

    /// Adds to the picture of the table that plays behind the selected item.
    fn decorate(&self, _choice: &Self::Choice, _picture: &mut Picture) {}

    /// When it is next to be refreshed, if nothing else would bring that about.
    fn deadline(&self) -> Option<Duration> {
        None
    }
}

#[derive(Clone, Debug)]
pub struct Item<C> {
    pub face: view::Item,
    pub choice: C,
    /// The table that plays behind the title's menus while it is selected.
    pub table: Option<Arc<Table>>,
}

impl<C> Item<C> {
    pub fn new(label: impl Into<String>, choice: C) -> Self {
        let face = view::Item { label: label.into(), ..view::Item::default() };
        Self { face, choice, table: None }
    }

    pub fn valued(mut self, value: impl ToString) -> Self {
        self.face.value = value.to_string();
        self
    }

    /// With `on` or `off` for its value.
    pub fn switched(self, on: bool) -> Self {
        self.valued(if on { "on" } else { "off" })
    }

    pub fn noted(mut self, note: impl Into<String>) -> Self {
        self.face.note = note.into();
        self
    }

    pub fn starting_group(mut self) -> Self {
        self.face.starts_group = true;
        self
    }

    pub fn showing(self, table: &Arc<Table>) -> Self {
        Self { table: Some(Arc::clone(table)), ..self }
    }

    /// With the library's table that has this for its own name, if there is one.
    pub fn showing_named(self, name: &str, facts: &Facts) -> Self {
        Self { table: facts.library.tables().find(|table| table.name == name).cloned(), ..self }
    }
}

/// Everything on a menu.
#[derive(Clone, Debug)]
pub struct Page<C> {
    pub title: String,
    /// What stands above the items.
    pub rows: Vec<Row>,
    pub items: Vec<Item<C>>,
    pub footer: String,
    /// The item that is selected at first.
    pub start: usize,
    /// When this changes the items are different ones, and the cursor goes back to the start.
    pub edition: usize,
}

impl<C> Page<C> {
    pub fn new(title: impl Into<String>, rows: Vec<Row>, items: Vec<Item<C>>) -> Self {
        let footer =
            if items.is_empty() { "Esc back" } else { "↑↓ choose · Enter · Esc back" };
        Self { title: title.into(), rows, items, footer: footer.into(), start: 0, edition: 0 }
    }

    /// How many places there are to move through.
    pub fn places(&self) -> usize {
        if self.items.is_empty() { self.rows.len() } else { self.items.len() }
    }

    pub fn in_edition(self, edition: usize) -> Self {
        Self { edition, ..self }
    }

    pub fn with_footer(self, footer: impl Into<String>) -> Self {
        Self { footer: footer.into(), ..self }
    }
}
