//! Benchmarks beside their peers. docs/performance.md has the commands and the figures.

mod accuracy;
mod aim;
mod database;
mod drag;
mod engine;
mod floor;
mod frames;
mod limits;
mod links;
mod load;
mod neighbours;
mod plain;
mod proxy;
mod rapier;
mod replays;
mod rewind;
mod scene;
mod server;
mod soak;
mod sound;
#[path = "../../game/sound_server.rs"]
mod sound_server;
mod speed;
mod terminal;
mod visitor;

use std::process::ExitCode;

use cpu_time::ThreadTime;

const BENCHMARKS: &[(&str, fn())] = &[
    ("speed", speed::against_rapier),
    ("scaling", speed::scaling),
    ("accuracy", accuracy::run),
    ("rewind", rewind::run),
    ("replays", replays::run),
    ("limits", limits::run),
    ("frames", frames::run),
    ("bytes", frames::bytes),
    ("terminal", terminal::run),
    ("drag", drag::run),
    ("sound", sound::run),
    ("dropouts", sound::dropouts),
    ("players", load::players),
    ("database", database::run),
    ("soak", soak::run),
    ("overload", load::overload),
    ("neighbours", neighbours::run),
    ("churn", links::churn),
    ("stalled", links::stalled),
    ("slow-link", links::slow_link),
    ("aim", aim::run),
];

fn main() -> ExitCode {
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    if let [word, bytes] = &wanted[..]
        && word == floor::COMMAND
    {
        floor::serve(bytes.parse().expect("a number of bytes"));
    }
    let names: Vec<&str> = BENCHMARKS.iter().map(|benchmark| benchmark.0).collect();
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
        eprintln!("unknown benchmark {unknown:?}; there are {names:?}");
        return ExitCode::FAILURE;
    }
    for (name, run) in BENCHMARKS {
        if wanted.is_empty() || wanted.iter().any(|each| each == name) {
            println!("\n{name}");
            run();
        }
    }
    ExitCode::SUCCESS
}

/// The microseconds of this thread's processor time that `work` takes.
fn microseconds(work: impl FnOnce()) -> f64 {
    let start = ThreadTime::now();
    work();
    start.elapsed().as_secs_f64() * 1e6
}

/// The value that this share of the others is below.
fn percentile(mut values: Vec<f64>, share: f64) -> f64 {
    values.sort_by(f64::total_cmp);
    values[((values.len() as f64 * share) as usize).min(values.len() - 1)]
}
