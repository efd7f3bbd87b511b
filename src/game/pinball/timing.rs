//! Finds the best moment for a flip whose timing will be a little off, in few tries.

/// The moments that could be tried, evenly spaced, and what those that have been are worth.
struct Samples(Vec<Option<f64>>);

impl Samples {
    /// What each moment is worth. One that has not been tried lies on the line between its
    /// neighbours that have.
    fn filled(&self) -> Vec<f64> {
        let mut worths = Vec::with_capacity(self.0.len());
        for (index, worth) in self.0.iter().enumerate().filter_map(|(at, it)| Some((at, (*it)?))) {
            let (before, steps) =
                (worths.last().copied().unwrap_or(worth), index + 1 - worths.len());
            worths
                .extend((1..=steps).map(|it| before + (worth - before) * it as f64 / steps as f64));
        }
        worths
    }
}

/// Of `count` moments, the one that is worth most on average when it is missed by a normal error of
/// `spread` places, and that average.
///
/// It first asks `worth` about every `stride`th moment. It then fills in those around
/// the best so far, until the best has been looked at closely.
pub fn best_moment(
    count: usize,
    stride: usize,
    spread: f64,
    mut worth: impl FnMut(usize) -> f64,
) -> Option<(usize, f64)> {
    let is_first_pass = |index: usize| index.is_multiple_of(stride) || index + 1 == count;
    let mut samples = Samples((0..count).map(|it| is_first_pass(it).then(|| worth(it))).collect());
    loop {
        let worths = samples.filled();
        let means = (0..count).map(|index| (index, smoothed(&worths, index, spread)));
        let (best, mean) = means.rev().max_by(|a, b| a.1.total_cmp(&b.1))?;
        let around = best.saturating_sub(stride - 1)..(best + stride).min(count);
        if samples.0[around.clone()].iter().all(Option::is_some) {
            return Some((best, mean));
        }
        for index in around {
            samples.0[index].get_or_insert_with(|| worth(index));
        }
    }
}

/// The mean worth around `index`, under a bell curve whose deviation is `spread` places.
fn smoothed(worths: &[f64], index: usize, spread: f64) -> f64 {
    let width = (2.7 * spread).max(1.3);
    let (mut sum, mut weights) = (0.0, 0.0);
    for offset in -(width as isize)..=width as isize {
        // The biweight kernel: close to a normal curve, and needs no exponential.
        let taper = 1.0 - (offset as f64 / width) * (offset as f64 / width);
        sum += taper * taper * worths[index.saturating_add_signed(offset).min(worths.len() - 1)];
        weights += taper * taper;
    }
    sum / weights
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_the_middle_of_a_wide_window_and_passes_over_a_richer_narrow_one() {
        let mut tries = 0;
        let best = best_moment(60, 3, 2.0, |index| {
            tries += 1;
            match index {
                12 => 20.0,
                38..=42 => 10.0,
                _ => 0.0,
            }
        });
        assert_eq!(best.map(|best| best.0), Some(40));
        assert!(tries < 35, "{tries}");
    }
}
