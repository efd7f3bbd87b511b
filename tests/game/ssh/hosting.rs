//! The server as its operator meets it: its key, its signals and its files.

use std::fs;
use std::net::TcpStream;
use std::os::unix::fs::{PermissionsExt, symlink};

use rustix::process::Signal;

use super::server::{Server, assert_refused, home, home_with_keys, keygen, serve};
use crate::CAROM;
use crate::pty::{Kind, Terminal, command};

#[test]
fn the_host_key_is_made_once_and_kept_private() {
    let Some(server) = Server::start(&[]) else { return };
    let fingerprint = server.greeting.lines().nth(1).unwrap().to_owned();
    assert!(
        fingerprint.contains("SHA256:")
            && server.greeting.contains(&format!("ssh -p {} 127.0.0.1", server.port))
    );
    assert_eq!(
        server.home.path().join("host_key").metadata().unwrap().permissions().mode() & 0o777,
        0o600
    );
    assert!(server.restart().greeting.contains(&fingerprint));
}

#[test]
fn a_host_key_that_cannot_be_used_gets_its_cause_named_and_is_left_alone() {
    let Some(home) = home_with_keys() else { return };
    let at = |name| home.path().join(name);
    keygen(home.path(), &["-t", "ed25519", "-a", "1", "-N", "secret", "-f", "locked"]);
    keygen(home.path(), &["-t", "ecdsa", "-m", "PEM", "-N", "secret", "-f", "old-locked"]);
    keygen(home.path(), &["-t", "ecdsa", "-m", "PKCS8", "-N", "", "-f", "old"]);
    fs::write(at("empty"), "").unwrap();
    fs::write(at("cut"), &fs::read(at("ann")).unwrap()[..200]).unwrap();
    for (file, cause) in [
        ("locked", "it is encrypted"),
        ("old-locked", "it is encrypted"),
        ("old", "convert it"),
        ("ann.pub", "it is a public key"),
        ("empty", "it is empty"),
        ("cut", "damaged"),
        ("nowhere", "nowhere, which is missing"),
    ] {
        symlink(file, at("host_key")).unwrap();
        assert_refused(&serve(home.path(), "", &[]).output().unwrap(), cause);
        assert!(at("host_key").is_symlink() && !at("nowhere").exists());
        fs::remove_file(at("host_key")).unwrap();
    }
    // The advice works.
    keygen(home.path(), &["-p", "-N", "", "-f", "old"]);
    fs::rename(at("old"), at("host_key")).unwrap();
    assert_eq!(Server::start_in(home, "", &[]).scores(), "No scores yet.\n");
}

#[test]
fn a_server_with_no_terminal_outlasts_sighup() {
    let Some(mut server) = Server::start(&[]) else { return };
    let mut player = server.visit("", &["play"], Kind::Xterm);
    player.sees("Space to launch");
    server.signal(Signal::HUP);
    player.until(|_| server.log().contains("ignored SIGHUP")).send("x").sees("HELD");
    assert_eq!(server.scores(), "No scores yet.\n");
    server.stop();
}

#[test]
fn a_server_on_a_terminal_ends_with_it_unless_it_was_told_to_ignore_that() {
    let home = home();
    let start = |prelude: &str| {
        let script = format!("{prelude} exec \"$0\" serve --listen=127.0.0.1:0");
        let mut server =
            Terminal::new(command("sh", &["-c", &script, CAROM], home.path()), Kind::Silent);
        server.sees("Listening on").signal(Signal::HUP);
        server
    };
    assert_eq!(start("").sees("its terminal hung up").exit_code(), 1);
    if cfg!(target_os = "linux") {
        assert_eq!(
            start("trap '' HUP;").sees("ignored SIGHUP").signal(Signal::TERM).exit_code(),
            0
        );
    }
}

#[test]
fn a_server_that_is_short_of_files_raises_its_limit_or_else_is_full_sooner() {
    for (flag, is_short) in [("-Sn", false), ("-n", true)] {
        let Some(home) = home_with_keys() else { return };
        // Each core takes a few files.
        let files = 100 + 4 * std::thread::available_parallelism().unwrap().get();
        let args = [format!("--max-players={files}"), "--max-per-address=9999".into()];
        let prelude = format!("ulimit {flag} {files}");
        let server = Server::start_in(home, &prelude, &[&args[0], &args[1]]);
        let log = server.log();
        let room =
            log.split_once("leaves room for ").map(|(_, rest)| rest.split(' ').next().unwrap());
        assert_eq!(room.is_some(), is_short, "{log}");
        let connect = |_| TcpStream::connect(format!("127.0.0.1:{}", server.port)).unwrap();
        let mut crowd: Vec<_> =
            (0..room.map_or(files, |room| room.parse().unwrap())).map(connect).collect();
        assert_refused(&server.ask("", &[], &["scores"]), "is full");
        crowd.extend((0..50).map(connect));
        // The newest is closed at once or is greeted, so all before it have been accepted.
        crowd.last().unwrap().peek(&mut [0]).unwrap();
        assert!(!server.log().contains("cannot accept"), "{}", server.log());
    }
}
