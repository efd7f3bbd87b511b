//! Every value that the reference model computed, through `carom sim`.

use glam::DVec2;

use super::{printed, rows};

/// The ball's x, y, vx and vy after so many ticks.
fn simulate(table: &str, start: &[f64], ticks: f64) -> Vec<f64> {
    let ball = format!("--ball={},{},{},{}", start[0], start[1], start[2], start[3]);
    rows(&printed(&["sim", table, &ball, "--ticks", &ticks.to_string()])).pop().unwrap()[2..6]
        .to_vec()
}

fn assert_within(actual: &[f64], expected: &[f64], tolerance: f64) {
    assert!(
        actual.iter().zip(expected).all(|(a, b)| (a - b).abs() <= tolerance),
        "{actual:?} is not {expected:?}"
    );
}

/// The velocity after one tick among `element` alone, with no gravity.
fn rebound(element: &str, start: &[f64]) -> Vec<f64> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("contact.toml");
    let table = "name = \"Contact\"\nsize = [800, 600]\n[ball]\nradius = 8\nrestitution = 0.85\nstart = [10, 10]\n";
    std::fs::write(&path, format!("{table}{element}")).unwrap();
    simulate(path.to_str().unwrap(), start, 1.0)[2..].to_vec()
}

#[test]
fn free_flight_on_classic() {
    for row in rows(include_str!("../reference/pinball-flight.csv")) {
        assert_within(&simulate("classic", &row, row[4]), &row[5..], 1e-6);
    }
}

#[test]
fn a_bounce_off_a_wall() {
    for row in rows(include_str!("../reference/pinball-wall.csv")) {
        let wall = format!(
            "[[wall]]\npoints = [{:?}, {:?}]\nrestitution = {}",
            &row[0..2],
            &row[2..4],
            row[4]
        );
        assert_within(&rebound(&wall, &row[5..]), &row[9..], 1e-6);
    }
}

#[test]
fn a_bounce_off_a_bumper() {
    for row in rows(include_str!("../reference/pinball-bumper.csv")) {
        let bumper = format!(
            "[[bumper]]\ncenter = {:?}\nradius = {}\nboost = {}",
            &row[0..2],
            row[2],
            row[3]
        );
        assert_within(&rebound(&bumper, &row[4..]), &row[8..], 1e-6);
    }
}

/// The model splits gravity around an impact, so these agree only roughly.
#[test]
fn flight_and_bounces_in_the_sandbox() {
    let mut misses = Vec::new();
    for row in rows(include_str!("../reference/squash-flight.csv")) {
        let end = simulate("sandbox", &row, row[4]);
        let distance = |a: &[f64], b: &[f64]| DVec2::from_slice(a).distance(DVec2::from_slice(b));
        assert!(
            distance(&end, &row[6..]) <= 20.0 && distance(&end[2..], &row[8..]) <= 12.0,
            "{end:?} for {row:?}"
        );
        misses.push(distance(&end, &row[6..]));
    }
    misses.sort_by(f64::total_cmp);
    assert!(misses[misses.len() / 2] < 2.0);
}

#[test]
fn the_first_serves_are_the_models() {
    assert_within(&rows(&printed(&["sim", "classic"]))[0][2..], &[400.0, 100.0, 200.0, 100.0], 0.0);
    assert_within(
        &rows(&printed(&["sim", "sandbox"]))[0][2..],
        &[400.0, 300.0, 282.8427, -282.8427, 400.0],
        1e-4,
    );
}

#[test]
fn no_serve_dies_on_classics_floors() {
    // Exactly 0 is left out: that ball bounces on the very top of the middle bumper for ever.
    for vx in (-150..=150).step_by(20) {
        let ticks = rows(&printed(&[
            "sim",
            "classic",
            &format!("--ball=400,100,{vx},100"),
            "--ticks=3600",
            "--every=60",
        ]));
        assert!(ticks.last().unwrap()[0] < 3600.0, "vx {vx}");
    }
}
