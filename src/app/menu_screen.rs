//! Makes a screen of a menu: its cursor, the keys that every menu has, and the mouse.

use std::any::TypeId;
use std::sync::Arc;
use std::time::Duration;

use super::cache::{Memo, Revision, Tracked};
use super::context::{Context, Cursor};
use super::input::{Beat, Click, Event, Stroke};
use super::menu::{Menu, Page};
use super::mute;
use super::screen::{Command, Exit, Layers, Screen, Step};
use crate::profile::{Action, Button, Key, KeyScope, Mouse, step};
use crate::view::{Card, Surround};

/// The step that opens a menu.
pub fn open(menu: impl Menu) -> Step {
    Step::open(MenuScreen {
        menu: Tracked::new(menu),
        cursor: None,
        page: Memo::default(),
        card: Memo::default(),
    })
}

#[derive(Debug)]
struct MenuScreen<M: Menu> {
    menu: Tracked<M>,
    /// Unset until its page has first been made.
    cursor: Option<Cursor>,
    page: Memo<[Revision; 2], Arc<Page<M::Choice>>>,
    card: Memo<([Revision; 2], usize), Arc<Card>>,
}

impl<M: Menu> MenuScreen<M> {
    fn revisions(&self, cx: &Context) -> [Revision; 2] {
        [self.menu.revision(), cx.facts.revision()]
    }

    /// The page, and the selected item or else how far it is scrolled.
    fn current(&mut self, cx: &Context) -> (Arc<Page<M::Choice>>, usize) {
        let revisions = self.revisions(cx);
        let page = Arc::clone(self.page.get(revisions, |_| Arc::new(self.menu.page(&cx.facts))));
        let cursor = self.cursor.or_else(|| cx.cursors.get(&TypeId::of::<M>()).copied());
        let start = (page.start, page.edition);
        let place = cursor.filter(|it| it.start == start).map_or(page.start, |it| it.place);
        // The lobby's list can shrink.
        let place = place.min(page.places().saturating_sub(1));
        self.cursor = Some(Cursor { place, start });
        (page, place)
    }

    fn select(&mut self, place: usize) {
        self.cursor = self.cursor.map(|cursor| Cursor { place, ..cursor });
    }

    /// A held key and the wheel stop at the ends, where a single press goes round.
    fn move_cursor(&mut self, is_down: bool, goes_round: bool, cx: &Context) {
        let (page, place) = self.current(cx);
        self.select(match is_down {
            _ if goes_round && !page.items.is_empty() => step(place, page.places(), is_down),
            true => place + 1,
            false => place.saturating_sub(1),
        });
    }

    fn selected(&mut self, cx: &Context) -> Option<M::Choice> {
        let (page, place) = self.current(cx);
        page.items.get(place).map(|item| item.choice.clone())
    }

    fn choose(&mut self, cx: &mut Context) -> Step {
        match self.selected(cx) {
            Some(choice) => self.menu.choose(choice, cx),
            None => self.menu.back(cx),
        }
    }

    fn press(&mut self, stroke: Stroke, cx: &mut Context) -> Step {
        match stroke.key {
            Key::Up | Key::Down if stroke.beat.is_down() => {
                self.move_cursor(stroke.key == Key::Down, stroke.beat != Beat::Repeat, cx);
            }
            Key::Up | Key::Down => {}
            _ if !stroke.beat.is_new() => {}
            Key::Escape => return self.menu.back(cx),
            Key::Enter | Key::SPACE => return self.choose(cx),
            Key::Left | Key::Right => {
                if let Some(choice) = self.selected(cx) {
                    self.menu.turn(choice, stroke.key == Key::Right, cx);
                }
            }
            _ => match stroke.action(&cx.facts.settings.keys, KeyScope::Everywhere) {
                Some(Action::Help) => return Step::Send(Command::Help),
                Some(Action::Quit) => return Step::Send(Command::AskTo(Exit::Quit)),
                Some(Action::Mute) => mute::press(cx),
                _ => {}
            },
        }
        Step::Stay
    }

    /// The left button chooses, the right goes back, and the wheel moves.
    fn click(&mut self, click: Click, cx: &mut Context) -> Step {
        match (click.mouse, click.item) {
            (Mouse::WheelUp, _) => self.move_cursor(false, false, cx),
            (Mouse::WheelDown, _) => self.move_cursor(true, false, cx),
            (Mouse::Down(Button::Right), _) => return self.menu.back(cx),
            (_, Some(item)) => {
                self.select(item);
                return self.choose(cx);
            }
            _ => {}
        }
        Step::Stay
    }
}

impl<M: Menu> Screen for MenuScreen<M> {
    fn handle(&mut self, event: &Event, cx: &mut Context) -> Step {
        self.menu.intercept(event, cx).unwrap_or_else(|| match *event {
            Event::Key(stroke) => self.press(stroke, cx),
            Event::Mouse(click) => self.click(click, cx),
            Event::Paste(_) | Event::Focus(_) => Step::Stay,
        })
    }

    fn update(&mut self, is_on_top: bool, cx: &mut Context) -> Step {
        if let Some(newer) = self.menu.refreshed(cx) {
            *self.menu = newer;
        }
        if is_on_top {
            let (page, place) = self.current(cx);
            cx.has_box = M::NEEDS_BOX;
            cx.previewed = page.items.get(place).and_then(|item| item.table.clone());
        }
        Step::Stay
    }

    fn draw(&mut self, layers: &mut Layers, cx: &Context) {
        let (page, place) = self.current(cx);
        let card = Arc::clone(self.card.get((self.revisions(cx), place), |_| {
            let items = page.items.iter().map(|item| item.face.clone()).collect();
            let (title, rows, footer) =
                (page.title.clone(), page.rows.clone(), page.footer.clone());
            Arc::new(Card { title, rows, items, place, footer })
        }));
        if let Some((item, picture)) = page.items.get(place).zip(layers.picture.as_mut()) {
            self.menu.decorate(&item.choice, picture);
        }
        layers.has_room_beside &= !M::NEEDS_BOX;
        if layers.has_room_beside {
            layers.surround = Surround::Title(card);
        } else {
            layers.card = Some(card);
        }
    }

    fn deadline(&self, _: Duration) -> Option<Duration> {
        self.menu.deadline()
    }

    fn close(&mut self, cx: &mut Context) {
        if let Some(cursor) = self.cursor.filter(|_| M::REMEMBERS_CURSOR) {
            cx.cursors.insert(TypeId::of::<M>(), cursor);
        }
    }
}
