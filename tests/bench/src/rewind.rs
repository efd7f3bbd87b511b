//! The cost of going back for a late control.

use std::sync::Arc;

use carom::bench::pinball::{self, Format, Plunge, Supply};
use carom::bench::{Control, Header, Library, Moment, Options, Side, Timeline};

use crate::{microseconds, percentile};

/// How far back each control is booked, in ticks: a quarter of a second.
const DEPTH: u64 = 15;

/// Ten minutes.
const TICKS: u64 = 36_000;

/// Plays Nova with a flip or a plunge about nine times a second, each of them late.
pub fn run() {
    let table = Arc::clone(Library::built_in().expect("the built-in tables load").flagship());
    let options = Options { pinball: Format::solo(Supply::Unlimited), ..Options::default() };
    let mut timeline = Timeline::new(Header { table, options, seed: 0 });
    let (mut rng, mut rewinds) = (fastrand::Rng::with_seed(1), Vec::new());
    for tick in DEPTH..TICKS {
        timeline.advance(tick, tick - DEPTH);
        let control = match rng.u32(0..90) {
            0 => pinball::Control::Plunger(Plunge::Pull),
            1 => pinball::Control::Plunger(Plunge::Release),
            key @ 2..14 => {
                pinball::Control::Flipper { side: Side::BOTH[key as usize % 2], down: key < 6 }
            }
            _ => continue,
        };
        rewinds.push(microseconds(|| {
            timeline.submit(Moment::at_tick(tick - DEPTH), Control::Pinball(control));
            timeline.advance(tick, tick - DEPTH);
        }));
    }
    let [median, slow] = [0.5, 0.99].map(|share| percentile(rewinds.clone(), share));
    println!(
        "{} rewinds of {DEPTH} ticks: median {median:.0} µs, 99th percentile {slow:.0} µs",
        rewinds.len()
    );
}
