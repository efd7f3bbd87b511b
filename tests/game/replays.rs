//! `carom sim --record`, and what `carom replay` does with its file.

use serde_json::Value;
use tempfile::{TempDir, tempdir};

use super::{carom, printed};

fn record(table: &str) -> (TempDir, String) {
    let folder = tempdir().unwrap();
    let path = folder.path().join("game.carom").to_str().unwrap().to_owned();
    printed(&["sim", table, "--autopilot", "--ticks=600", "--every=600", "--record", &path]);
    (folder, path)
}

#[test]
fn a_simulation_is_recorded_and_verifies() {
    for (table, name) in [("nova", "Nova"), ("squash", "Squash"), ("sandbox", "Sandbox")] {
        let (_folder, path) = record(table);
        let report: Value =
            serde_json::from_str(&printed(&["replay", &path, "--verify", "--json"])).unwrap();
        assert_eq!((report["table"].as_str(), report["ticks"].as_u64()), (Some(name), Some(600)));
        assert!(report["score"].as_u64().is_some_and(|score| score > 0 || table != "nova"));
    }
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    let (_folder, path) = record("classic");
    let bytes = std::fs::read(&path).unwrap();
    std::fs::write(&path, &bytes[..bytes.len() / 2]).unwrap();
    for (path, cause) in [
        (&*path, "cut short"),
        ("Cargo.toml", "not a carom replay"),
        ("/nonexistent", "cannot be read"),
    ] {
        let output = carom(&["replay", path, "--verify"]);
        assert!(
            output.status.code() == Some(1)
                && String::from_utf8_lossy(&output.stderr).contains(cause),
            "{output:?}"
        );
    }
}

#[test]
fn a_cast_plays_the_game_to_its_end_and_asks_the_terminal_nothing() {
    let (folder, path) = record("nova");
    let out = folder.path().join("game.cast");
    printed(&["replay", &path, "--cast", out.to_str().unwrap()]);
    let lines: Vec<Value> = std::fs::read_to_string(out)
        .unwrap()
        .lines()
        .map(|it| serde_json::from_str(it).unwrap())
        .collect();
    assert_eq!((lines[0]["version"].as_u64(), lines[0]["width"].as_u64()), (Some(2), Some(80)));
    assert!(lines.len() > 250 && lines[1..].is_sorted_by_key(|line| line[0].as_f64()));
    let output: String = lines[1..].iter().map(|line| line[2].as_str().unwrap()).collect();
    let mut emulator = vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0);
    emulator.process(output.as_bytes());
    assert!(emulator.screen().contents().contains("0:10/0:10") && !output.contains("\x1b[6n"));
}

#[test]
fn with_no_games_there_are_no_replays_and_no_medals() {
    assert_eq!(printed(&["replay"]), "No replays yet.\n");
    let stats: Value = serde_json::from_str(&printed(&["stats", "--json"])).unwrap();
    assert!(stats["medals"].as_array().unwrap().iter().all(|medal| medal["won"] == false));
    assert!(printed(&["stats"]).starts_with("No games yet."));
}
