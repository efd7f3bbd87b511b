//! How fast a replay is verified, and how long a seek in it takes.

use std::sync::Arc;

use carom::bench::pinball::{Format, Supply};
use carom::bench::{Header, Library, Options, Timeline};

use crate::{microseconds, percentile};

/// An hour.
const TICKS: u64 = 216_000;

/// The autopilot plays each game for an hour, and its log is then run with no autopilot.
pub fn run() {
    let library = Library::built_in().expect("the built-in tables load");
    println!("| table | times faster than play | seek, ms: median | slowest |");
    for table in ["nova", "squash"].map(|name| library.get(name).expect("it is built in")) {
        let options = Options { pinball: Format::solo(Supply::Unlimited), ..Options::demo() };
        let header = Header { table: Arc::clone(table), options, seed: 0 };
        let mut played = Timeline::new(header.clone());
        while played.game().ticks() < TICKS && !played.game().is_over() {
            played.step();
        }
        let (ticks, log) = (played.game().ticks(), played.history().expect("the log is whole"));
        let mut replay = Timeline::recorded(header, log, ticks);
        let run = microseconds(|| replay.seek(ticks));
        assert_eq!(replay.game().score(), played.game().score());
        let mut rng = fastrand::Rng::with_seed(1);
        let seeks: Vec<f64> =
            (0..200).map(|_| microseconds(|| replay.jump(rng.u64(..ticks))) / 1e3).collect();
        let [median, slowest] = [0.5, 1.0].map(|share| percentile(seeks.clone(), share));
        println!(
            "| {} | {:.0} | {median:.1} | {slowest:.1} |",
            table.name,
            ticks as f64 / 60.0 * 1e6 / run
        );
    }
}
