//! The promise to users: what a release stored opens whole, and what it could do still works.
//!
//! `tests/released/RELEASE` holds that release's tables, a home that it wrote, and what it printed.
//! None of those files ever changes.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::{TempDir, tempdir};

use super::{CAROM, printed};

const FIRST: Release = Release("b23a61c");
const SECOND: Release = Release("0.2.0");

#[derive(Clone, Copy)]
struct Release(&'static str);

impl Release {
    fn sample(self, path: &str) -> PathBuf {
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released").join(self.0).join(path)
    }

    fn output(self, name: &str) -> String {
        fs::read_to_string(self.sample("output").join(name)).unwrap()
    }

    fn table(self, name: &str) -> String {
        self.sample(&format!("tables/{name}.toml")).to_str().unwrap().to_owned()
    }

    /// A copy of the home that it wrote.
    fn home(self) -> TempDir {
        let home = tempdir().unwrap();
        copy_folder(&self.sample("home"), home.path());
        home
    }
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for file in fs::read_dir(from).unwrap().map(Result::unwrap) {
        match file.path().is_dir() {
            true => copy_folder(&file.path(), &to.join(file.file_name())),
            false => fs::write(to.join(file.file_name()), fs::read(file.path()).unwrap()).unwrap(),
        }
    }
}

/// The first release's.
pub fn home() -> TempDir {
    FIRST.home()
}

fn printed_at(home: &TempDir, args: &[&str]) -> String {
    let output = Command::new(CAROM).args(args).env("CAROM_HOME", home.path()).output().unwrap();
    assert!(output.status.success(), "{args:?}: {output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn its_tables_load_and_a_ball_takes_the_same_path() {
    let flags = "--ticks 240 --every 20 --ball=330,500,-120,260 \
        --press left:30-45 --press right:80-95";
    for name in ["circuit", "classic", "foundry", "keep", "nova", "reef", "sandbox", "starter"] {
        for release in [FIRST, SECOND] {
            let path = release.table(name);
            let args: Vec<&str> =
                ["sim", &path].into_iter().chain(flags.split_whitespace()).collect();
            assert_eq!(printed(&args), release.output(&format!("sim-{name}.csv")), "{path}");
        }
    }
    let squash = printed(&["sim", &FIRST.table("squash"), "--autopilot", "--seed=3", "--ticks=60"]);
    assert!(squash.starts_with("tick,ball,x,y,vx,vy,speed,spin,points1,points2,games1,games2\n"));
}

#[test]
fn its_scores_are_listed_as_it_listed_them() {
    let home = home();
    assert_eq!(printed_at(&home, &["scores", "--json"]), FIRST.output("scores.json"));
    assert!(printed_at(&home, &["scores", &FIRST.table("keep")]).contains("1. ---           250"));
    // Nova has been reworked since, and the heading says so.
    let earlier =
        FIRST.output("arcade-scores.txt").replace("nova", "nova (earlier version e7682418)");
    assert_eq!(printed_at(&home, &["arcade", "scores"]), earlier);
    assert_eq!(printed_at(&home, &["arcade", "players"]), FIRST.output("arcade-players.txt"));
}

#[test]
fn its_arcade_can_still_be_moderated() {
    let home = home();
    let run = |command: &str| printed_at(&home, &command.split(' ').collect::<Vec<_>>());
    assert!(run("arcade ban keyed").starts_with("Banned SHA256:OET"));
    assert!(!run("arcade scores").contains("keyed"));
    assert!(run("arcade unban keyed").starts_with("Unbanned"));
    assert_eq!(run("arcade remove-score nova 2"), "Removed 1,800 by visitor (guest).\n");
    assert_eq!(run("arcade scores").lines().count(), 2);
}

#[cfg(unix)]
#[test]
fn its_settings_and_progress_reach_the_game() {
    use super::pty::{Kind, Terminal, command};
    let home = home();
    let play = |args: &[&str]| Terminal::new(command(CAROM, args, home.path()), Kind::Kitty);
    let nova = FIRST.table("nova");
    let args = ["play", &nova, "--seed", "1", "--glyphs", "ascii"];
    let mut game = play(&args);
    game.sees("Best 1,800").sees("F G").send("p").sees("Paused").send("\x1b[B\x1b[B\r");
    game.sees("Reduced motion").until(|game| {
        let has = |label: &str, value: &str| {
            game.screen().lines().any(|line| line.contains(label) && line.contains(value))
        };
        has("Colour", " 256 ") && has("Reduced motion", " on ")
    });
    let mut title = play(&["--color", "none"]);
    title.sees("Play Nova").send(&"\x1b[B".repeat(4)).send("\r").sees("▶  3 At the gate");
    assert_eq!(title.screen().matches("★··").count(), 2);
}

/// `--help` at the end makes clap read all that stands before it, and run nothing.
#[test]
fn its_commands_and_flags_are_all_there() {
    for line in [
        "--glyphs half-block --color 16",
        "--glyphs auto --color auto",
        "play nova --seed 1 --glyphs braille --color true",
        "demo nova --seed 1 --exit-on-key --glyphs octant --color 256",
        "sim nova --ticks 1 --every 1 --seed 1 --autopilot --press plunger:1-2.5 --ball -1,2,3,4",
        "check nova keep --games 1",
        "tables",
        "scores nova --json",
        "new mine.toml",
        "keys",
        "completions elvish",
        "completions powershell",
        "man",
        "serve --listen [::1]:1 --tables a --authorized-keys b --max-players 1 --verbose",
        "serve --max-per-address 1 --login-seconds 1 --idle-seconds 1 --watch-seconds 1",
        "arcade scores",
        "arcade players",
        "arcade remove-score nova 1",
        "arcade ban someone",
        "arcade unban someone",
        "kiosk --tables a",
        "--mute daily",
        "--sound stats --json",
        "sim nova --wav a --record b",
        "check nova --balance",
        "replay a --verify --json",
        "replay a --cast b",
        "edit a --seed 1",
        "serve --proxy-from 192.0.2.0/24,::1",
        "arcade status --json",
        "arcade scores --json",
        "arcade motd --clear",
        "arcade kick someone",
        "arcade ban someone --for 1h",
        "arcade backup a",
        "arcade restore a",
    ] {
        let args: Vec<&str> = line.split(' ').chain(["--help"]).collect();
        assert!(printed(&args).contains("Usage: carom"), "{line}");
    }
    assert_eq!(super::carom(&["play", "--sead", "1", "--help"]).status.code(), Some(2));
}

/// As the release did, files a score on `file` under the FNV-1a hash of its text.
fn file_by_text(home: &TempDir, file: &Path, title: &str) {
    let add = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    let digest = fs::read(file).unwrap().into_iter().fold(0xcbf2_9ce4_8422_2325, add);
    let statement = "INSERT INTO scores (id, table_name, table_digest, initials, points)
        VALUES (1, ?1, ?2, 'OLD', 4321)";
    let database = rusqlite::Connection::open(home.path().join("carom.db")).unwrap();
    database.execute(statement, (title, digest.cast_signed())).unwrap();
}

#[cfg(unix)]
#[test]
fn its_scores_on_a_players_own_table_outlast_a_comment_and_stay_in_sight_after_a_change() {
    use super::pty::{Kind, Terminal, command};
    let home = home();
    let file = home.path().join("mine.toml");
    let text = fs::read_to_string(FIRST.table("nova")).unwrap().replace("Nova", "Mine");
    let text = text.replace("balls = 3", "balls = 4");
    fs::write(&file, &text).unwrap();
    file_by_text(&home, &file, "Mine");
    let listed = || printed_at(&home, &["scores", file.to_str().unwrap(), "--json"]);
    let play = || Terminal::new(command(CAROM, &["play", "mine.toml"], home.path()), Kind::Xterm);
    let before = listed();
    assert!(before.contains("4321") && !before.contains("1800"), "{before}");
    assert_eq!(play().sees("Best 4,321").send("q").exit_code(), 0);
    fs::write(&file, format!("# A comment.\n{text}")).unwrap();
    play().sees("Best 4,321");
    fs::write(&file, text.replace("balls = 4", "balls = 5")).unwrap();
    assert_eq!(listed(), before);
}

#[test]
fn a_list_of_an_earlier_version_follows_its_tables_own() {
    let home = home();
    file_by_text(&home, &FIRST.sample("home/settings.toml"), "Classic");
    let listed = printed_at(&home, &["scores", "classic"]);
    let lines: Vec<&str> = listed.lines().collect();
    assert!(lines.len() == 4 && lines[2].starts_with("classic (earlier version "), "{listed}");
    assert!(lines[1].contains("300") && lines[3].contains("OLD"), "{listed}");
}

#[test]
fn the_second_releases_scores_bans_and_replays_are_all_there() {
    let home = SECOND.home();
    let run = |line: &str| printed_at(&home, &line.split(' ').collect::<Vec<_>>());
    for line in ["scores --json", "arcade scores --json"] {
        assert_eq!(run(line), SECOND.output(&line.replace(" --", ".").replace(' ', "-")));
    }
    assert_eq!(run("arcade players"), SECOND.output("arcade-players.txt"));
    assert!(run("arcade motd") == "Welcome back\n" && run("stats").contains("best 3,000"));
    let folders =
        ["replays", "arcade-replays"].map(|it| fs::read_dir(home.path().join(it)).unwrap());
    let verify =
        |file: fs::DirEntry| printed(&["replay", file.path().to_str().unwrap(), "--verify"]);
    let verdicts = folders.into_iter().flatten().map(Result::unwrap).map(verify);
    assert_eq!(verdicts.filter(|verdict| verdict.starts_with("Verified")).count(), 3);
}

#[cfg(unix)]
#[test]
fn the_second_releases_saved_game_and_its_adjourned_match_go_on() {
    use super::pty::{Kind, Terminal, command};
    let home = SECOND.home();
    Terminal::new(command(CAROM, &[], home.path()), Kind::Xterm)
        .choose("Resume Keep")
        .sees("Ball 1 of");
    let mut server = Terminal::new(
        command(CAROM, &["serve", "--listen=127.0.0.1:0"], home.path()),
        Kind::Silent,
    );
    assert_eq!(server.sees("Listening on").signal(rustix::process::Signal::TERM).exit_code(), 0);
    // It was reopened, and has been put aside again.
    let database = rusqlite::Connection::open(home.path().join("arcade.db")).unwrap();
    let query = "SELECT count(*), sum(rating) FROM adjourned JOIN ratings USING (player)";
    let (seats, ratings): (u32, f64) =
        database.query_row(query, [], |row| Ok((row.get(0)?, row.get(1)?))).unwrap();
    assert_eq!((seats, ratings.round()), (2, 3_000.0));
}
