//! What the real binary cannot be made to do, with the OpenSSH client on loopback.

use std::io::{Read, Write};
use std::net::SocketAddr;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use super::listener::serve_until;
use super::signals::Stop;
use super::{Config, Limits, host_key, host_tables};
use crate::host::console::LEAVE;
use crate::store::ArcadeDatabase;
use crate::testing::LIBRARY;

/// A guest in a game, once its first frame has come.
fn playing(address: SocketAddr) -> Child {
    let options =
        ["StrictHostKeyChecking=no", "UserKnownHostsFile=/dev/null", "PubkeyAuthentication=no"];
    let mut client = Command::new("ssh")
        .args(options.into_iter().flat_map(|option| ["-o", option]))
        .args(["-F", "/dev/null", "-tt", "-p", &address.port().to_string(), "127.0.0.1", "play"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    client.stdout.as_mut().unwrap().read_exact(&mut [0; 500]).unwrap();
    client
}

/// The exit code, whether the terminal was restored, and what the client was told.
fn after_typing(mut client: Child, keys: &str) -> (Option<i32>, bool, String) {
    client.stdin.as_mut().unwrap().write_all(keys.as_bytes()).unwrap();
    let output = client.wait_with_output().unwrap();
    let is_restored = output.stdout.windows(LEAVE.len()).any(|bytes| bytes == LEAVE);
    (output.status.code(), is_restored, String::from_utf8_lossy(&output.stderr).into())
}

#[test]
fn one_players_panic_ends_only_their_visit() {
    if Command::new("ssh").arg("-V").output().is_err() {
        assert!(std::env::var_os("CI").is_none(), "ssh is not installed");
        return writeln!(std::io::stderr(), "skipped a test: ssh is not installed").unwrap();
    }
    let (home, minute) = (tempfile::tempdir().unwrap(), Duration::from_secs(60));
    let config = Config {
        address: ([127, 0, 0, 1], 0).into(),
        key: host_key(&home.path().join("key")).unwrap(),
        limits: Limits {
            max_players: 3,
            max_per_address: 3,
            login_time: minute,
            idle_time: minute,
            watch_time: minute,
        },
        authorized_keys: None,
        tables: host_tables(&LIBRARY, None).unwrap(),
        balancers: Vec::new(),
        socket: home.path().join("socket"),
        levels: [].into(),
        database: ArcadeDatabase::open(&home.path().join("arcade.db")).unwrap(),
    };
    let ((announce, address), (stop, stopped)) = (mpsc::channel(), tokio::sync::oneshot::channel());
    let server = thread::spawn(move || {
        serve_until(
            config,
            || Ok(async { stopped.await.unwrap_or(Stop::Asked) }),
            |at| announce.send(at).unwrap(),
        )
    });
    let address = address.recv().unwrap();
    let (unlucky, other) = (playing(address), playing(address));

    let (code, is_restored, told) = after_typing(unlucky, "panic");
    assert!(code == Some(1) && is_restored && told.contains("went wrong"), "{code:?} {told}");
    for client in [other, playing(address)] {
        assert!(matches!(after_typing(client, "q"), (Some(0), true, _)));
    }
    drop(stop);
    server.join().unwrap().unwrap();
}
