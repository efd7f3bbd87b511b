//! Follows the ball over a table that is larger than its window.

use glam::IVec2;

/// The cell of the whole picture that is at the window's top left.
#[derive(Clone, Copy, Debug, Default)]
pub struct Camera(pub IVec2);

impl Camera {
    /// Moves as little as keeps the ball in the middle of the window. Every move redraws the whole
    /// table, so the less the better.
    pub fn follow(&mut self, ball: Option<IVec2>, window: IVec2, picture: IVec2) {
        if let Some(ball) = ball {
            // More is kept in sight below the ball than above, since that is where it is lost.
            let (lead, lag) = (window * IVec2::new(4, 3) / 12, window * IVec2::new(8, 6) / 12);
            self.0 = self.0.clamp(ball - lag, ball - lead);
        }
        self.0 = self.0.min(picture - window).max(IVec2::ZERO);
    }
}
