//! Where the words around a table go.

use ratatui::layout::Rect;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Panels {
    /// On each side of the table.
    Wings(Rect, Rect),
    Side(Rect),
    /// Rows above the table and below it.
    Strips(Rect, Rect),
}

impl Panels {
    pub fn areas(self) -> impl Iterator<Item = Rect> {
        let (first, second) = match self {
            Self::Wings(first, second) | Self::Strips(first, second) => (first, Some(second)),
            Self::Side(only) => (only, None),
        };
        std::iter::once(first).chain(second)
    }

    /// Whether any of them lies on top of `field`.
    pub fn cover(self, field: Rect) -> bool {
        self.areas().any(|area| area.intersects(field))
    }
}
