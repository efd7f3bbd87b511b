//! Turns one game's scenes and events into pictures.

use std::sync::Arc;

use super::effects::Effects;
use super::remarks::Remarks;
use super::{art, backbox, balls, parts, pinball, sandbox, scoreboard, squash};
use crate::game::{Event, ModeScene, Scene};
use crate::table::Table;
use crate::view::board::Board;
use crate::view::picture::{Art, Picture};

#[derive(Debug)]
pub struct Composer {
    art: Arc<Art>,
    effects: Effects,
}

impl Composer {
    pub fn new(table: &Table) -> Self {
        let mut art = art::draw(table);
        art.marks.extend(table.court.iter().flat_map(squash::markings));
        Self { art: Arc::new(art), effects: Effects::default() }
    }

    /// Takes an event, which may leave something on show for a while.
    pub fn note(&mut self, event: &Event) {
        self.effects.note(event);
    }

    pub fn picture(&self, Scene { mut stage, mode }: Scene, remarks: &Remarks) -> Picture {
        let effects = &self.effects;
        let board = match &mode {
            ModeScene::Pinball(scene) => {
                Board::Pinball(backbox::of(&stage, scene, effects, remarks))
            }
            ModeScene::Squash(scene) => Board::Squash(scoreboard::of(scene, remarks)),
            ModeScene::Sandbox(scene) => Board::Sandbox(sandbox::dials(&stage, scene)),
        };
        let mut picture = Picture {
            art: Arc::clone(&self.art),
            marks: Vec::with_capacity(32),
            labels: Vec::with_capacity(32),
            balls: balls::draw(&mut stage),
            tick: stage.tick,
            jolt: (0, 0),
            readout: stage.readout,
            board,
        };
        balls::draw_paths(&stage, &mut picture.marks);
        parts::draw(&stage, &mut picture.marks);
        match &mode {
            ModeScene::Pinball(scene) => {
                pinball::draw(&stage, scene, effects, remarks, &mut picture)
            }
            ModeScene::Squash(scene) => squash::draw(scene, effects, &mut picture),
            ModeScene::Sandbox(scene) => sandbox::draw(&stage, scene, &mut picture),
        }
        picture
    }
}
