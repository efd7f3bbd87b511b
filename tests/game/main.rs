//! The real binary, as users run it.

mod commands;
mod imports;
mod moderation;
mod own_tables;
#[cfg(unix)]
mod programs;
#[cfg(unix)]
mod pty;
mod reference;
mod released;
mod replays;
#[cfg(target_os = "linux")]
mod sound;
#[cfg(target_os = "linux")]
mod sound_server;
#[cfg(unix)]
mod ssh;
#[cfg(unix)]
mod terminal;
mod wav;
#[cfg(unix)]
mod workbench;

use std::process::{Command, Output};

const CAROM: &str = env!("CARGO_BIN_EXE_carom");

fn carom(args: &[&str]) -> Output {
    Command::new(CAROM).args(args).env("CAROM_HOME", "/nonexistent").output().unwrap()
}

/// What a command that must succeed prints.
fn printed(args: &[&str]) -> String {
    let output = carom(args);
    assert!(output.status.success(), "{args:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// The numbers in CSV text, without its header.
fn rows(csv: &str) -> Vec<Vec<f64>> {
    csv.lines()
        .skip(1)
        .map(|line| line.split(',').map(|cell| cell.parse().unwrap()).collect())
        .collect()
}
