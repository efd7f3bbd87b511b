//! A squash court must have a wall on each side, so its walls go where its corners do.

use glam::DVec2;

use super::draft::Draft;
use super::handle::places;
use super::outline::{Block, outline};
use super::rewrite::Rewrite;

/// A text that has been made from `draft`, with each wall's points on any side of the court that
/// has moved brought along.
pub fn with_walls_following(draft: &Draft, text: String) -> String {
    let Some(old) = corners(&draft.blocks) else { return text };
    let blocks = outline(&text);
    let Some(new) = corners(&blocks).filter(|&new| new != old) else { return text };
    let mut rewrite = Rewrite::of(&text);
    for wall in blocks.iter().filter(|block| block.word == "wall") {
        for point in places(wall) {
            let follow = |to, side: usize| DVec2::select(point.at.cmpeq(old[side]), new[side], to);
            point.move_to(wall, (0..2).fold(point.at, follow), draft.unit(), &mut rewrite);
        }
    }
    rewrite.finish()
}

fn corners(blocks: &[Block]) -> Option<[DVec2; 2]> {
    let court = blocks.iter().find(|block| block.word == "court")?;
    let [first, second] = court.get("corners")?.items() else { return None };
    Some([first.point()?, second.point()?])
}
