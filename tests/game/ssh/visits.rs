//! What visitors to `carom serve` and `carom kiosk` can do.

use std::io::Read;
use std::net::TcpStream;
use std::time::Duration;

use rustix::process::Signal;

use super::server::{DOWN, SQUASH, Server, assert_refused, home, operate};
use crate::CAROM;
use crate::pty::{Kind, Terminal, command};

#[test]
fn each_visitor_has_their_own_terminal_and_gets_it_back() {
    let Some(server) = Server::start(&[]) else { return };
    let (mut guest, mut ann) = (
        server.visit("", &["play"], Kind::Xterm),
        server.visit("ann", &["play", "reef"], Kind::Kitty),
    );
    guest
        .sees("Space to launch")
        .send("\x1ax.")
        .until(|terminal| terminal.screen().matches("HELD").count() == 2);
    ann.sees("REEF").sees("Hold Space").resize(25, 6).sees("too small");
    assert!(guest.count("38;5;") > 0 && guest.screen().contains("NOVA"));
    for (terminal, key) in [(&mut guest, "q"), (&mut ann, "\x1b[99;5u")] {
        assert!(terminal.send(key).exit_code() == 0 && terminal.is_restored());
    }
}

#[test]
fn the_mouse_and_keys_split_across_packets_count() {
    let Some(server) = Server::start(&[]) else { return };
    let mut guest = server.visit("", &[], Kind::Silent);
    let row = guest.sees("Tables").screen().lines().position(|line| line.contains("Tables"));
    guest.send(&format!("\x1b[<0;8;{0}M\x1b[<0;8;{0}m", row.unwrap() + 1)).sees("▶ Nova");
    // A busy machine may hold the second half back until the first is given up; so it tries again.
    guest.until(|terminal| {
        for half in ["\x1b[", "B"] {
            terminal.send(half);
            std::thread::sleep(Duration::from_millis(60));
        }
        (0..20).for_each(|_| _ = terminal.read(Duration::from_millis(5)));
        terminal.screen().contains("▶ Circuit") || terminal.screen().contains("▶ Foundry")
    });
}

#[test]
fn one_address_admits_a_classroom() {
    let Some(server) = Server::start(&[]) else { return };
    let mut class: Vec<_> = (0..32).map(|_| server.visit("", &["play"], Kind::Xterm)).collect();
    class.iter_mut().for_each(|pupil| _ = pupil.sees("Space to launch"));
    server.in_lobby("ann").sees("Lobby: 33 here");
}

#[test]
fn anything_but_the_game_gets_one_helpful_line() {
    let Some(server) = Server::start(&[]) else { return };
    for (flags, words, expected) in [
        (&[][..], &["ls"][..], "not a shell"),
        (&[], &["play"], "ssh -t"),
        (&["-T"], &[], "ssh -t"),
        (&["-tt"], &["play", "tables/brief.toml"], "no such table; there are: nova, "),
        (&["-tt"], &["play", "nvoa"], "did you mean `nova`?"),
        (&["-tt"], &["demo", "\x1b[2J"], "no such table"),
        (&["-s"], &["sftp"], "no files or subsystems"),
        (
            &["-N", "-o", "ExitOnForwardFailure=yes", "-R", "127.0.0.1:0:127.0.0.1:1"],
            &[],
            "forwarding failed",
        ),
    ] {
        assert_refused(&server.ask("", flags, words), expected);
    }
    assert!(!server.ask("", &["-W", &format!("127.0.0.1:{}", server.port)], &[]).status.success());
    let log = server.log();
    assert!(
        log.contains("refused") && !log.contains('\x1b') && !log.contains("secret-login"),
        "{log}"
    );
}

#[test]
fn a_key_owns_its_name_settings_and_best_score_and_the_operator_can_moderate() {
    let Some(server) = Server::start(&[]) else { return };
    let mut ann = server.visit("ann", &["play", "brief"], Kind::Kitty);
    ann.sees("★ Number 1 of 1 ★")
        .choose("Put your name to it")
        .sees("Choose a short name")
        .send("Bo\x07\x1b[31mo;\x1b[13u\x1b[13;1:3u")
        .sees("No `;`")
        .send("\x7f\x1b[13u\x1b[13;1:3u")
        .sees("1. Boo")
        .send("\x1b[13u\x1b[13;1:3u")
        .sees("Ball 1 of 1")
        .send("v");
    ann.sees("Play again").send("\x03").exit_code();
    let mut guest = server.visit("", &["play", "brief"], Kind::Kitty);
    guest
        .sees("1 of 2")
        .choose("Put your name to it")
        .sees("Choose a short name")
        .send("boo\x1b[13u\x1b[13;1:3u")
        .sees("is taken")
        .send("\x7f\x7f\x7fCy\x1b[13u\x1b[13;1:3u")
        .sees("2. Cy (guest)")
        .send("\x03")
        .exit_code();

    let server = server.restart();
    assert_eq!(server.scores().matches("Boo").count(), 1);
    let mut ann = server.in_lobby("ann");
    ann.sees("Boo").send("\x1b[27u").send(&DOWN.repeat(9)).send("\r").until(|terminal| {
        terminal
            .screen()
            .lines()
            .any(|line| line.contains("Velocity arrow") && line.contains("off"))
    });
    assert!(
        !server.home.path().join("settings.toml").exists()
            && server.operator(&["scores"]) == "No scores yet.\n"
    );

    assert!(server.operator(&["arcade", "remove-score", "brief", "2"]).contains("Cy (guest)"));
    server.operator(&["arcade", "ban", "boo"]);
    assert!(ann.sees("banned").exit_code() == 1 && ann.is_restored());
    assert_refused(&server.ask("ann", &[], &["scores"]), "banned");
    assert_eq!(server.scores(), "No scores yet.\n");
}

#[test]
fn two_visitors_play_a_match_and_a_third_watches() {
    let Some(server) = Server::start(&[]) else { return };
    let (mut ann, mut bob) = (server.in_lobby("ann"), server.in_lobby("bob"));
    ann.choose(SQUASH).sees("Choose a short name").send("Ann\r").sees("Waiting for an opponent");
    bob.choose(SQUASH).sees("Choose a short name").send("Bob\r").sees("Play in").sees("Ann");
    let mut watcher = server.in_lobby("");
    watcher.sees("Lobby: 3 here").choose("Ann").sees("Bob");
    ann.sees("Bob")
        .until(|terminal| !terminal.screen().contains("Play in"))
        .send("p ")
        .sees("Bob's shot");
    watcher.sees("Bob's shot");

    bob.signal(Signal::KILL);
    ann.sees("Bob was cut off");
    let mut bob = server.visit("bob", &[], Kind::Kitty);
    bob.sees("Play in").send("\x1b[27u").sees("forfeits it").send("y").sees("Quick match");
    ann.sees("Bob left, and forfeits");
}

#[test]
fn limits_refuse_clearly() {
    for (limit, expected) in
        [("--max-players=1", "is full"), ("--max-per-address=1", "from your address")]
    {
        let Some(server) = Server::start(&[limit]) else { return };
        let mut first = server.visit("", &["demo"], Kind::Xterm);
        first.sees("Speed");
        assert_refused(&server.ask("", &["-tt"], &[]), expected);
    }
}

#[test]
fn an_idle_player_and_a_silent_client_are_shown_out_but_a_demo_runs_on() {
    let Some(server) = Server::start(&["--idle-seconds=1", "--login-seconds=3"]) else { return };
    let mut silent = TcpStream::connect(format!("127.0.0.1:{}", server.port)).unwrap();
    let (mut demo, mut player) = (
        server.visit("", &["demo"], Kind::Xterm),
        server.visit("", &["play", "sandbox"], Kind::Xterm),
    );
    assert!(
        player.sees("no key was pressed").exit_code() == 1
            && player.is_restored()
            && player.count("\x1b[6n") > 0
    );
    silent.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
    silent.read_to_end(&mut Vec::new()).unwrap();
    assert_eq!(demo.sees("Speed").send(&"z".repeat(3_000)).send("q").exit_code(), 0);
}

#[test]
fn the_kiosk_has_the_same_allow_list_and_keeps_only_scores() {
    let home = home();
    let kiosk = |words: &str| {
        let mut command = command(CAROM, &["kiosk", "--tables=tables"], home.path());
        command.env("SSH_ORIGINAL_COMMAND", words);
        Terminal::new(command, Kind::Xterm)
    };
    for (words, expected) in [
        ("sh -i", "not a shell"),
        ("play tables/brief.toml", "no such table"),
        ("new x", "not a shell"),
    ] {
        assert_eq!(kiosk(words).sees(expected).exit_code(), 1);
    }
    let mut game = kiosk("play brief");
    game.sees("Speed")
        .send("v\x1a")
        .sees("Type your initials")
        .send("bcd\r")
        .sees("1. BCD")
        .send("\x03");
    assert!(
        game.exit_code() == 0
            && game.count("\x1b[?1049l") == 1
            && !home.path().join("settings.toml").exists()
    );
    kiosk("play brief").sees("Type your initials:  _ _ _").send("\x03").exit_code();
    assert_eq!(kiosk("scores").sees("250").exit_code(), 0);
    assert!(operate(home.path(), &["stats"]).stdout.starts_with(b"No games yet"));
}
