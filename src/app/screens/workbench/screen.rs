//! Where the workbench's input goes: to a game that is being tried, to a line that is being typed,
//! to the text of a file that does not load, to the panel, or to the table.

use std::time::Duration;

use ratatui::layout::Position;

use super::help::Help;
use super::press::{Offer, Press};
use super::state::{List, Sequel, Workbench};
use super::trial::Trial;
use super::typing;
use crate::app::context::Context;
use crate::app::input::Event;
use crate::app::menu_screen::open;
use crate::app::screen::{Command, Layers, Role, Screen, Step};
use crate::game::SharedGame;
use crate::profile::{Button, Input, Key, Mouse};
use crate::view::fits;
use crate::view::workbench::{Regions, Tone, Typed};

impl Workbench {
    fn press(&mut self, press: Press, cx: &mut Context) -> Step {
        self.news = None;
        let key = match press {
            Press::Control(letter) => return self.press_with_control(letter, cx),
            Press::Key(key) => key,
        };
        if self.trial.as_mut().is_some_and(|trial| trial.press(key, cx)) {
            return Step::Stay;
        }
        match key {
            Key::Enter if self.typed.is_some() => self.finish(),
            Key::Escape if self.typed.is_some() => self.typed = None,
            _ if self.typed.is_some() => {}
            Key::Char('h') | Key::Function(1) => return Step::Send(Command::Help),
            Key::Char('q') => return self.ask_to_quit(cx),
            Key::Tab | Key::Escape if self.trial.is_some() => self.end_trial(),
            _ if self.trial.is_some() => {}
            _ if self.mistake().is_some() => self.press_in_text(key),
            Key::Tab => self.begin_trial(cx),
            _ if self.is_in_panel => self.press_in_panel(key, cx),
            _ => self.press_on_table(key, cx),
        }
        Step::Stay
    }

    fn press_with_control(&mut self, letter: char, cx: &mut Context) -> Step {
        match letter {
            's' => {
                self.finish();
                if self.typed.is_none() {
                    return self.save(Sequel::Nothing, cx);
                }
            }
            'c' => return self.ask_to_quit(cx),
            'z' if self.typed.take().is_some() => {}
            'z' | 'y' if self.trial.is_none() && self.typed.is_none() => {
                let file = &mut self.editor.file;
                let (step, verb) =
                    if letter == 'z' { (file.undo(), "undo") } else { (file.redo(), "redo") };
                let words = match (step, letter) {
                    (Some(step), 'z') => format!("Undid the {step}. Ctrl-Y redoes it."),
                    (Some(step), _) => format!("Redid the {step}."),
                    (None, _) => format!("There is nothing to {verb}."),
                };
                (self.drag, self.line) = (None, None);
                self.say(words, Tone::News);
            }
            _ => {}
        }
        Step::Stay
    }

    /// Ends whatever is being typed.
    fn finish(&mut self) {
        if self.mistake().is_some() { self.finish_line() } else { self.finish_typing() }
    }

    /// Takes a key that stands for its own character, and tells whether this is one.
    fn take_text(&mut self, event: &Event) -> bool {
        let Event::Key(stroke) = event else {
            return self.typed.as_mut().is_some_and(|typed| typing::take(typed, event));
        };
        let starts_number = stroke.typed.is_some_and(|c| c.is_ascii_digit() || c == '-');
        if self.typed.is_none() && starts_number && stroke.beat.is_down() && self.field().is_some()
        {
            self.typed = Some(Typed::default());
        }
        match (&mut self.typed, stroke.key) {
            (Some(typed), _) => typing::take(typed, event),
            (None, Key::Char(letter @ 'a'..='z')) if self.opened == Some(List::Palette) => {
                match stroke.beat.is_down() {
                    true => self.find_on_palette(letter) || letter != 'h',
                    false => true,
                }
            }
            _ => false,
        }
    }

    fn begin_trial(&mut self, cx: &mut Context) {
        let trial = |table| Trial::new(table, self.pointer, self.last_throw, cx);
        (self.trial, self.drag) = (self.editor.table().map(trial), None);
    }

    fn end_trial(&mut self) {
        self.last_throw = self.trial.take().map_or(self.last_throw, |trial| trial.last_throw);
    }

    fn take_mouse(&mut self, mouse: Mouse, cell: Position, cx: &mut Context) -> Step {
        let bar = Regions::of(cx.size).keys;
        if mouse == Mouse::Down(Button::Left) && bar.contains(cell) {
            let offers = self.offers(cx);
            let press = Offer::bar(&offers).key_at(bar, cell).and_then(|it| offers[it].press);
            // The pointer was left wherever the mouse crossed the table's edge.
            if press == Some(Press::Key(Key::Char('a'))) {
                self.pointer = self.viewport(cx).middle();
            }
            return press.map_or(Step::Stay, |press| self.press(press, cx));
        }
        self.news.take_if(|_| matches!(mouse, Mouse::Down(_)));
        match (&mut self.trial, self.editor.table(), mouse) {
            (Some(trial), ..) => trial.click(mouse, cell, cx),
            (None, Some(_), _) => self.click(mouse, cell, cx),
            (None, None, _) if self.typed.is_some() => {}
            (None, None, Mouse::WheelUp) => self.press_in_text(Key::Up),
            (None, None, Mouse::WheelDown) => self.press_in_text(Key::Down),
            (None, None, _) => {}
        }
        Step::Stay
    }
}

impl Screen for Workbench {
    fn intercept(&mut self, input: &Input, is_on_top: bool, cx: &mut Context) -> Option<Step> {
        if !matches!(input, Input::Motion(Some(_), ..)) {
            self.catch_up_with_mouse(cx);
        }
        Some(match *input {
            // Ctrl-Z undoes here, and so must never stop the program by surprise.
            Input::Suspend if !is_on_top => Step::Stay,
            _ if !is_on_top => return None,
            Input::Shortcut(letter) => self.press(Press::Control(letter), cx),
            Input::Suspend => self.press(Press::Control('z'), cx),
            Input::Interrupt => self.press(Press::Control('c'), cx),
            Input::Mouse(..) | Input::Motion(..) if !fits(cx.size) => Step::Stay,
            Input::Mouse(mouse, x, y) => self.take_mouse(mouse, Position::new(x, y), cx),
            Input::Motion(button, x, y) => {
                match &mut self.trial {
                    Some(trial) => trial.move_mouse(Position::new(x, y), cx),
                    None => self.move_mouse(button, Position::new(x, y), cx),
                }
                Step::Stay
            }
            _ => return None,
        })
    }

    fn handle(&mut self, event: &Event, cx: &mut Context) -> Step {
        let is_taken = match &mut self.trial {
            Some(trial) => trial.play(event, cx),
            None => self.take_text(event),
        };
        match *event {
            Event::Key(stroke) if !is_taken && let Some(press) = Press::of(stroke) => {
                self.press(press, cx)
            }
            _ => Step::Stay,
        }
    }

    fn update(&mut self, is_on_top: bool, cx: &mut Context) -> Step {
        let replies = std::mem::take(&mut cx.mailbox.replies);
        let mut steps: Vec<Step> = replies.into_iter().map(|reply| self.hear(reply, cx)).collect();
        steps.retain(|step| !matches!(step, Step::Stay));
        let table = self.editor.table();
        match table {
            None => (self.opened, self.is_in_panel) = (None, false),
            Some(_) if self.has_loaded => {}
            Some(table) => {
                (self.pointer, self.has_loaded) = ((table.size / 2.0).with_x(table.axis), true)
            }
        }
        self.analysis.follow(table, self.drag.is_some(), cx);
        if self.trial.as_ref().is_some_and(|trial| table.is_none_or(|table| !trial.is_of(table))) {
            self.end_trial();
            self.begin_trial(cx);
        }
        self.trial.iter_mut().for_each(|trial| trial.update(is_on_top && fits(cx.size), cx));
        if steps.is_empty() { Step::Stay } else { Step::Each(steps) }
    }

    fn draw(&mut self, layers: &mut Layers, cx: &Context) {
        self.catch_up_with_mouse(cx);
        layers.sheet = Some(self.sheet(cx));
    }

    fn obey(&mut self, command: &Command, cx: &mut Context) -> Option<Step> {
        Some(match *command {
            Command::Decide(decision) => self.decide(decision, cx),
            Command::AskTo(_) => self.ask_to_quit(cx),
            Command::Help => Step::Uncover.then(open(Help { is_playing: self.trial.is_some() })),
            Command::LookAway => {
                self.trial.iter_mut().for_each(|trial| trial.pause(cx));
                Step::Stay
            }
            _ => Step::Stay,
        })
    }

    fn deadline(&self, now: Duration) -> Option<Duration> {
        let tick = self.trial.as_ref().and_then(Trial::deadline);
        tick.into_iter().chain(self.analysis.deadline(self.editor.table(), now)).min()
    }

    fn game(&self) -> Option<(&SharedGame, Role)> {
        self.trial.as_ref().map(|trial| (trial.game(), Role::Player))
    }

    fn close(&mut self, cx: &mut Context) {
        self.rescue(cx);
    }
}
