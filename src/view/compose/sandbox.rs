//! What the sandbox looks like.

use crate::game::sandbox::SandboxScene;
use crate::game::stage::StageScene;
use crate::view::board::Dials;
use crate::view::color::Color;
use crate::view::picture::{Label, LabelStyle, Picture};

/// For every ball but the first, which keeps the table's colour.
const COLORS: [Color; 5] =
    [[95, 215, 255], [255, 135, 175], [175, 255, 95], [215, 175, 255], [255, 255, 135]];

pub fn draw(stage: &StageScene, scene: &SandboxScene, picture: &mut Picture) {
    for (view, ball) in picture.balls.iter_mut().zip(&stage.balls).skip(1) {
        view.color = COLORS[ball.id.0 as usize % COLORS.len()];
    }
    let accent = stage.table.colors.accent;
    picture.labels.extend(scene.aim.map(|at| Label::new(at, "+", accent, LabelStyle::Lit)));
}

pub fn dials(stage: &StageScene, scene: &SandboxScene) -> Dials {
    let SandboxScene { gravity, bounce, wind, magnet, is_frozen: frozen, .. } = *scene;
    let spin = match scene.spin {
        0.0 => "off",
        ..0.0 => "anticlockwise",
        _ => "clockwise",
    };
    let gravity = format!("{gravity:.*}", stage.table.decimals());
    Dials { balls: stage.balls.len(), spin, gravity, bounce, wind, magnet, frozen }
}
