//! Tables at the format's limits: the time and memory to load each, and the time of its ticks.

use std::sync::Arc;

use carom::bench::Table;
use carom::bench::pinball::{Format, Pinball};

use crate::microseconds;

const TICKS: u32 = 300;

/// A closed box in which the ball bounces on a post called `post`.
const BOX: &str = "name = \"Limits\"\nsize = [1000, 1000]\n[physics]\ngravity = 300\n\
    [ball]\nradius = 8\nstart = [40, 40]\n\
    [[wall]]\npoints = [[0, 0], [1000, 0], [1000, 1000], [0, 1000]]\nclosed = true\n\
    [[post]]\nname = \"post\"\ncenter = [40, 70]\nradius = 9\n";

fn captives(count: u32) -> String {
    let start = |index| [300 + 25 * (index % 16), 300 + 25 * (index / 16)];
    (0..count).map(|index| format!("[[captive]]\nstart = {:?}\n", start(index))).collect()
}

fn crush(count: u32, strength: u32) -> String {
    let magnet = format!("[[magnet]]\ncenter = [500, 500]\nradius = 450\nstrength = {strength}\n");
    captives(count) + &magnet
}

fn rule(when: &[&str], actions: &[&str]) -> String {
    format!("[[rule]]\nwhen = {when:?}\ndo = {actions:?}\n")
}

fn cases() -> [(&'static str, String); 8] {
    let letters = "A".repeat(200);
    let row =
        format!("[[lamp]]\nname = \"a\"\npoints = [[0, 9], [99, 9]]\nletters = {letters:?}\n");
    let looping = rule(&["hit post", "complete a"], &["light a"]);
    let disc = "[[post]]\ncenter = [500, 500]\nradius = 500\nlayer = \"raised\"\n";
    let heap = format!("[[wall]]\npoints = [{}]\n", "[0, 900], [1000, 750], ".repeat(9_990));
    [
        (
            "A rule of 4,000 events and 2,000 actions",
            rule(&["hit post"; 4_000], &["score 1"; 2_000]),
        ),
        ("The same with 60,000 events", rule(&vec!["hit post"; 60_000], &["score 1"; 2_000])),
        ("Rules that loop over 9,000 letters", row.repeat(45) + &looping),
        ("256 captives, a magnet of 20,000", crush(256, 20_000)),
        ("64 captives, a magnet of 1,000,000", crush(64, 1_000_000)),
        ("256 captives, a magnet of 1,000,000", crush(256, 1_000_000)),
        ("9,990 discs as large as the table", disc.repeat(9_990)),
        ("256 captives on 19,979 walls in one place", captives(256) + &heap),
    ]
}

pub fn run() {
    println!("| table | load, ms | MB | mean tick, ms | slowest |");
    for (name, more) in cases() {
        let (text, mut table, mut load) = (BOX.to_owned() + &more, None, 0.0);
        let memory = allocation_counter::measure(|| {
            load = microseconds(|| table = Table::parse(name, text.as_bytes()).ok()) / 1e3;
        });
        let table = Arc::new(table.expect("the table is within the limits"));
        let mut game = Pinball::new(table, Format::default(), 0, &[]);
        let tick = |_| {
            game.take_events();
            microseconds(|| game.tick()) / 1e3
        };
        let times: Vec<f64> = (0..TICKS).map(tick).collect();
        let mean = times.iter().sum::<f64>() / f64::from(TICKS);
        let slowest = times.into_iter().fold(0.0, f64::max);
        let megabytes = memory.bytes_max as f64 / 1e6;
        println!("| {name} | {load:.0} | {megabytes:.0} | {mean:.2} | {slowest:.1} |");
    }
}
