//! `carom arcade` with a running server, and a folder of tables that changes under it.

use std::fs;

use rustix::process::Signal;

use super::server::{Server, assert_refused, home_with_keys, operate};
use crate::pty::{Kind, Terminal};
use crate::terminal::BRIEF;

/// Someone who has finished a game and put this name to it.
fn after_a_game(server: &Server, key: &str, name: &str) -> Terminal {
    let mut player = server.visit(key, &["play", "brief"], Kind::Unattended);
    player.choose("Put your name to it").sees("Choose a short name").send(&format!("{name}\r"));
    player.sees(&format!(". {name}"));
    player
}

#[test]
fn status_shows_the_players_and_fails_once_the_server_is_gone() {
    let Some(mut server) = Server::start(&[]) else { return };
    assert_eq!(server.status()["players"], 0);
    let mut player = server.visit("ann", &["play", "sandbox"], Kind::Xterm);
    player.until(|terminal| terminal.count("\x1b[6n") > 10);
    let status = server.status();
    let visitor = &status["visitors"][0];
    assert!(
        status["players"] == 1
            && visitor["table"] == "Sandbox"
            && visitor["address"] == "127.0.0.1"
            && visitor["round_trip_ms"].is_u64()
            && status["load"]["processor_percent"].is_u64(),
        "{status}"
    );
    assert!(server.operator(&["arcade", "status"]).contains("1 of 256, 1 in a game"));
    server.signal(Signal::KILL);
    server.process.wait().unwrap();
    let output = operate(server.home.path(), &["arcade", "status", "--json"]);
    assert_refused(&output, "no server is running");
    assert!(output.status.code() == Some(1) && output.stdout.is_empty());
    assert_eq!(server.start_again(&[]).status()["players"], 0);
}

#[test]
fn a_kick_ends_a_visit_and_a_guests_ban_keeps_their_address_out_for_its_time() {
    let Some(server) = Server::start(&[]) else { return };
    let (mut ann, mut guest) =
        (after_a_game(&server, "ann", "Ann"), after_a_game(&server, "", "Cy"));
    assert_refused(&operate(server.home.path(), &["arcade", "kick", "Di"]), "nobody here");
    server.operator(&["arcade", "kick", "ann"]);
    assert!(ann.sees("kicked you out").exit_code() == 1 && ann.is_restored());
    assert!(server.ask("ann", &[], &["scores"]).status.success());

    assert!(server.operator(&["arcade", "ban", "cy", "--for=2h"]).contains("127.0.0.1/32 until"));
    assert!(guest.sees("this address is banned").exit_code() == 1 && guest.is_restored());
    assert_refused(&server.ask("bob", &[], &["scores"]), "banned from the arcade until");
    server.operator(&["arcade", "ban", "127.0.0.1", "--for=1s"]);
    guest.until(|_| server.scores().contains("Cy (guest)"));
}

#[test]
fn the_message_of_the_day_reaches_those_who_are_here_and_stays_in_the_lobby() {
    let Some(server) = Server::start(&[]) else { return };
    let mut first = after_a_game(&server, "", "Cy");
    server.operator(&["arcade", "motd", "Finals at 8; '%s' <b>"]);
    first.sees("Finals at 8; '%s' <b>");
    let mut ann = server.in_lobby("ann");
    ann.sees("Finals at 8").sees("Brief: Cy (guest) 250");
    server.operator(&["arcade", "motd", "--clear"]);
    ann.until(|terminal| !terminal.screen().contains("Finals"));
}

#[test]
fn tables_are_reloaded_but_a_game_keeps_its_own_and_a_broken_file_is_only_logged() {
    let Some(home) = home_with_keys() else { return };
    fs::write(home.path().join("tables/bad.toml"), "name = ").unwrap();
    let server = Server::start_in(home, "", &[]);
    assert!(server.log().contains("bad.toml:1"), "{}", server.log());
    let mut first = server.visit("", &["play", "long"], Kind::Silent);
    first.sees("of 99");
    fs::write(server.path("tables/long.TOML"), BRIEF.replace("balls = 1", "balls = 77")).unwrap();
    fs::write(server.path("tables/brief.toml"), "size = 3").unwrap();
    first.until(|_| server.log().contains("brief.toml") && server.log().contains("reloaded"));
    first.until(|_| {
        server.visit("", &["play", "long"], Kind::Silent).sees("Ball ").screen().contains("of 77")
    });
    server.visit("", &["play", "brief"], Kind::Silent).sees("Game over");
    first.sees("of 99");
}

#[test]
fn a_replay_is_printed_and_outlasts_a_backup_that_is_made_in_play_and_its_restore() {
    let Some(mut server) = Server::start(&[]) else { return };
    let _ann = after_a_game(&server, "ann", "Ann");
    let mut busy = server.visit("bob", &["play", "long"], Kind::Silent);
    busy.sees("Ball 2");
    server.operator(&["arcade", "backup", "copies/one"]);
    let refusal =
        |words: &[&str], cause| assert_refused(&operate(server.home.path(), words), cause);
    refusal(&["arcade", "backup", "copies/one"], "exists already");
    refusal(&["arcade", "restore", "copies/one"], "stop it first");
    let scores: serde_json::Value =
        serde_json::from_str(&server.operator(&["arcade", "scores", "--json"])).unwrap();
    let (id, key) =
        (scores[0]["replay"].as_str().unwrap(), server.greeting.lines().nth(1).unwrap().to_owned());
    assert!(scores[0]["name"] == "Ann" && scores[0]["score"] == 250, "{scores}");
    assert!(server.ask("", &[], &["replay"]).stdout.starts_with(id.as_bytes()));
    assert_refused(&server.ask("", &["-tt"], &["replay", id]), "not text");
    assert_refused(&server.ask("", &[], &["replay", "12ab"]), "no replay has that id");

    server.operator(&["arcade", "remove-score", "brief", "1"]);
    server.stop();
    fs::remove_dir_all(server.path("arcade-replays")).unwrap();
    fs::remove_file(server.path("host_key")).unwrap();
    assert_refused(&operate(server.home.path(), &["arcade", "restore", "tables"]), "not a backup");
    assert!(server.operator(&["arcade", "restore", "copies/one"]).contains("replaced-"));
    let server = server.start_again(&[]);
    assert!(server.greeting.contains(&key) && server.scores().contains("Ann"));
    fs::write(server.path("game.carom"), server.ask("", &[], &["replay", id]).stdout).unwrap();
    assert!(server.operator(&["replay", "game.carom", "--verify"]).contains("250"));
}

#[test]
fn the_days_challenge_has_a_leaderboard() {
    let Some(server) = Server::start(&[]) else { return };
    let mut ann = server.visit("ann", &["daily"], Kind::Silent);
    ann.sees("▶ ").send("\r").sees("Speed");
    ann.until(|terminal| {
        (0..30).for_each(|_| _ = terminal.read(std::time::Duration::from_millis(20)));
        server.in_lobby("").screen().contains("000 ")
            || terminal.send(" ").screen().contains("BALL")
    });
    assert_eq!(ann.send("\x03").exit_code(), 0);
    assert!(server.scores().contains("aily"), "{}", server.scores());
    server.in_lobby("bob").sees("Daily: anonymous");
}
