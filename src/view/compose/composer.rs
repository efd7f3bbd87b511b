//! Turns one game's scenes and events into pictures.

use std::sync::Arc;

use super::effects::Effects;
use super::remarks::Remarks;
use super::spectacle::Spectacle;
use super::{art, backbox, balls, hazards, parts, pinball, sandbox, scoreboard, squash};
use crate::game::stage::Readout;
use crate::game::{Event, ModeScene, Scene};
use crate::table::Table;
use crate::view::board::Board;
use crate::view::light::Lighting;
use crate::view::picture::{Art, Picture};

#[derive(Debug)]
pub struct Composer {
    table: Arc<Table>,
    art: Arc<Art>,
    unlit: Arc<Art>,
    effects: Effects,
    spectacle: Spectacle,
}

impl Composer {
    pub fn new(table: &Arc<Table>) -> Self {
        let mut art = art::draw(table);
        art.marks.extend(super::plan::markings(table));
        let unlit = Arc::new(hazards::unlit(&art));
        Self {
            table: Arc::clone(table),
            art: Arc::new(art),
            unlit,
            effects: Effects::default(),
            spectacle: Spectacle::default(),
        }
    }

    /// Takes an event, which may leave something on show for a while.
    pub fn note(&mut self, event: &Event) {
        self.effects.note(event);
        self.spectacle.note(&self.table, event);
    }

    pub fn picture(&self, Scene { mut stage, mode }: Scene, remarks: &Remarks) -> Picture {
        let effects = &self.effects;
        let board = match &mode {
            ModeScene::Pinball(scene) => {
                Board::Pinball(backbox::of(&stage, scene, &self.spectacle, remarks))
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
            readout: Readout { decimals: self.table.decimals(), ..stage.readout },
            board,
            lighting: Lighting::default(),
            clip: None,
            banner: None,
        };
        balls::draw_paths(&stage, &mut picture.marks);
        parts::draw(&stage, &mut picture.marks);
        match &mode {
            ModeScene::Pinball(scene) => {
                pinball::draw(&stage, scene, effects, remarks, &mut picture);
                self.spectacle.draw(&self.table, scene, remarks.attracts, &mut picture);
                hazards::draw(&stage, scene, &self.unlit, &mut picture);
            }
            ModeScene::Squash(scene) => squash::draw(scene, effects, &mut picture),
            ModeScene::Sandbox(scene) => sandbox::draw(&stage, scene, &mut picture),
        }
        balls::light(&mut picture);
        picture
    }
}
