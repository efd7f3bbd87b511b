//! Reads pairs of numbers, and lists of points.

use glam::DVec2;

use super::section::{Section, Value, Within};
use super::typing::number_slip;

impl Section<'_> {
    fn as_pair(&mut self, key: &str, value: &Value<'_>, within: Within) -> DVec2 {
        match items(value) {
            [x, y] => {
                return DVec2::new(self.as_number(key, x, within), self.as_number(key, y, within));
            }
            [] | [_] => self.mismatch(key, value, "two numbers, such as [40, 25]"),
            many => {
                let split = many.windows(2).find_map(|pair| as_one(&pair[0], &pair[1]));
                let cause = format!("`{key}` must be two numbers, not {}", many.len());
                let slip = split.and_then(|text| number_slip(&text)).map(|it| format!(": {it}"));
                self.reject_at(value.span(), cause + &slip.unwrap_or_default());
            }
        }
        DVec2::splat(within.0)
    }

    pub fn pair(&mut self, key: &'static str, within: Within) -> Option<DVec2> {
        self.get(key).map(|value| self.as_pair(key, value, within))
    }

    fn place(&self, point: DVec2) -> DVec2 {
        self.mirror.map_or(point, |axis| point.with_x(2.0 * axis - point.x))
    }

    pub fn point(&mut self, key: &'static str) -> Option<DVec2> {
        self.pair(key, Within::ANY).map(|point| self.place(point))
    }

    /// A direction, reflected if the section is.
    pub fn direct(&self, vector: DVec2) -> DVec2 {
        if self.mirror.is_some() { vector.with_x(-vector.x) } else { vector }
    }

    pub fn vector(&mut self, key: &'static str) -> Option<DVec2> {
        self.pair(key, Within::ANY).map(|vector| self.direct(vector))
    }

    /// At least two points. A third number in one is the radius that rounds that corner. `extent`
    /// is the largest coordinate that is likely.
    pub fn corners(&mut self, key: &'static str, extent: f64) -> Option<Vec<(DVec2, Option<f64>)>> {
        let value = self.get(key)?;
        let is_list = |item: &Value<'_>| item.get_ref().is_array();
        let points = items(value);
        if points.len() < 2 || !points.iter().all(is_list) {
            self.reject(key, "must be a list of points, such as [[0, 0], [40, 25]]");
            return None;
        }
        let is_spaced = points.iter().any(|it| matches!(items(it), [x, y] if !is_tight(x, y)));
        for point in points {
            if let Some(slip) = split_coordinate(items(point), is_spaced, extent) {
                let cause = format!(
                    "`{key}` has a point of three numbers, the third a corner's radius: {slip}; \
                     if a radius is meant, put a space after each comma"
                );
                self.reject_at(point.span(), cause);
                break;
            }
        }
        let corner = |item: &Value<'_>| {
            let (point, radius) = match items(item) {
                [x, y, radius] => {
                    let [x, y] = [x, y].map(|number| self.as_number(key, number, Within::ANY));
                    (DVec2::new(x, y), Some(self.as_number(key, radius, Within::NOT_NEGATIVE)))
                }
                _ => (self.as_pair(key, item, Within::ANY), None),
            };
            (self.place(point), radius)
        };
        Some(points.iter().map(corner).collect())
    }

    /// Exactly `N` points, each different from the one before.
    pub fn points<const N: usize>(&mut self, key: &'static str) -> [DVec2; N] {
        let corners = self.required(key, |keys, key| keys.corners(key, f64::INFINITY));
        if corners.len() != N || corners.iter().any(|corner| corner.1.is_some()) {
            self.reject(key, format!("must be {N} points of two numbers each"));
        } else if corners.windows(2).any(|pair| pair[0].0 == pair[1].0) {
            self.reject(key, "must be different points");
        }
        std::array::from_fn(|index| corners.get(index).map_or(DVec2::ZERO, |corner| corner.0))
    }
}

/// What a list holds. Any other value holds nothing.
fn items<'v, 'a>(value: &'v Value<'a>) -> &'v [Value<'a>] {
    value.get_ref().as_array().map_or(&[], |items| &items[..])
}

/// Whether there is nothing but a comma between two items.
fn is_tight(left: &Value<'_>, right: &Value<'_>) -> bool {
    left.span().end + 1 == right.span().start
}

/// The text of two whole numbers that may have been typed as one, such as `1,200` or `0,5`.
fn as_one(left: &Value<'_>, right: &Value<'_>) -> Option<String> {
    let [before, after] = [left, right].map(|item| item.get_ref().as_integer());
    let (before, after) = (before?.as_str(), after?.as_str());
    (is_tight(left, right) && !after.starts_with('-')).then(|| format!("{before},{after}"))
}

/// What is wrong with a point of three numbers, if it looks like two with a comma in one of them.
/// `is_spaced` tells whether the points beside it have a space after their commas.
fn split_coordinate(numbers: &[Value<'_>], is_spaced: bool, extent: f64) -> Option<String> {
    let [x, y, third] = numbers else { return None };
    let is_likely = |text: &String| {
        let (before, after) = text.trim_start_matches('-').split_once(',').unwrap_or_default();
        let fits = |number: String| number.parse().is_ok_and(|number: f64| number <= extent);
        let is_thousands =
            after.len() == 3 && (before.len() == 1 || fits([before, after].concat()));
        // A radius of one digit is rare, and so is one that is larger than the table.
        is_thousands || (after.len() == 1 && after != "0") || !fits(after.into())
    };
    let first = as_one(x, y).filter(|_| is_spaced);
    let second = as_one(y, third).filter(|_| is_spaced || !is_tight(x, y));
    number_slip(&[second, first].into_iter().flatten().find(is_likely)?)
}
