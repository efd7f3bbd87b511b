//! What the mouse does.

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use super::App;
use super::hands::Finger;
use super::menu::Screen;
use super::repeat::Beat;
use crate::game::pinball::Plunge;
use crate::game::squash::{Control, Seat, Shot};
use crate::game::{self, sandbox};
use crate::profile::Key;
use crate::table::{Mode, Side};

fn side(button: MouseButton) -> Side {
    if button == MouseButton::Right { Side::Right } else { Side::Left }
}

impl App {
    pub(super) fn mouse(&mut self, event: MouseEvent) {
        let (cell, now) = (Position::new(event.column, event.row), self.now);
        match (event.kind, self.session.mode()) {
            (MouseEventKind::Up(MouseButton::Middle), Mode::Pinball) => {
                self.session.hands.plunge(Plunge::Release, now)
            }
            (MouseEventKind::Up(button), Mode::Pinball) => {
                self.session.hands.lift(side(button), Finger::Mouse, now)
            }
            _ if !self.is_playing() => self.mouse_in_menu(event.kind, cell),
            (MouseEventKind::Down(MouseButton::Middle), Mode::Pinball) => {
                self.session.hands.plunge(Plunge::Pull, now)
            }
            (MouseEventKind::Down(button), Mode::Pinball) => {
                self.session.hands.hold(side(button), Finger::Mouse, now)
            }
            (MouseEventKind::Down(_), Mode::Sandbox) => {
                if let Some(place) = self.view.place_at(cell) {
                    self.sandbox(sandbox::Control::Throw(place));
                }
            }
            // The mouse plays the first seat.
            (kind, Mode::Squash) => {
                if let Some(control) = self.squash_control(kind, cell) {
                    self.session.control(game::Control::Squash(Seat::First, control), now);
                }
            }
            _ => {}
        }
    }

    fn squash_control(&self, kind: MouseEventKind, cell: Position) -> Option<Control> {
        Some(match kind {
            MouseEventKind::Down(MouseButton::Left) => {
                Control::RunTo(self.session.game.table().court?.depth(self.view.place_at(cell)?))
            }
            MouseEventKind::Down(_) => Control::Swing(Shot::Drive),
            MouseEventKind::ScrollUp => Control::Swing(Shot::Lob),
            MouseEventKind::ScrollDown => Control::Swing(Shot::Drop),
            _ => return None,
        })
    }

    /// The left button chooses, the right goes back, and the wheel moves.
    fn mouse_in_menu(&mut self, kind: MouseEventKind, cell: Position) {
        // The test only shows what the buttons do, and a stray click must not skip the initials.
        let has_mouse = |screen: &Screen| !matches!(screen, Screen::KeyTest | Screen::Initials);
        let Some(screen) = self.screen().filter(has_mouse) else { return };
        match kind {
            MouseEventKind::Up(_) => {}
            _ if self.is_deaf() => {}
            MouseEventKind::ScrollUp => _ = self.move_in_menu(Key::Up, Beat::Repeat),
            MouseEventKind::ScrollDown => _ = self.move_in_menu(Key::Down, Beat::Repeat),
            MouseEventKind::Down(MouseButton::Right) => {
                self.command_menu(screen, Key::Escape, None)
            }
            MouseEventKind::Down(MouseButton::Left) => {
                if let (Some(place), Some(menu)) =
                    (self.view.take_item_at(cell), self.menus.last_mut())
                {
                    menu.place = place;
                    self.choose();
                }
            }
            _ => {}
        }
    }
}
