//! The time that a tick takes.

use carom::bench::Aabb;
use glam::DVec2;

use crate::engine::{ENGINES, Engine, Maker};
use crate::scene::{PLAYFIELD, Scene};
use crate::{microseconds, percentile};

/// Ten seconds: the balls fly, bounce, and end in a pile.
const TICKS: u32 = 600;

/// Each figure is the median of this many rounds.
const ROUNDS: usize = 5;

/// Both flippers fire once a second.
fn play(engine: &mut dyn Engine, ticks: u32) {
    (0..ticks).for_each(|tick| engine.step((30..39).contains(&(tick % 60))));
}

/// Microseconds a tick, over all the scenes. Setting up is not timed.
fn time(make: Maker, scenes: &[Scene], ticks: u32) -> f64 {
    let each = |scene| {
        let mut engine = make(scene);
        microseconds(|| play(&mut *engine, ticks))
    };
    scenes.iter().map(each).sum::<f64>() / scenes.len() as f64 / f64::from(ticks)
}

/// Times the cases in turn, round after round, so that a change in the machine's pace hits all.
fn medians<const N: usize>(cases: [(Maker, &[Scene]); N], ticks: u32) -> [f64; N] {
    let rounds: Vec<[f64; N]> =
        (0..ROUNDS).map(|_| cases.map(|(make, scenes)| time(make, scenes, ticks))).collect();
    std::array::from_fn(|case| percentile(rounds.iter().map(|round| round[case]).collect(), 0.5))
}

fn classics(balls: usize, seeds: u64, pieces: u32) -> Vec<Scene> {
    let classic = Scene::classic().cut(pieces);
    (0..seeds).map(|seed| classic.clone().scatter(balls, PLAYFIELD, 350.0, seed)).collect()
}

pub fn against_rapier() {
    println!("| balls | carom, µs | stock, µs | tuned, µs | stock / carom |");
    for (balls, seeds) in [(1, 40), (6, 20), (100, 4)] {
        let scenes = classics(balls, seeds, 1);
        let [ours, stock, tuned] = medians(ENGINES.map(|engine| (engine.1, &scenes[..])), TICKS);
        println!("| {balls} | {ours:.2} | {stock:.1} | {tuned:.1} | {:.1} |", stock / ours);
    }
}

pub fn scaling() {
    let carom = ENGINES[0].1;
    for (few, many) in [(1, 10), (10, 100)] {
        let scenes = [few, many].map(|pieces| classics(6, 40, pieces));
        let [before, after] = medians([(carom, &scenes[0]), (carom, &scenes[1])], TICKS);
        let shapes = [0, 1].map(|case| scenes[case][0].colliders.len());
        println!(
            "{} to {} shapes: {before:.2} to {after:.2} µs, {:.2} times",
            shapes[0],
            shapes[1],
            after / before
        );
    }
    for (few, many) in [(10, 100), (100, 1_000)] {
        let scenes = [few, many].map(|balls: usize| {
            let side = 60.0 * (balls as f64).sqrt();
            let area = Aabb::spanning(DVec2::ZERO, DVec2::splat(side));
            (0..4_000 / balls as u64)
                .map(|seed| Scene::square(side).scatter(balls, area, 350.0, seed))
                .collect::<Vec<_>>()
        });
        let [before, after] = medians([(carom, &scenes[0]), (carom, &scenes[1])], 120);
        println!(
            "{few} to {many} balls at equal density: {before:.2} to {after:.2} µs, {:.1} times",
            after / before
        );
    }
    for balls in [1, 6, 100] {
        let mut world = classics(balls, 1, 1)[0].world();
        play(&mut world, TICKS);
        let count = allocation_counter::measure(|| play(&mut world, 10 * TICKS)).count_total;
        println!("{balls} balls: {count} allocations in {} steady ticks", 10 * TICKS);
    }
}
