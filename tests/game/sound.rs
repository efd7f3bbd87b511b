//! Sound through a real PulseAudio, and play without one.

use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};
use tempfile::{TempDir, tempdir};

use super::CAROM;
use super::programs::is_installed;
use super::pty::{Kind, Terminal, command};
use super::sound_server::{SAMPLE_RATE, SoundServer};

/// A ball at rest beside a flipper on the left, and a rotor that shows time passing. Nothing sounds until a key does.
const STILL: &str = "name = \"Still\"\nsize = [800, 600]\n[ball]\nradius = 8\nstart = [700, 500]\n\
    [physics]\ngravity = 500\n[plunger]\nspeed = [100, 200]\n[[wall]]\npoints = [[650, 508], [750, 508]]\n\
    [[flipper]]\nside = \"left\"\npivot = [100, 550]\nlength = 80\nrest = 30\nraised = -25\n\
    [[rotor]]\ncenter = [300, 200]\nlength = 150\nspeed = 200\n";

const DOWN: &str = "\x1b[B\x1b[1;1:3B";
const FRAME_END: &str = "\x1b[?2026l";

fn home() -> TempDir {
    let home = tempdir().unwrap();
    std::fs::write(home.path().join("still.toml"), STILL).unwrap();
    home
}

fn server(home: &TempDir) -> Option<SoundServer> {
    let is_there = ["pulseaudio", "pactl", "parec"].into_iter().all(is_installed);
    is_there.then(|| SoundServer::start(home.path(), Duration::from_millis(50)))
}

fn start(home: &TempDir, args: &[&str], variables: &[(&str, &str)]) -> Terminal {
    let mut command = command(CAROM, args, home.path());
    command.env("XDG_RUNTIME_DIR", home.path());
    command.env("HOME", home.path());
    variables.iter().for_each(|(name, value)| command.env(name, value));
    let mut terminal = Terminal::new(command, Kind::Kitty);
    terminal.sees("Speed");
    terminal
}

/// The highest sample on each side, in the next half second at the sink, with a flip in it.
fn flip(terminal: &mut Terminal, server: &SoundServer) -> [i16; 2] {
    let mut frames = Vec::new();
    server.played.try_iter().for_each(drop);
    terminal.send("\x1b[122u\x1b[122;1:3u").until(|_| {
        frames.extend(server.played.try_iter().flat_map(|chunk| chunk.1));
        frames.len() > SAMPLE_RATE / 2
    });
    [0, 1].map(|side| frames.iter().map(|frame| frame[side]).max().unwrap())
}

fn is_heard_on_the_left(terminal: &mut Terminal, server: &SoundServer) -> bool {
    (0..40).map(|_| flip(terminal, server)).any(|[left, right]| left > 2_000 && left / 2 > right)
}

fn open_sound_settings(terminal: &mut Terminal) -> &mut Terminal {
    for (keys, label) in [("p", "Settings"), ("", "Sound")] {
        terminal.send(keys).sees(label);
        while !terminal.screen().contains(&format!("▶ {label}")) {
            let before = terminal.screen();
            terminal.send(DOWN).until(|terminal| terminal.screen() != before);
        }
        terminal.send("\x1b[13u\x1b[13;1:3u");
    }
    terminal.sees("Volume")
}

#[test]
fn a_flipper_is_heard_on_its_side_until_it_is_muted() {
    let home = home();
    let Some(server) = server(&home) else { return };
    let mut terminal = start(&home, &["play", "still.toml"], &[]);
    assert!(is_heard_on_the_left(&mut terminal, &server));
    terminal.send("u").sees("Sound off");
    assert!((0..20).any(|_| flip(&mut terminal, &server) == [0, 0]));
}

#[test]
fn a_demo_a_muted_run_a_login_and_a_kiosk_are_silent() {
    let home = home();
    let Some(server) = server(&home) else { return };
    let mut silent = [
        start(&home, &["demo", "classic"], &[]),
        start(&home, &["play", "classic", "--mute"], &[]),
        start(&home, &["play", "classic", "--sound"], &[("SSH_CONNECTION", "::1 1 ::1 22")]),
        start(&home, &["kiosk", "--sound"], &[("SSH_ORIGINAL_COMMAND", "play classic")]),
    ];
    silent.iter_mut().for_each(|terminal| assert_eq!(flip(terminal, &server), [0, 0]));
    let mut asked = start(&home, &["demo", "classic", "--sound"], &[]);
    assert!((0..40).any(|_| flip(&mut asked, &server)[0] > 0));
}

#[test]
fn play_outlasts_a_server_that_is_missing_stalls_or_dies_and_settings_says_which() {
    let home = home();
    let mut terminal = start(&home, &["play", "still.toml"], &[]);
    open_sound_settings(&mut terminal).sees("No PulseAudio or PipeWire");
    for (signal, cause) in [(Signal::STOP, "not answering"), (Signal::KILL, "PulseAudio")] {
        let Some(server) = server(&home) else { return };
        let mut terminal = start(&home, &["play", "still.toml"], &[]);
        assert!(is_heard_on_the_left(&mut terminal, &server));
        kill_process(Pid::from_child(&server.process.0), signal).unwrap();
        // More ticks go by than the queue to the sound's thread has room for.
        let frames = terminal.count(FRAME_END) + 300;
        terminal.until(|terminal| {
            assert!(!terminal.screen().contains(cause));
            terminal.count(FRAME_END) > frames
        });
        open_sound_settings(&mut terminal).sees(cause);
        assert_eq!(terminal.send("\x03").exit_code(), 0);
        assert!(terminal.is_restored());
    }
}

#[test]
fn a_server_that_starts_late_is_found() {
    let home = home();
    let mut terminal = start(&home, &["play", "still.toml"], &[]);
    let Some(server) = server(&home) else { return };
    assert!(is_heard_on_the_left(&mut terminal, &server));
}
