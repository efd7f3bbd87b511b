//! A table plays alike in any unit.

use toml::{Table as Keys, Value};

use crate::game::pinball::{Autopilot, Control, Format, Nudge, Pinball, Supply};
use crate::physics::Sixteenth;
use crate::testing::{released, table};

/// The keys whose numbers hold a length once: places, speeds and accelerations.
const LENGTHS: &str = "size axis gravity max_speed radius start velocity spread points round \
    center kick pivot length base_radius tip_radius inlane eject width exit_speed strength region \
    acceleration at arrow lamp lamp_row";

fn multiply(value: &mut Value, factor: f64) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| multiply(item, factor)),
        Value::Integer(number) => *value = Value::Float(*number as f64 * factor),
        Value::Float(number) => *number *= factor,
        _ => {}
    }
}

/// Rewrites a section, and those within it, for lengths that are `scale` times as great.
fn rescale(keys: &mut Keys, scale: f64) {
    for (key, value) in keys {
        match (key.as_str(), value) {
            ("counter", _) => {}
            ("plunger", plunger) => multiply(&mut plunger["speed"], scale),
            ("falloff", value) => multiply(value, scale.recip()),
            ("inertia", value) => multiply(value, scale * scale),
            (_, Value::Table(section)) => rescale(section, scale),
            (_, Value::Array(items)) if items.iter().any(Value::is_table) => {
                items.iter_mut().filter_map(Value::as_table_mut).for_each(|it| rescale(it, scale));
            }
            (key, value) if LENGTHS.split(' ').any(|it| it == key) => multiply(value, scale),
            _ => {}
        }
    }
}

/// The autopilot's play on a released table at `scale`, with a nudge now and then. Gives every
/// ball's place after each tick, in the table's usual units, and the score.
fn play(name: &str, scale: f64, ticks: u64) -> (Vec<[f64; 2]>, u64) {
    let mut keys = released(&format!("tables/{name}.toml")).parse::<Keys>().unwrap();
    rescale(&mut keys, scale);
    let table = table(&toml::to_string(&keys).unwrap());
    let mut game = Pinball::new(table, Format::solo(Supply::Unlimited), 1, &[]);
    let (mut autopilot, mut places) = (Autopilot::new(2, 0.03), Vec::new());
    for tick in 1..=ticks {
        autopilot.play(&mut game);
        if tick % 400 == 0 {
            game.control(Sixteenth::FIRST, Control::Nudge(Nudge::Up));
        }
        game.tick();
        let balls = game.stage().world.balls().iter();
        places.extend(balls.map(|ball| (ball.position / scale).to_array()));
    }
    (places, game.player().score)
}

const TABLES: [&str; 6] = ["nova", "circuit", "foundry", "keep", "reef", "classic"];

/// A power of two changes no rounding, so any difference would be a threshold's doing.
#[test]
fn proof_a_table_of_a_metre_plays_a_minute_to_the_last_bit() {
    for name in TABLES {
        let (usual, small) = (play(name, 1.0, 3_600), play(name, 1.0 / 1024.0, 3_600));
        assert!(usual.1 > 0 && usual == small, "{name}");
    }
}

/// In other units rounding differs, and pinball makes much of that, so only the start is compared.
#[test]
fn a_ball_takes_the_same_way_in_metres_inches_and_fine_units() {
    for name in TABLES {
        let usual = play(name, 1.0, 180).0;
        for scale in [0.001, 0.035, 0.09, 30.0] {
            let scaled = play(name, scale, 180).0;
            let gaps = usual.as_flattened().iter().zip(scaled.as_flattened());
            let gap = gaps.map(|(a, b)| (a - b).abs()).fold(0.0, f64::max);
            assert!(usual.len() == scaled.len() && gap < 0.5, "{name} at {scale}: {gap}");
        }
    }
}
