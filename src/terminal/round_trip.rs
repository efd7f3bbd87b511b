//! A steady figure for a link's round trip. One that wandered would be jitter in a player's aim.

use std::collections::VecDeque;
use std::time::Duration;

/// The figure is the median of this many answers, which is two or three seconds of play.
const SAMPLES: usize = 15;

/// It stands until the median has moved by more than this.
const TOLERANCE: Duration = Duration::from_millis(4);

#[derive(Debug, Default)]
pub struct RoundTrip {
    samples: VecDeque<Duration>,
    figure: Option<Duration>,
}

impl RoundTrip {
    pub fn add(&mut self, sample: Duration) {
        if self.samples.len() == SAMPLES {
            self.samples.pop_front();
        }
        self.samples.push_back(sample);
        let mut sorted = Vec::from_iter(self.samples.iter().copied());
        let median = *sorted.select_nth_unstable((self.samples.len() - 1) / 2).1;
        let is_settled = self.samples.len() == SAMPLES
            && self.figure.is_some_and(|figure| figure.abs_diff(median) <= TOLERANCE);
        if !is_settled {
            self.figure = Some(median);
        }
    }

    pub fn get(&self) -> Option<Duration> {
        self.figure
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn jitter_and_a_late_answer_leave_it_alone_and_a_lasting_change_moves_it() {
        let mut round_trip = RoundTrip::default();
        let mut after = |samples: &[u64]| {
            samples.iter().for_each(|&it| round_trip.add(Duration::from_millis(it)));
            round_trip.get().unwrap().as_millis()
        };
        assert_eq!(after(&[900, 100]), 100);
        assert_eq!(after(&[100; 15]), 100);
        assert_eq!(after(&[97, 104, 2_000, 103, 96, 104, 450, 103, 102, 104]), 100);
        assert_eq!(after(&[160; 8]), 160);
    }
}
