//! Takes events, and says what each key does in a game.

use std::time::Duration;

use crossterm::event::{Event, KeyEvent, KeyEventKind, MouseEvent, MouseEventKind};
use glam::DVec2;
use ratatui::layout::Size;

use super::hands::Finger;
use super::keyboard::{Edge, Stroke};
use super::menu::{Exit, Screen};
use super::navigation::QUIET;
use super::options::Dial;
use super::repeat::{Beat, STREAM_GAP};
use super::session::Role;
use super::{App, Request};
use crate::game::Control;
use crate::game::pinball::{self, Nudge, Plunge};
use crate::game::sandbox;
use crate::profile::{Action, Context, Key};
use crate::table::{Mode, Side};

impl App {
    /// Takes an event that arrived at `now`.
    pub fn handle(&mut self, event: &Event, now: Duration) {
        self.advance(now);
        self.furniture = None;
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
        self.show_selection();
        self.settle();
    }

    pub(super) fn is_playing(&self) -> bool {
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
        if is_play_key && self.is_deaf() {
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
            _ => self.move_in_menu(key, beat),
        };
        match beat {
            _ if taken => {}
            Beat::Fresh => self.press_once(key),
            Beat::Doubtful => self.doubtful = Some((key, self.now + STREAM_GAP)),
            Beat::Repeat => {}
        }
    }

    /// Whether a screen that came up in the heat of play is still to ignore this play key or click.
    pub(super) fn is_deaf(&mut self) -> bool {
        let is_deaf = self.now < self.deaf_until && !self.menus.is_empty();
        if is_deaf {
            self.deaf_until = self.now + QUIET;
        }
        is_deaf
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

    pub(super) fn sandbox(&mut self, control: sandbox::Control) {
        self.session.control(Control::Sandbox(control), self.now);
    }

    fn nudge(&mut self, nudge: Nudge) {
        self.session.control(Control::Pinball(pinball::Control::Nudge(nudge)), self.now);
    }

    /// Keys that act once however long they are held.
    pub(super) fn press_once(&mut self, key: Key) {
        match self.screen() {
            Some(screen) => self.command_menu(screen, key, self.action(key)),
            None => self.command_game(key, self.action(key)),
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
                self.session.predicts ^= true;
                self.session.is_ranked = false;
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
}
