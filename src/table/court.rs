//! The lines of a squash court. Its units are centimetres, which is what sizes the players.

use glam::DVec2;

use crate::document::{Section, Within};
use crate::physics::Aabb;

/// The smallest and the largest court that the players' shots are made for.
const SMALLEST: DVec2 = DVec2::new(600.0, 400.0);
const LARGEST: DVec2 = DVec2::new(2000.0, 1200.0);

/// Seen from the side, with the front wall on the left. Heights are measured up from the floor
/// and depths from the front wall.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Court {
    pub bounds: Aabb,
    pub tin: f64,
    pub service_line: f64,
    pub out_line: f64,
    pub back_out_line: f64,
    pub short_line: f64,
    /// A person's top speed, in units/s.
    pub run_speed: f64,
    /// How far the racket reaches to each side, and how high.
    pub reach: DVec2,
}

impl Court {
    pub fn length(&self) -> f64 {
        self.bounds.max.x - self.bounds.min.x
    }

    pub fn ceiling(&self) -> f64 {
        self.bounds.max.y - self.bounds.min.y
    }

    /// The place on the table at a depth and a height.
    pub fn place(&self, depth: f64, height: f64) -> DVec2 {
        DVec2::new(self.bounds.min.x + depth, self.bounds.max.y - height)
    }

    pub fn depth(&self, place: DVec2) -> f64 {
        place.x - self.bounds.min.x
    }

    pub fn height(&self, place: DVec2) -> f64 {
        self.bounds.max.y - place.y
    }

    /// A line that the file does not name is where the rules of squash put it.
    pub(super) fn read(keys: &mut Section<'_>) -> Self {
        let [corner, opposite] = keys.points("corners");
        let bounds = Aabb::spanning(corner, opposite);
        let size = bounds.max - bounds.min;
        if size.cmplt(SMALLEST).any() || size.cmpgt(LARGEST).any() {
            keys.reject(
                "corners",
                format!("must span from {SMALLEST} to {LARGEST} cm, not {size}"),
            );
        }
        let mut line = |key, usual: f64, low: f64, high: f64| {
            let value = keys.number(key, Within::NOT_NEGATIVE).unwrap_or(usual);
            if !(low..=high).contains(&value) {
                keys.reject(key, format!("must be from {low} to {high} here, not {value}"));
            }
            value
        };
        let tin = line("tin", 48.0, 0.0, size.y);
        let service_line = line("service_line", 178.0, tin, size.y);
        Self {
            bounds,
            tin,
            service_line,
            out_line: line("out_line", 457.0, service_line, size.y),
            back_out_line: line("back_out_line", 213.0, 0.0, size.y),
            short_line: line("short_line", 549.0, size.x / 4.0, size.x * 3.0 / 4.0),
            run_speed: line("run_speed", 185.0, 10.0, 2000.0),
            reach: keys.pair("reach", Within(20.0, 300.0)).unwrap_or(DVec2::new(60.0, 165.0)),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::table::Table;

    const FILE: &str = include_str!("../../tables/squash.toml");

    #[test]
    fn lines_that_are_left_out_are_those_of_the_built_in_court() {
        let keys = ["tin", "service_line", "out_line", "back_out", "short_line", "reach"];
        let is_kept = |line: &&str| !keys.iter().any(|key| line.starts_with(key));
        let bare = FILE.lines().filter(is_kept).collect::<Vec<_>>().join("\n");
        assert_eq!(crate::testing::table(&bare).court, crate::testing::table(FILE).court);
    }

    #[test]
    fn a_court_that_cannot_be_played_on_is_refused_with_the_cause() {
        let cases = [
            ("mode = \"squash\"", "", "`mode` must be \"squash\""),
            ("tin = 48", "tin = 200", "`service_line` must be from 200"),
            ("tin = 48", "tim = 48", "tin"),
            ("corners = [[24, 2]", "corners = [[900, 2]", "`corners` must span"),
            ("short_line = 549", "short_line = 990", "`short_line` must be from"),
            ("size = [1023", "size = [900", "not within the table"),
            ("[[24, 566], [999, 566]]", "[[24, 580], [999, 580]]", "[[wall]] as its floor"),
            ("gravity = ", "gravity = -", "`gravity`"),
            ("gravity = 400", "gravity = 1e-300", "at least 1 cm/s²"),
            ("radius = 10", "radius = 40", "at most 30"),
        ];
        for (from, to, cause) in cases {
            let error = Table::parse("court.toml", FILE.replace(from, to).as_bytes()).unwrap_err();
            assert!(error.report().contains(cause), "{}", error.report());
        }
    }
}
