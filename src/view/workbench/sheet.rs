//! One frame of the workbench.

use super::drawing::Drawing;
use super::key_bar::KeyBar;
use super::panel::Panel;
use super::source::Source;
use super::trial::TrialView;
use super::viewport::Regions;
use crate::view::frame::Look;
use crate::view::pen::{BACKGROUND, Pen};
use crate::view::playfield::Playfield;

#[derive(Debug)]
pub struct Sheet {
    pub subject: Subject,
    pub panel: Panel,
    pub keys: KeyBar,
}

/// What stands beside the panel.
#[derive(Debug)]
pub enum Subject {
    Drawing(Box<Drawing>),
    Trial(Box<TrialView>),
    Source(Source),
}

impl Sheet {
    pub fn draw(&self, pen: &mut Pen<'_>, look: Look, playfield: &mut Playfield) {
        let regions = Regions::of(pen.area().as_size());
        pen.fill(pen.area(), BACKGROUND);
        match &self.subject {
            Subject::Drawing(drawing) => drawing.draw(pen, look),
            Subject::Trial(trial) => trial.draw(pen, look, playfield),
            Subject::Source(source) => source.draw(pen, regions.page),
        }
        self.panel.draw(pen, regions.panel);
        self.keys.draw(pen, regions.keys);
    }
}
