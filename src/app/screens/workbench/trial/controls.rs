//! What the keys and the mouse do in a trial. While the game runs, its own keys come first.

use glam::DVec2;
use ratatui::layout::Position;

use super::state::{List, Throw, Trial};
use crate::app::context::Context;
use crate::app::facts::Facts;
use crate::app::input::{Event, Intent};
use crate::app::mute;
use crate::app::screens::workbench::cursor::Cursor;
use crate::app::screens::workbench::press::{Offer, direction};
use crate::game::Control;
use crate::physics::TICK_RATE;
use crate::profile::{Action, Button, Key, KeyScope, Mouse, Move, Player};
use crate::table::{GoalId, Mode};
use crate::view::workbench::Regions;

impl Trial {
    pub fn offers(&self, facts: &Facts) -> Vec<Offer> {
        let bound =
            |action, meaning| facts.working_keys(action).next().map(|it| Offer::key(it, meaning));
        let several =
            |actions: &[Action], meaning| Some(Offer::keys(facts.keys_for(actions), meaning));
        let (table, enter) =
            (self.session.table(), |meaning| Some(Offer::key(Key::Enter, meaning)));
        let (back, build) =
            (Some(Offer::key(Key::Escape, "back")), Some(Offer::key(Key::Tab, "build")));
        let goals = (!table.rulebook.goals.is_empty()).then(|| Offer::letter('g', "goal"));
        let offers = match self.opened {
            Some((List::Goals, _)) => {
                vec![Some(Offer::keys("↑↓", "choose")), enter("start it"), back]
            }
            Some(_) => vec![Some(Offer::keys("↑↓", "scroll")), back],
            None if self.aims_from.is_some() => {
                vec![Some(Offer::keys("←↑↓→", "aim")), enter("throw"), back]
            }
            None if self.is_paused() => vec![
                build,
                bound(Action::Pause, "go on"),
                Some(Offer::keys(", .", "step")),
                bound(Action::Rewind, "rewind"),
                enter("throw"),
                goals,
                Some(Offer::letter('l', "log")),
            ],
            None => {
                let own = match table.mode {
                    Mode::Pinball => [
                        several(&[Action::LeftFlipper, Action::RightFlipper], "flip"),
                        several(&[Action::Plunger], "launch").filter(|_| table.plunger.is_some()),
                    ],
                    Mode::Squash => [
                        several(&Player::Alone.actions([Move::Left, Move::Right]), "run"),
                        several(&Player::Alone.actions([Move::Drive]), "hit"),
                    ],
                    Mode::Sandbox => [several(&[Action::AddBall], "add a ball"), None],
                };
                let tools = [bound(Action::Pause, "pause"), bound(Action::Rewind, "rewind"), goals];
                [build].into_iter().chain(own).chain(tools).collect()
            }
        };
        offers.into_iter().flatten().collect()
    }

    /// Works the game's own controls, and tells whether that is what the event does.
    pub fn play(&mut self, event: &Event, cx: &Context) -> bool {
        let intent = Intent::of(event, &cx.facts.settings.keys, self.session.scope());
        // A sandbox would stop itself for these, where a trial can go back too.
        let intent = intent.filter(|it| !matches!(it.action, Action::Pause | Action::Step));
        let intent = intent.filter(|_| !self.is_paused());
        intent.is_some_and(|intent| self.controller.work(intent, self.session.table(), cx.now))
    }

    /// Tells whether the key has a meaning here.
    pub fn press(&mut self, key: Key, cx: &mut Context) -> bool {
        if self.opened.is_some() && self.press_in_list(key, cx) {
            return true;
        }
        let (is_paused, book) = (self.is_paused(), &self.session.table().rulebook);
        match (cx.facts.settings.keys.action(KeyScope::Everywhere, key), key) {
            (Some(Action::Pause), _) if is_paused => self.resume(cx),
            (Some(Action::Pause), _) => self.pause(cx),
            (Some(Action::Rewind), _) => self.seek(-i64::from(TICK_RATE), cx),
            (Some(Action::Predict), _) => self.session.predicts ^= true,
            (Some(Action::Arrow), _) => cx.change_settings(|it| it.velocity_arrow ^= true),
            (Some(Action::Mute), _) => mute::press(cx),
            (_, Key::Char(',')) => self.seek(-1, cx),
            (_, Key::Char('.')) => self.seek(1, cx),
            (_, Key::Char('r')) => self.last_throw.into_iter().for_each(|it| self.throw(it, cx)),
            (_, Key::Char('g')) if !book.goals.is_empty() => self.open(List::Goals, cx),
            (_, Key::Char('c')) => self.open(List::Counters, cx),
            (_, Key::Char('l')) => self.open(List::Log, cx),
            (_, Key::Escape) => return self.aims_from.take().is_some(),
            (_, Key::Enter | Key::SPACE) if is_paused => match self.aims_from {
                Some(from) => self.throw(Throw { from, to: self.pointer }, cx),
                None => self.aims_from = Some(self.pointer),
            },
            _ if is_paused && let Some(way) = direction(key) => {
                let place = self.pointer + way * self.viewport(cx).cell();
                self.pointer = place.clamp(DVec2::ZERO, self.session.table().size);
            }
            _ => return false,
        }
        true
    }

    /// The log opens at its end.
    fn open(&mut self, list: List, cx: &Context) {
        self.pause(cx);
        let line = if list == List::Log { self.log.len().saturating_sub(1) } else { 0 };
        self.opened = Some((list, Cursor { line, ..Cursor::default() }));
    }

    fn press_in_list(&mut self, key: Key, cx: &Context) -> bool {
        let listing = self.listing();
        match (key, &mut self.opened) {
            (Key::Up | Key::Down, Some((_, cursor))) => cursor.step(key == Key::Down, &listing),
            (Key::Enter | Key::SPACE, &mut Some((List::Goals, cursor))) => {
                self.intervene(Control::StartGoal(GoalId(cursor.line)), cx);
            }
            (Key::Enter | Key::SPACE | Key::Escape, _) => self.opened = None,
            _ => return false,
        }
        true
    }

    pub fn move_mouse(&mut self, cell: Position, cx: &Context) {
        let viewport = self.viewport(cx);
        if viewport.area.contains(cell) {
            self.pointer = viewport.place_at(cell);
        }
    }

    /// The game waits while the left button is down, and the ball is thrown as it comes up.
    pub fn click(&mut self, mouse: Mouse, cell: Position, cx: &Context) {
        self.move_mouse(cell, cx);
        let area = Regions::of(cx.size).panel;
        match (mouse, self.aims_from) {
            (Mouse::Down(Button::Left), _) if self.viewport(cx).field().contains(cell) => {
                self.pause(cx);
                (self.opened, self.aims_from) = (None, Some(self.pointer));
            }
            (Mouse::Up(Button::Left), Some(from)) if cell.y < area.bottom() => {
                self.throw(Throw { from, to: self.pointer }, cx);
            }
            (Mouse::Down(Button::Left), _) if matches!(self.opened, Some((List::Goals, _))) => {
                let line = self.draw(cx).and_then(|(_, panel)| panel.value_at(area, cell));
                line.into_iter()
                    .for_each(|it| self.intervene(Control::StartGoal(GoalId(it.0)), cx));
            }
            (Mouse::WheelUp | Mouse::WheelDown, _) => {
                if self.opened.is_none() {
                    self.open(List::Log, cx);
                }
                if let Some(((_, panel), (_, cursor))) = self.draw(cx).zip(self.opened.as_mut()) {
                    cursor.scroll(mouse == Mouse::WheelDown, &panel, cx.size);
                }
            }
            _ => {}
        }
    }
}
