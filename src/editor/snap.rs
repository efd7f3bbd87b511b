//! Rounds the place that a point is dragged to.

use glam::DVec2;

use super::draft::Draft;
use super::handle::places;
use super::number::snapped;
use super::selection::Selection;
use crate::table::{Table, is_element};

/// Where a dragged point may come to rest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Snap {
    /// On multiples of this.
    Grid(f64),
    /// The same, unless another part's point or the axis is within this reach.
    Neighbours(f64, DVec2),
}

impl Snap {
    /// Where a point rests that is taken from one place to another. A coordinate that has not moved
    /// stays, even if it is off the grid.
    pub(super) fn place(
        self,
        draft: &Draft,
        table: &Table,
        own: Selection,
        from: DVec2,
        to: DVec2,
    ) -> DVec2 {
        let (step, reach) = match self {
            _ if from == to => return to,
            Self::Grid(step) => (step, DVec2::ZERO),
            Self::Neighbours(step, reach) => (step, reach),
        };
        let is_near = |other: &DVec2| (*other - to).abs().cmplt(reach).all();
        let twin = Selection { is_twin: true, ..own };
        let others = draft.blocks.iter().zip(0..).filter(|(block, index)| {
            *index != own.block && own.handle.is_some() && is_element(&block.word)
        });
        let points = others.flat_map(|(block, _)| {
            let points = places(block).into_iter().filter(|it| it.item.is_some()).map(|it| it.at);
            points.flat_map(|at| [Some(at), block.has_twin().then(|| twin.reflect(table, at))])
        });
        let nearest = |a: &DVec2, b: &DVec2| a.distance(to).total_cmp(&b.distance(to));
        points.flatten().filter(is_near).min_by(nearest).unwrap_or_else(|| {
            let mut on_grid = to.map(|part| snapped(part, step));
            if is_near(&to.with_x(table.axis)) {
                on_grid.x = table.axis;
            }
            DVec2::select(to.cmpeq(from), from, on_grid)
        })
    }
}
