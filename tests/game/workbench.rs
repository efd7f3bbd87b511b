//! `carom edit`, on real files.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::PathBuf;

use rustix::process::Signal;
use tempfile::TempDir;

use crate::CAROM;
use crate::pty::{Kind, Terminal, command};

const STARTER: &str = include_str!("../../src/workshop/starter.toml");

/// Drags the starter's left bumper two columns to the left and a row down.
const DRAG: &str = "\x1b[<0;22;6M\x1b[<32;21;6M\x1b[<32;20;7M\x1b[<0;20;7m";
const SAVE: &str = "\x13";

fn dragged(text: &str) -> String {
    text.replace("[270, 230]", "[230, 270]")
}

struct Folder(TempDir);

impl Folder {
    fn with(text: &str) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        fs::write(folder.path("mine.toml"), text).unwrap();
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    fn run(&self, name: &str) -> Terminal {
        Terminal::new(command(CAROM, &["edit", name], self.0.path()), Kind::Xterm)
    }

    fn edit(&self, name: &str) -> Terminal {
        let mut terminal = self.run(name);
        terminal.sees("help");
        terminal
    }
}

#[test]
fn a_missing_file_starts_as_the_starter_and_is_made_by_the_first_save() {
    let folder = Folder::with("");
    let mut terminal = folder.edit("new.toml");
    terminal.send(DRAG).sees("unsaved");
    assert!(!folder.path("new.toml").exists());
    assert_eq!(terminal.send(SAVE).sees("Saved.").send("q").exit_code(), 0);
    assert_eq!(folder.read("new.toml"), dragged(STARTER));
    assert!(terminal.is_restored() && terminal.count("\x1b[?1003l") == 1);
}

#[test]
fn a_link_stays_a_link_and_its_file_keeps_its_form() {
    let text = format!("\u{feff}{}", STARTER.trim_end().replace('\n', "\r\n"));
    let folder = Folder::with(&text);
    fs::set_permissions(folder.path("mine.toml"), fs::Permissions::from_mode(0o664)).unwrap();
    symlink("mine.toml", folder.path("link.toml")).unwrap();
    folder.edit("link.toml").send(DRAG).send(SAVE).sees("Saved.");
    assert!(folder.path("link.toml").is_symlink());
    assert_eq!(folder.read("mine.toml"), dragged(&text));
    assert_eq!(folder.path("mine.toml").metadata().unwrap().permissions().mode() & 0o777, 0o664);
}

#[test]
fn a_read_only_file_is_left_alone_and_the_work_can_go_in_a_copy() {
    let folder = Folder::with(STARTER);
    fs::set_permissions(folder.path("mine.toml"), fs::Permissions::from_mode(0o444)).unwrap();
    let mut terminal = folder.edit("mine.toml");
    terminal.send(DRAG).send(SAVE).sees("Not saved").sees("read-only");
    assert_eq!(terminal.send("q").sees("Keep a copy").send("k").exit_code(), 0);
    assert_eq!(terminal.count("mine.toml.unsaved"), 1);
    assert_eq!(folder.read("mine.toml"), STARTER);
    assert_eq!(folder.read("mine.toml.unsaved"), dragged(STARTER));
}

#[test]
fn changes_on_disk_are_taken_up_and_a_conflict_loses_neither_side() {
    let folder = Folder::with("name = ");
    let mut terminal = folder.edit("mine.toml");
    terminal.sees("A mistake");
    fs::write(folder.path("mine.toml"), STARTER).unwrap();
    terminal.sees("Reloaded").send(DRAG).sees("unsaved");
    let theirs = STARTER.replace("[270, 230]", "[250, 200]");
    fs::write(folder.path("mine.toml"), &theirs).unwrap();
    terminal.send(SAVE).sees("Keep mine");
    assert_eq!(folder.read("mine.toml"), theirs);
    terminal.send("k").sees("mine.toml.theirs").send(SAVE).sees("Saved.");
    assert_eq!(
        [folder.read("mine.toml"), folder.read("mine.toml.theirs")],
        [dragged(STARTER), theirs]
    );
}

#[test]
fn a_signal_restores_the_terminal_and_keeps_unsaved_work() {
    let folder = Folder::with(STARTER);
    let mut terminal = folder.edit("mine.toml");
    terminal.send(DRAG).sees("230  270").signal(Signal::TERM).exit_code();
    assert!(terminal.is_restored());
    assert_eq!(folder.read("mine.toml"), STARTER);
    assert_eq!(folder.read("mine.toml.unsaved"), dragged(STARTER));
}

#[test]
fn the_check_and_the_shot_map_come_from_the_background() {
    let folder =
        Folder::with(&STARTER.replace("[[5, 960], [5, 5, 300],", "[[5, 400], [5, 5, 300],"));
    folder.edit("mine.toml").send("s").sees(" ms").sees("leak");
}

#[test]
fn a_folder_is_refused_with_the_cause() {
    let mut terminal = Folder::with("").run("/");
    assert_eq!((terminal.exit_code(), terminal.count("not a plain file")), (1, 1));
}

#[test]
fn a_kiosks_visitor_cannot_reach_it() {
    let folder = Folder::with(STARTER);
    let mut kiosk = command(CAROM, &["kiosk"], folder.0.path());
    kiosk.env("SSH_ORIGINAL_COMMAND", "edit mine.toml");
    let mut terminal = Terminal::new(kiosk, Kind::Xterm);
    assert_ne!(terminal.exit_code(), 0);
    assert_eq!(terminal.count("\x1b[?1049h"), 0);
}
