//! Lines with rounded corners, as segments and true arcs.

use glam::DVec2;

use crate::physics::{Arc, Segment, Shape};

/// A point on a line, and the radius that rounds the corner there.
pub type Corner = (DVec2, f64);

/// The shapes along `corners`, `offset` to the left of someone who walks them on screen. An offset
/// needs every corner rounded by more than itself.
///
/// # Errors
/// The corner whose radius does not fit between its neighbours.
pub fn trace(corners: &[Corner], closed: bool, offset: f64) -> Result<Vec<Shape>, DVec2> {
    let count = corners.len();
    let edges = if closed { count } else { count.saturating_sub(1) };
    let edge = |index: usize| corners[(index + 1) % count].0 - corners[index].0;
    let bends: Vec<Option<Bend>> = (0..count)
        .map(|index| {
            let is_end = !closed && (index == 0 || index == edges);
            if is_end {
                return None;
            }
            Bend::new(corners[index], edge((index + count - 1) % count), edge(index))
        })
        .collect();
    let trim = |index: usize| bends[index % count].map_or(0.0, |bend| bend.trim);
    let mut shapes = Vec::new();
    for index in 0..edges {
        let (length, direction) = (edge(index).length(), edge(index).normalize_or_zero());
        let straight = length - trim(index) - trim(index + 1);
        if straight < -1e-9 * length {
            let worse = if trim(index) > trim(index + 1) { index } else { (index + 1) % count };
            return Err(corners[worse].0);
        }
        shapes.extend(bends[index].map(|bend| bend.arc(offset)));
        if straight > 1e-9 * length || length == 0.0 {
            let start = corners[index].0 - direction.perp() * offset;
            let ends =
                [trim(index), length - trim(index + 1)].map(|along| start + direction * along);
            let exact = offset == 0.0 && trim(index + 1) == 0.0;
            let end = if exact { corners[(index + 1) % count].0 } else { ends[1] };
            shapes.push(Shape::Segment(Segment::new(ends[0], end)));
        }
    }
    Ok(shapes)
}

/// The points along shapes that follow on from each other, beginning near `start`. Each arc is cut
/// into so many `pieces`.
pub fn points(shapes: &[Shape], start: DVec2, pieces: u32) -> Vec<DVec2> {
    let mut points: Vec<DVec2> = Vec::new();
    for shape in shapes {
        let mut run: Vec<DVec2> = match *shape {
            Shape::Segment(segment) => segment.ends().into(),
            Shape::Arc(arc) => {
                (0..=pieces).map(|piece| arc.point(f64::from(piece) / f64::from(pieces))).collect()
            }
            Shape::Circle(_) => continue,
        };
        // An arc always runs clockwise, whichever way the line turns.
        let last = points.pop().unwrap_or(start);
        if run[0].distance(last) > run[run.len() - 1].distance(last) {
            run.reverse();
        }
        points.extend(run);
    }
    points
}

#[derive(Clone, Copy)]
struct Bend {
    center: DVec2,
    radius: f64,
    /// The angle at which the arc starts, and how far it turns clockwise.
    from: f64,
    turn: f64,
    /// How much of each neighbouring edge the arc replaces.
    trim: f64,
}

impl Bend {
    fn new((point, radius): Corner, before: DVec2, after: DVec2) -> Option<Self> {
        let (before, after) = (before.try_normalize()?, after.try_normalize()?);
        let (sine, cosine) = (before.perp_dot(after), before.dot(after));
        (radius > 0.0 && sine.abs() > 1e-9).then(|| {
            let trim = radius * sine.abs() / (1.0 + cosine);
            let inward = before.perp() * sine.signum();
            let center = point - before * trim + inward * radius;
            Self {
                center,
                radius,
                from: (-inward).to_angle(),
                turn: DVec2::new(cosine, sine).to_angle(),
                trim,
            }
        })
    }

    fn arc(&self, offset: f64) -> Shape {
        let radius = self.radius + offset * self.turn.signum();
        Shape::Arc(Arc::new(self.center, radius, self.from, self.from + self.turn))
    }
}

/// Whether a ray from `place` crosses the closed `outline` an odd number of times.
pub fn encloses(outline: &[DVec2], place: DVec2) -> bool {
    let edges = outline.iter().zip(outline.iter().cycle().skip(1));
    let crossings = edges.filter(|&(a, b)| {
        (a.y > place.y) != (b.y > place.y)
            && place.x < a.x + (b.x - a.x) * (place.y - a.y) / (b.y - a.y)
    });
    crossings.count() % 2 == 1
}
