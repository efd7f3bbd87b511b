//! Round numbers, and how a number is written into a file.

/// The least of 1, 2, 5, 10, 20 and so on, or of their fractions, that is at least `least`.
pub fn round_step(least: f64) -> f64 {
    let powers = std::iter::successors(Some(1e-9), |power| Some(power * 10.0)).take(20);
    let mut steps = powers.flat_map(|power| [power, 2.0 * power, 5.0 * power]).map(tidy);
    steps.find(|&step| step >= least).unwrap_or(least)
}

/// The nearest multiple of `step`.
pub fn snapped(number: f64, step: f64) -> f64 {
    tidy((number / step).round() * step)
}

/// Without the last digits, which are only what adding in binary leaves behind.
pub fn tidy(number: f64) -> f64 {
    // Adding zero turns -0 into 0.
    (number * 1e9).round() / 1e9 + 0.0
}

pub fn spell(number: f64) -> String {
    tidy(number).to_string()
}

/// How many digits follow the point, in a number that has no exponent.
pub fn decimals(spelling: &str) -> usize {
    let fraction = spelling.split_once('.').map_or("", |parts| parts.1);
    if fraction.contains(['e', 'E']) { 0 } else { fraction.replace('_', "").len() }
}

/// A number in the manner of the one that it replaces: `360.0` is followed by `370.0`, and `1_200`
/// by `1_300`.
pub fn respell(old: &str, number: f64) -> String {
    let (plain, wanted) = (spell(number), decimals(old).min(9));
    let mut new =
        if decimals(&plain) < wanted { format!("{:.wanted$}", tidy(number)) } else { plain };
    if old.contains('_') {
        let (first, end) = (usize::from(number < 0.0), new.find('.').unwrap_or(new.len()));
        (first + 1..end).rev().skip(2).step_by(3).for_each(|at| new.insert(at, '_'));
    }
    new
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_keeps_the_manner_of_the_one_that_it_replaces() {
        let cases = [
            ("360", 370.0, "370"),
            ("360.0", 370.0, "370.0"),
            ("0.19", 0.19 + 0.01, "0.20"),
            ("0.1", 0.1 + 0.2, "0.3"),
            ("1_200", -1_234_567.5, "-1_234_567.5"),
            ("1_000", 900.0, "900"),
            ("1.5e3", -0.0, "0"),
        ];
        for (old, number, new) in cases {
            assert_eq!(respell(old, number), new);
        }
    }

    #[test]
    fn steps_are_round_at_any_scale() {
        assert_eq!([0.0006, 0.9, 1.0, 3.0, 11.0].map(round_step), [0.001, 1.0, 1.0, 5.0, 20.0]);
    }
}
