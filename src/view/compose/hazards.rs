//! What a rival's hazards look like.

use std::sync::Arc;

use super::parts;
use crate::game::pinball::{Hazard, PinballScene};
use crate::game::stage::StageScene;
use crate::view::color::{BLACK, Color};
use crate::view::light::{Lighting, Mood};
use crate::view::picture::{Art, Figure, Picture};

const FORCE_COLOR: Color = [255, 135, 255];

/// The whole table takes this hue under a force, whose dots alone are lost in its paint.
const FORCE_MOOD: Color = [175, 0, 255];

/// A table with nothing on it that can be seen.
pub fn unlit(art: &Art) -> Art {
    Art {
        revision: !art.revision,
        floor: BLACK,
        marks: Default::default(),
        lettering: Default::default(),
        paints: Default::default(),
        inside: Default::default(),
        ..art.clone()
    }
}

/// With the lights out, only the balls and the blades are left.
pub fn draw(stage: &StageScene, scene: &PinballScene, unlit: &Arc<Art>, picture: &mut Picture) {
    for &(hazard, force) in &scene.hazards {
        if let Some(force) = force {
            parts::force(stage, force, FORCE_COLOR, &mut picture.marks);
            picture.lighting.mood = Some(Mood::Drenched(FORCE_MOOD));
        }
        if hazard == Hazard::LightsOut {
            picture.marks.retain(|mark| matches!(mark.figure, Figure::Blade { .. }));
            picture.labels.clear();
            (picture.art, picture.lighting) = (Arc::clone(unlit), Lighting::default());
        }
    }
}
