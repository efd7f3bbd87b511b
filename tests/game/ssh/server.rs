//! A server to test, and the clients that visit it.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use tempfile::{TempDir, tempdir};

use crate::CAROM;
use crate::programs::is_installed;
use crate::pty::{Kind, Terminal, command};
use crate::terminal::BRIEF;

pub const DOWN: &str = "\x1b[B";
pub const SQUASH: &str = "Quick match: squash";
pub const FRAME_END: &str = "\x1b[?2026l";

pub struct Server {
    pub process: Child,
    pub home: TempDir,
    pub port: String,
    pub greeting: String,
}

/// A home with two tables of the operator's. The extension of one is in capitals.
pub fn home() -> TempDir {
    let home = tempdir().unwrap();
    std::fs::create_dir(home.path().join("tables")).unwrap();
    std::fs::write(home.path().join("tables/brief.toml"), BRIEF).unwrap();
    std::fs::write(home.path().join("tables/long.TOML"), BRIEF.replace("balls = 1", "balls = 99"))
        .unwrap();
    home
}

/// The same with the keys `ann` and `bob`; nothing if OpenSSH is not installed.
pub fn home_with_keys() -> Option<TempDir> {
    let home = (is_installed("ssh") && is_installed("ssh-keygen")).then(home)?;
    for key in ["ann", "bob"] {
        keygen(home.path(), &["-t", "ed25519", "-N", "", "-f", key]);
    }
    Some(home)
}

pub fn keygen(folder: &Path, args: &[&str]) {
    let made =
        Command::new("ssh-keygen").arg("-q").args(args).current_dir(folder).output().unwrap();
    assert!(made.status.success(), "{made:?}");
}

/// `carom serve`, started by a shell that first runs `prelude`.
pub fn serve(home: &Path, prelude: &str, args: &[&str]) -> Command {
    let mut command = Command::new("/bin/sh");
    command
        .args(["-c", &format!("{prelude}\nexec \"$@\""), "sh", CAROM])
        .args(["serve", "--listen=127.0.0.1:0", "--tables=tables"])
        .args(args)
        .env_clear()
        .env("CAROM_HOME", home);
    // The server's own environment must not reach its visitors.
    command.env("NO_COLOR", "1").current_dir(home).stdin(Stdio::null());
    command
}

pub fn operate(home: &Path, args: &[&str]) -> Output {
    Command::new(CAROM).args(args).env("CAROM_HOME", home).current_dir(home).output().unwrap()
}

impl Server {
    /// Gives nothing if OpenSSH is not installed.
    pub fn start(args: &[&str]) -> Option<Self> {
        Some(Self::start_in(home_with_keys()?, "", args))
    }

    pub fn start_in(home: TempDir, prelude: &str, args: &[&str]) -> Self {
        let log = std::fs::File::create(home.path().join("log")).unwrap();
        let mut process =
            serve(home.path(), prelude, args).stdout(Stdio::piped()).stderr(log).spawn().unwrap();
        let output = BufReader::new(process.stdout.take().unwrap());
        let lines: Vec<String> = output.lines().take(4).map(Result::unwrap).collect();
        let port = lines[0].rsplit(':').next().unwrap().into();
        Self { process, home, port, greeting: lines.join("\n") }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    pub fn log(&self) -> String {
        std::fs::read_to_string(self.path("log")).unwrap()
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.process), signal).unwrap();
    }

    pub fn stop(&mut self) {
        self.signal(Signal::TERM);
        assert!(self.process.wait().unwrap().success());
    }

    pub fn restart(mut self) -> Self {
        self.stop();
        self.start_again(&[])
    }

    /// A new server in the home of one that has stopped.
    pub fn start_again(mut self, args: &[&str]) -> Self {
        Self::start_in(std::mem::replace(&mut self.home, tempdir().unwrap()), "", args)
    }

    /// With `key` of "" the client is a guest. The first value of an option counts, so `flags` can
    /// override any.
    fn ssh_args<'a>(&'a self, key: &'a str, flags: &[&'a str], words: &[&'a str]) -> Vec<&'a str> {
        let options = [
            "-oStrictHostKeyChecking=no",
            "-oUserKnownHostsFile=/dev/null",
            "-oLogLevel=ERROR",
            "-oIdentitiesOnly=yes",
            "-oIdentityAgent=none",
            "-oSendEnv=LANG",
            "-oUser=secret-login",
        ];
        let identity = if key.is_empty() { ["-o", "PubkeyAuthentication=no"] } else { ["-i", key] };
        let target = ["-F", "/dev/null", "-p", &self.port, "127.0.0.1"];
        [flags, &options, &identity, &target, words].concat()
    }

    pub fn visit(&self, key: &str, words: &[&str], kind: Kind) -> Terminal {
        self.visit_with(key, &["-t"], words, kind)
    }

    pub fn visit_with(&self, key: &str, flags: &[&str], words: &[&str], kind: Kind) -> Terminal {
        Terminal::new(command("ssh", &self.ssh_args(key, flags, words), self.home.path()), kind)
    }

    /// The client, with no terminal.
    pub fn client(&self, key: &str, flags: &[&str], words: &[&str]) -> Command {
        let mut client = Command::new("ssh");
        client.args(self.ssh_args(key, flags, words)).current_dir(&self.home).stdin(Stdio::null());
        client
    }

    pub fn ask(&self, key: &str, flags: &[&str], words: &[&str]) -> Output {
        self.client(key, flags, words).output().unwrap()
    }

    pub fn scores(&self) -> String {
        String::from_utf8(self.ask("", &[], &["scores"]).stdout).unwrap()
    }

    pub fn operator(&self, args: &[&str]) -> String {
        let output = operate(self.home.path(), args);
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn status(&self) -> serde_json::Value {
        serde_json::from_str(&self.operator(&["arcade", "status", "--json"])).unwrap()
    }

    /// A visitor in the lobby, with the first item selected.
    pub fn in_lobby(&self, key: &str) -> Terminal {
        let mut terminal = self.visit(key, &[], Kind::Unattended);
        terminal.sees("Play Nova").until(|terminal| terminal.count(FRAME_END) > 5);
        let steps = 1 + usize::from(terminal.screen().contains("▶ Resume"));
        terminal.send(&DOWN.repeat(steps)).send("\r").sees("Quick match");
        terminal
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

#[track_caller]
pub fn assert_refused(output: &Output, expected: &str) {
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(
        !output.status.success() && message.contains(expected) && message.lines().count() == 1,
        "{output:?}"
    );
}
