//! Logging in, as OpenSSH's users expect.

use std::fs;
use std::time::Duration;

use rustix::process::Signal;

use super::server::{Server, assert_refused, home_with_keys, keygen};
use crate::pty::{Kind, Terminal};

#[test]
fn a_private_server_lets_in_only_the_listed_keys() {
    let Some(server) = Server::start(&["--authorized-keys=ann.pub"]) else { return };
    assert!(server.ask("ann", &[], &["scores"]).status.success());
    for stranger in ["bob", ""] {
        assert_refused(&server.ask(stranger, &[], &["scores"]), "Permission denied");
    }
}

#[test]
fn a_private_server_follows_the_options_on_a_line_and_logs_what_it_cannot_honour() {
    let Some(home) = home_with_keys() else { return };
    fs::write(home.path().join("keys"), "# Nobody yet.\nnonsense\n").unwrap();
    let server = Server::start_in(home, "", &["--authorized-keys=keys"]);
    assert!(server.log().contains("line 2 of the authorized keys admits nobody"));
    let public = fs::read_to_string(server.path("ann.pub")).unwrap();
    let key = public.split(' ').take(2).collect::<Vec<_>>().join("\t");
    let list = |options| fs::write(server.path("keys"), format!("{options} {key}")).unwrap();
    for (options, cause) in [
        ("cert-authority", "certificate authority"),
        (r#"from="192.0.2.0/24""#, "does not allow this address"),
        (r#"expiry-time="20200101""#, "has passed"),
    ] {
        list(options);
        assert_refused(&server.ask("ann", &[], &["scores"]), "Permission denied");
        assert!(server.log().contains(cause), "{}", server.log());
    }
    assert_refused(&server.ask("", &["-oUser=nokey"], &["scores"]), "Permission denied");

    list(r#"restrict,pty,from="127.0.0.0/8",expiry-time="29990101Z""#);
    server.visit("ann", &["play"], Kind::Xterm).sees("Space to launch");
    list("restrict");
    assert_refused(&server.ask("ann", &[], &["play"]), "this key is not allowed");
    assert_refused(&server.ask("ann", &["-tt"], &["play"]), "PTY allocation request failed");
    list(r#"command="scores""#);
    assert_eq!(server.ask("ann", &[], &["play"]).stdout, b"No scores yet.\n");
}

#[test]
fn a_script_with_no_key_is_told_how_to_get_in() {
    let Some(server) = Server::start(&[]) else { return };
    let refused = server.ask("", &["-oBatchMode=yes", "-oLogLevel=INFO"], &["scores"]);
    assert!(String::from_utf8_lossy(&refused.stderr).contains("nokey@HOST"), "{refused:?}");
    for (key, user) in [("", "-oUser=nokey"), ("ann", "-oUser=ann")] {
        assert_eq!(
            server.ask(key, &["-oBatchMode=yes", user], &["scores"]).stdout,
            b"No scores yet.\n"
        );
    }
}

#[test]
fn a_shared_connection_carries_sessions_in_turn_and_at_once_and_each_game_takes_a_place() {
    let Some(server) = Server::start(&["--max-players=2"]) else { return };
    let mut master = server.visit_with("ann", &["-NM", "-Smux"], &[], Kind::Silent);
    master.until(|_| server.path("mux").exists());
    // A client that the master turns down connects by itself, which `false` prevents.
    let shared = ["-Smux", "-oProxyCommand=false", "-tt"];
    let play = |table| server.visit_with("", &shared, &["play", table], Kind::Xterm);
    for _ in 0..12 {
        assert_eq!(server.ask("", &shared[..2], &["scores"]).stdout, b"No scores yet.\n");
    }
    let (mut first, mut second) = (play("nova"), play("reef"));
    first.sees("NOVA");
    second.sees("REEF").send("x").sees("HELD");
    play("keep").sees("is full");
    assert_eq!(first.send("q").exit_code(), 0);
    play("keep").sees("KEEP");
    second.resize(25, 6).sees("too small");
    server.signal(Signal::TERM);
    assert!(second.exit_code() == 1 && second.is_restored());
    master.exit_code();
    assert!(master.count("the arcade is closing") > 0, "{}", master.screen());
}

/// Reads what a terminal is sent for this long.
fn wait(terminal: &mut Terminal, seconds: u64) -> &mut Terminal {
    let start = std::time::Instant::now();
    terminal.until(|_| start.elapsed() > Duration::from_secs(seconds))
}

fn log_in_slowly(host_key_seconds: u64, passphrase_seconds: u64) {
    let Some(server) = Server::start(&[]) else { return };
    keygen(server.home.path(), &["-t", "ed25519", "-a", "1", "-N", "secret", "-f", "cy"]);
    let mut client =
        server.visit_with("cy", &["-oStrictHostKeyChecking=ask"], &["scores"], Kind::Silent);
    wait(client.sees("fingerprint"), host_key_seconds).send("yes\r");
    wait(client.sees("passphrase"), passphrase_seconds).send("secret\r");
    assert_eq!(client.sees("No scores yet").exit_code(), 0);
}

#[test]
fn no_keepalive_disturbs_someone_who_is_typing_a_passphrase() {
    log_in_slowly(0, 6);
}

#[test]
#[ignore = "takes 50 s"]
fn someone_can_take_their_time_over_both_prompts() {
    log_in_slowly(25, 25);
}

#[test]
#[ignore = "takes 25 s"]
fn a_silent_link_is_closed_and_a_quiet_one_is_not() {
    let Some(server) = Server::start(&[]) else { return };
    let [mut quiet, mut silent] =
        ["ann", "bob"].map(|key| server.visit(key, &["play"], Kind::Silent));
    quiet.sees("Space to launch");
    silent.sees("Space to launch").signal(Signal::STOP);
    wait(&mut quiet, 25).send("x").sees("HELD");
    assert_eq!(server.log().matches("gone silent").count(), 1);
}
