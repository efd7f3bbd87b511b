//! A server loses nothing, whoever else uses its database, and says only what is true about it.

use rusqlite::Connection;
use rustix::process::Signal;

use super::server::{SQUASH, Server};
use crate::pty::Kind;

/// Another program in the middle of a transaction on the arcade's database.
fn hold(server: &Server, statements: &str) -> Connection {
    let other = Connection::open(server.path("arcade.db")).unwrap();
    other.execute_batch(statements).unwrap();
    other
}

fn stored_settings(server: &Server) -> String {
    let database = Connection::open(server.path("arcade.db")).unwrap();
    database.query_row("SELECT settings FROM players", [], |row| row.get(0)).unwrap_or_default()
}

#[test]
fn sigterm_restores_every_terminal_and_saves_the_scores() {
    let Some(mut server) = Server::start(&[]) else { return };
    let mut visitors = ["ann", ""].map(|key| server.visit(key, &["play", "long"], Kind::Silent));
    visitors.iter_mut().for_each(|visitor| _ = visitor.sees("BALL LOST"));
    server.stop();
    for visitor in &mut visitors {
        assert!(
            visitor.sees("the arcade is closing; your score is saved").exit_code() == 1
                && visitor.is_restored()
        );
    }
    assert_eq!(server.operator(&["arcade", "scores"]).matches("anonymous").count(), 2);
}

#[test]
fn a_score_that_cannot_be_saved_on_closing_is_not_said_to_be() {
    let Some(mut server) = Server::start(&[]) else { return };
    let (mut player, mut watcher) = (
        server.visit("ann", &["play", "long"], Kind::Silent),
        server.visit("", &["demo"], Kind::Silent),
    );
    player.sees("BALL LOST");
    watcher.sees("Speed");
    let _lock = hold(&server, "BEGIN EXCLUSIVE");
    server.signal(Signal::TERM);
    assert!(
        player.sees("your score is not saved: database is locked").exit_code() == 1
            && player.is_restored()
    );
    assert!(
        watcher.sees("the arcade is closing").exit_code() == 1
            && !watcher.screen().contains("score")
    );
    assert!(!server.process.wait().unwrap().success() && server.log().contains("were not saved"));
}

#[test]
fn a_key_has_its_settings_while_the_database_is_locked_and_its_changes_are_saved_afterwards() {
    let Some(server) = Server::start(&[]) else { return };
    let play = || server.visit("ann", &["play"], Kind::Kitty);
    assert_eq!(play().sees("Space launch").send("vq").exit_code(), 0);
    hold(&server, "UPDATE players SET settings = settings || '[keys]\nplunger = \"j\"'");

    let lock = hold(&server, "BEGIN EXCLUSIVE");
    let mut ann = play();
    ann.sees("J     launch").send("v").sees("not saved: database is locked");
    drop(lock);
    ann.until(|_| stored_settings(&server).contains("velocity_arrow = true"));
    assert!(stored_settings(&server).contains("plunger = \"j\""));
}

#[test]
fn a_reader_holds_up_neither_logins_nor_saving() {
    let Some(server) = Server::start(&[]) else { return };
    let _reader = hold(&server, "BEGIN; CREATE TEMP TABLE copy AS SELECT * FROM main.players");
    for key in ["ann", "bob"] {
        assert_eq!(
            server.visit(key, &["play"], Kind::Kitty).sees("Hold Space").send("vq").exit_code(),
            0
        );
    }
    assert_eq!(stored_settings(&server), "velocity_arrow = false\n");
}

#[test]
fn one_key_in_two_windows_keeps_the_changes_of_both() {
    let Some(server) = Server::start(&[]) else { return };
    let [mut first, mut second] = [(); 2].map(|()| server.visit("ann", &["play"], Kind::Kitty));
    first.sees("Space launch");
    second.sees("Space launch");
    assert_eq!(first.send("vq").exit_code(), 0);
    second.send("p").sees("Paused").send("\x1b[B\x1b[B\r").sees("Reduced motion");
    assert_eq!(second.send("\x1b[C\x03").exit_code(), 0);
    let stored = stored_settings(&server);
    assert!(
        stored.starts_with("velocity_arrow = false\n") && stored.lines().count() == 2,
        "{stored}"
    );
}

#[test]
fn a_keys_game_waits_across_a_restart_of_the_server() {
    let Some(server) = Server::start(&[]) else { return };
    let mut first = server.visit("ann", &["play", "long"], Kind::Silent);
    first.sees("Ball 3");
    let server = server.restart();
    first.sees("you can resume your game");
    let mut ann = server.visit("ann", &[], Kind::Silent);
    assert!(!ann.sees("Resume Brief").send("\r").sees("of 99").screen().contains("Ball 1 "));
}

#[test]
fn so_does_a_match_and_both_players_are_told() {
    let Some(mut server) = Server::start(&[]) else { return };
    let mut players = ["ann", "bob"].map(|key| {
        let mut player = server.in_lobby(key);
        player.choose(SQUASH).sees("Choose a short name").send(&format!("{key}\r"));
        player
    });
    players[0].sees("Play in").until(|terminal| !terminal.screen().contains("Play in"));
    server.signal(Signal::TERM);
    for player in &mut players {
        player.sees("the arcade is closing; your match goes on when it is back");
    }
    assert!(server.process.wait().unwrap().success());
    let server = server.start_again(&[]);
    let mut ann = server.visit("ann", &[], Kind::Unattended);
    ann.sees("bob was cut off");
    server.visit("bob", &[], Kind::Unattended).sees("Play in");
}
