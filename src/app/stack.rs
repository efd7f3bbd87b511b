//! The open screens, and what their steps do to them.

use std::time::Duration;

use super::context::Context;
use super::input::Event;
use super::screen::{Command, Layers, Role, Screen, Step};
use crate::game::SharedGame;
use crate::profile::Input;

/// The topmost is last.
#[derive(Debug, Default)]
pub struct Stack(Vec<Box<dyn Screen>>);

impl Stack {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The place of the lowest screen that is in sight.
    fn floor(&self) -> usize {
        self.0.iter().rposition(|screen| screen.game().is_some()).unwrap_or(0)
    }

    /// The game that is in sight.
    pub fn game(&self) -> Option<(&SharedGame, Role)> {
        self.0.iter().rev().find_map(|screen| screen.game())
    }

    pub fn has_menu_on_top(&self) -> bool {
        self.0.last().is_some_and(|screen| screen.game().is_none())
    }

    pub fn handle(&mut self, event: &Event, cx: &mut Context) {
        if let Some(step) = self.0.last_mut().map(|top| top.handle(event, cx)) {
            self.take(step, self.0.len() - 1, cx);
        }
    }

    /// Offers input to the lowest screen that is in sight, and tells whether that took it.
    pub fn intercept(&mut self, input: &Input, cx: &mut Context) -> bool {
        let (place, count) = (self.floor(), self.0.len());
        let step = self.0.get_mut(place).and_then(|it| it.intercept(input, place + 1 == count, cx));
        step.map(|step| self.take(step, place, cx)).is_some()
    }

    /// Goes from the top down, so that a game sees what the menu above it has just asked for. A
    /// change to the stack starts the round again.
    pub fn update(&mut self, cx: &mut Context) {
        let count = self.0.len();
        for place in (self.floor()..count).rev() {
            let step = self.0[place].update(place + 1 == count, cx);
            if !matches!(step, Step::Stay) {
                self.take(step, place, cx);
                return self.update(cx);
            }
        }
    }

    pub fn draw(&mut self, cx: &Context) -> Layers {
        let (mut layers, floor) = (Layers::default(), self.floor());
        self.0[floor..].iter_mut().for_each(|screen| screen.draw(&mut layers, cx));
        layers
    }

    pub fn deadline(&self, now: Duration) -> Option<Duration> {
        self.0[self.floor()..].iter().filter_map(|screen| screen.deadline(now)).min()
    }

    pub fn send(&mut self, command: &Command, cx: &mut Context) {
        let mut screens = self.0.iter_mut().enumerate().rev();
        let obeyed = screens.find_map(|(place, screen)| Some((screen.obey(command, cx)?, place)));
        if let Some((step, place)) = obeyed {
            self.take(step, place, cx);
        }
    }

    /// Takes a step for the screen at `place`.
    pub fn take(&mut self, step: Step, place: usize, cx: &mut Context) {
        match step {
            Step::Stay => {}
            Step::Open(screen) => self.0.push(screen),
            Step::Close => self.close_from(place, cx),
            Step::Uncover => self.close_from(place + 1, cx),
            Step::Send(command) => self.send(&command, cx),
            Step::Each(steps) => steps.into_iter().for_each(|step| self.take(step, place, cx)),
        }
    }

    fn close_from(&mut self, place: usize, cx: &mut Context) {
        self.0.drain(place..).rev().for_each(|mut screen| screen.close(cx));
    }
}
