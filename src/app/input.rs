//! What each key and mouse button does.

use std::time::Duration;

use crossterm::event::{Event, KeyEvent, KeyEventKind, MouseButton, MouseEvent, MouseEventKind};
use glam::DVec2;
use ratatui::layout::{Position, Size};

use super::hands::Finger;
use super::keyboard::{Edge, Stroke};
use super::menu::{Command, Exit, Screen};
use super::navigation::QUIET;
use super::options::Dial;
use super::repeat::{Beat, STREAM_GAP};
use super::session::Role;
use super::{App, Request};
use crate::game::Control;
use crate::pinball::{self, Nudge, Plunge};
use crate::profile::{Action, Context, Key};
use crate::sandbox;
use crate::table::{Mode, Side};

impl App {
    /// Takes an event that arrived at `now`.
    pub fn handle(&mut self, event: &Event, now: Duration) {
        self.advance(now);
        self.hud = None;
        if self.screen() == Some(Screen::KeyTest) {
            self.key_test.note(event);
        }
        match *event {
            Event::Key(KeyEvent { kind: KeyEventKind::Press, .. })
            | Event::Mouse(MouseEvent { kind: MouseEventKind::Down(_), .. })
                if self.exits_on_key =>
            {
                self.exit(Exit::Quit);
            }
            Event::Key(event) => match self.keyboard.read(event) {
                Some(Stroke::Key(key, edge)) => self.key(key, edge, event.code.as_char()),
                Some(Stroke::Interrupt) => self.exit(Exit::Quit),
                Some(Stroke::Suspend) => self.requests.push(Request::Suspend),
                Some(Stroke::Redraw) => self.requests.push(Request::Redraw),
                None => {}
            },
            Event::Mouse(event) => self.mouse(event),
            Event::Resize(width, height) => self.size = Size::new(width, height),
            Event::FocusLost => {
                self.session.hands.unlatch(self.now);
                self.pause();
            }
            _ => {}
        }
        self.settle();
    }

    fn screen(&self) -> Option<Screen> {
        self.menus.last().map(|menu| menu.screen)
    }

    fn is_playing(&self) -> bool {
        self.menus.is_empty() && self.session.role == Role::Player
    }

    fn action(&self, key: Key) -> Option<Action> {
        self.settings.keys.action(self.session.context(), key)
    }

    /// `typed` is the character that the key gave, if it gave one.
    fn key(&mut self, key: Key, edge: Edge, typed: Option<char>) {
        let beat = match edge {
            Edge::Release => return self.release(key),
            Edge::Repeat => Beat::Repeat,
            Edge::Press if self.keyboard.has_releases => Beat::Fresh,
            Edge::Press => self.rhythm.press(key, self.now),
        };
        if let Some((earlier, _)) =
            self.doubtful.take().filter(|doubtful| doubtful.0 != key || beat != Beat::Repeat)
        {
            self.press_once(earlier);
        }
        let is_play_key = self.action(key) != self.settings.keys.action(Context::Everywhere, key);
        if self.now < self.deaf_until && is_play_key && !self.menus.is_empty() {
            self.deaf_until = self.now + QUIET;
            return;
        }
        let taken = match self.screen() {
            // Initials may well hold the same letter twice.
            Some(Screen::Initials) if key != Key::Enter && key != Key::Escape => {
                self.type_initial(key, typed);
                true
            }
            Some(Screen::Prompt(prompt)) if key != Key::Enter && key != Key::Escape => {
                self.type_at_prompt(prompt, key, typed);
                true
            }
            Some(Screen::Rebind(_)) => false,
            _ if self.is_playing() => self.press_in_play(key, beat),
            _ => self.press_in_menu(key, beat),
        };
        match beat {
            _ if taken => {}
            Beat::Fresh => self.press_once(key),
            Beat::Doubtful => self.doubtful = Some((key, self.now + STREAM_GAP)),
            Beat::Repeat => {}
        }
    }

    fn release(&mut self, key: Key) {
        let (action, now) = (self.action(key), self.now);
        let hands = &mut self.session.hands;
        match action {
            Some(Action::LeftFlipper) => hands.lift(Side::Left, Finger::Key(key), now),
            Some(Action::RightFlipper) => hands.lift(Side::Right, Finger::Key(key), now),
            Some(Action::Plunger) => hands.plunge(Plunge::Release, now),
            _ => {}
        }
    }

    /// Keys that cannot wait, or that are meant to repeat. Tells whether this was one.
    fn press_in_play(&mut self, key: Key, beat: Beat) -> bool {
        let (Some(action), now) = (self.action(key), self.now) else { return false };
        match action {
            Action::LeftFlipper => self.flip(Side::Left, key, beat),
            Action::RightFlipper => self.flip(Side::Right, key, beat),
            Action::LatchLeft => self.session.hands.latch(Side::Left, now),
            Action::LatchRight => self.session.hands.latch(Side::Right, now),
            Action::Plunger if self.keyboard.has_releases => {
                self.session.hands.plunge(Plunge::Pull, now)
            }
            Action::Plunger => self.session.hands.tap_plunger(beat, now),
            Action::Squash(player, action) => self.press_squash(player, action, beat),
            Action::AimLeft => self.sandbox(sandbox::Control::Aim(DVec2::NEG_X)),
            Action::AimRight => self.sandbox(sandbox::Control::Aim(DVec2::X)),
            Action::AimUp => self.sandbox(sandbox::Control::Aim(DVec2::NEG_Y)),
            Action::AimDown => self.sandbox(sandbox::Control::Aim(DVec2::Y)),
            Action::AddBall => self.sandbox(sandbox::Control::AddBall),
            Action::Step => self.sandbox(sandbox::Control::Step),
            _ => return false,
        }
        true
    }

    fn flip(&mut self, side: Side, key: Key, beat: Beat) {
        if self.keyboard.has_releases {
            return self.session.hands.hold(side, Finger::Key(key), self.now);
        }
        self.session.hands.tap(side, beat, self.now);
        if let Some(side) = self.session.hands.tried_to_hold.take()
            && !std::mem::replace(&mut self.has_hinted_latch, true)
        {
            self.hint_latch(side);
        }
    }

    fn sandbox(&mut self, control: sandbox::Control) {
        self.session.control(Control::Sandbox(control), self.now);
    }

    fn nudge(&mut self, nudge: Nudge) {
        self.session.control(Control::Pinball(pinball::Control::Nudge(nudge)), self.now);
    }

    /// Moves through a menu. Tells whether this key does that.
    fn press_in_menu(&mut self, key: Key, beat: Beat) -> bool {
        let Some(page) = self.menus.last().map(|menu| self.page(menu.screen)) else { return false };
        let Some(menu) = self.menus.last_mut() else { return false };
        let count = if page.items.is_empty() { page.rows.len() } else { page.items.len() };
        let wraps = !page.items.is_empty() && beat != Beat::Repeat;
        menu.place = match key {
            Key::Up if wraps => (menu.place + count - 1) % count,
            Key::Down if wraps => (menu.place + 1) % count,
            Key::Up => menu.place.saturating_sub(1),
            Key::Down => (menu.place + 1).min(count.saturating_sub(1)),
            _ => return false,
        };
        true
    }

    /// Keys that act once however long they are held.
    pub(super) fn press_once(&mut self, key: Key) {
        let action = self.action(key);
        let Some(menu) = self.menus.last().copied() else { return self.command_game(key, action) };
        match (menu.screen, key, action) {
            (Screen::Initials, ..) => self.type_initial(key, None),
            (Screen::Prompt(prompt), ..) => self.type_at_prompt(prompt, key, None),
            (Screen::Rebind(action), ..) => self.rebind(action, key),
            (_, Key::Escape, _)
            | (Screen::Confirm(_), Key::Char('n'), _)
            | (Screen::KeyTest, _, Some(Action::Quit)) => self.back(),
            (Screen::KeyTest, ..) => {}
            (_, Key::Left | Key::Right, _) => {
                if let Some(&Command::Turn(dial)) =
                    self.page(menu.screen).items.get(menu.place).map(|item| &item.command)
                {
                    self.turn(dial, key == Key::Right);
                }
            }
            (Screen::Confirm(exit), Key::Char('y'), _) => self.exit(exit),
            (_, Key::Enter | Key::SPACE, _) => {
                match self.page(menu.screen).items.into_iter().nth(menu.place) {
                    Some(item) => self.carry_out(item.command),
                    None => self.back(),
                }
            }
            (Screen::Pause, _, Some(Action::Pause)) | (Screen::Help, _, Some(Action::Help)) => {
                self.back()
            }
            (Screen::Pause | Screen::GameOver, _, Some(Action::SwitchGame)) => self.switch_game(),
            (_, _, Some(Action::Help)) => self.open(Screen::Help),
            (Screen::Confirm(_), _, Some(Action::Quit)) => self.exit(Exit::Quit),
            (_, _, Some(Action::Quit)) => self.ask_to(Exit::Quit),
            _ => {}
        }
    }

    fn command_game(&mut self, key: Key, action: Option<Action>) {
        let is_demo = self.session.role == Role::Demo;
        match action {
            _ if key == Key::Escape => self.back(),
            _ if key == Key::Enter && is_demo => self.take_over(),
            Some(Action::SwitchGame) => self.switch_game(),
            Some(Action::Help) => self.open(Screen::Help),
            Some(Action::Quit) => self.ask_to(Exit::Quit),
            Some(Action::Arrow) => self.turn(Dial::VelocityArrow, true),
            _ if self.session.link.is_some() => {}
            Some(Action::Predict) => {
                (self.session.predicts, self.session.is_ranked) = (!self.session.predicts, false)
            }
            _ if is_demo => {}
            Some(Action::Pause) if self.session.mode() == Mode::Sandbox => {
                self.sandbox(sandbox::Control::Freeze)
            }
            Some(Action::Pause) => self.pause(),
            Some(Action::NudgeLeft) => self.nudge(Nudge::Left),
            Some(Action::NudgeRight) => self.nudge(Nudge::Right),
            Some(Action::NudgeUp) => self.nudge(Nudge::Up),
            Some(Action::Throw) => self.sandbox(sandbox::Control::ThrowAtAim),
            Some(Action::Spin) => self.sandbox(sandbox::Control::Spin),
            Some(Action::Gravity) => self.sandbox(sandbox::Control::Gravity),
            Some(Action::Bounce) => self.sandbox(sandbox::Control::Bounce),
            Some(Action::Wind) => self.sandbox(sandbox::Control::Wind),
            Some(Action::Magnet) => self.sandbox(sandbox::Control::Magnet),
            Some(Action::Reset) => self.sandbox(sandbox::Control::Reset),
            _ => {}
        }
    }

    fn mouse(&mut self, event: MouseEvent) {
        let side = |button| if button == MouseButton::Right { Side::Right } else { Side::Left };
        match (event.kind, self.session.mode()) {
            (_, Mode::Squash) if self.is_playing() => self.squash_mouse(event),
            (MouseEventKind::ScrollUp, _) => _ = self.press_in_menu(Key::Up, Beat::Repeat),
            (MouseEventKind::ScrollDown, _) => _ = self.press_in_menu(Key::Down, Beat::Repeat),
            (MouseEventKind::Up(MouseButton::Middle), Mode::Pinball) => {
                self.session.hands.plunge(Plunge::Release, self.now)
            }
            (MouseEventKind::Up(button), Mode::Pinball) => {
                self.session.hands.lift(side(button), Finger::Mouse, self.now)
            }
            _ if !self.is_playing() => {}
            (MouseEventKind::Down(MouseButton::Middle), Mode::Pinball) => {
                self.session.hands.plunge(Plunge::Pull, self.now)
            }
            (MouseEventKind::Down(button), Mode::Pinball) => {
                self.session.hands.hold(side(button), Finger::Mouse, self.now)
            }
            (MouseEventKind::Down(_), Mode::Sandbox) => {
                if let Some(place) = self.view.place_at(Position::new(event.column, event.row)) {
                    self.sandbox(sandbox::Control::Throw(place));
                }
            }
            _ => {}
        }
    }
}
