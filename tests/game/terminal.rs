//! Playing on a terminal, and leaving it as it was found.

use std::io::Read;
use std::process::Command;
use std::time::{Duration, Instant};

use portable_pty::{PtySize, native_pty_system};
use rustix::process::Signal;
use tempfile::{TempDir, tempdir};

use super::CAROM;
use super::pty::{Kind, Terminal, command};

/// A game of one ball that scores 250 and drains at once.
pub const BRIEF: &str = "name = \"Brief\"\nsize = [800, 900]\n[game]\nballs = 1\n[ball]\nradius = 15\nstart = [400, 700]\n\
    velocity = [0, 1000]\n[[lane]]\npoints = [[0, 800], [800, 800]]\n";

fn home() -> TempDir {
    let home = tempdir().unwrap();
    std::fs::write(home.path().join("brief.toml"), BRIEF).unwrap();
    home
}

fn start(home: &TempDir, args: &[&str], kind: Kind) -> Terminal {
    Terminal::new(command(CAROM, args, home.path()), kind)
}

fn scores(home: &TempDir, args: &[&str]) -> String {
    let output = Command::new(CAROM)
        .arg("scores")
        .args(args)
        .env("CAROM_HOME", home.path())
        .current_dir(home.path())
        .output();
    String::from_utf8(output.unwrap().stdout).unwrap()
}

/// The cells that the flagship's left flipper moves through.
fn left_flipper(terminal: &Terminal) -> Vec<String> {
    terminal.emulator.screen().rows(30, 8).skip(19).collect()
}

/// Starts the flagship, and gives the left flipper's picture at rest.
fn at_rest(home: &TempDir, kind: Kind) -> (Terminal, Vec<String>) {
    let mut terminal = start(home, &["play"], kind);
    terminal.sees(if kind == Kind::Kitty { "Hold Space" } else { "Space to launch" });
    terminal.until(|terminal| terminal.count("\x1b[?2026l") > 1);
    let rest = left_flipper(&terminal);
    (terminal, rest)
}

fn idle(terminal: &mut Terminal, milliseconds: u64) {
    let start = Instant::now();
    terminal.until(|_| start.elapsed() > Duration::from_millis(milliseconds));
}

#[test]
fn with_releases_a_key_or_a_mouse_button_holds_the_flipper() {
    let home = home();
    let (mut terminal, rest) = at_rest(&home, Kind::Kitty);
    for (down, up) in [
        ("\x1b[122u", "\x1b[122;1:3u"),
        ("\x1b[57441;2u", "\x1b[57441;1:3u"),
        ("\x1b[<0;5;5M", "\x1b[<0;5;5m"),
    ] {
        terminal.send(down).until(|terminal| left_flipper(terminal) != rest);
        idle(&mut terminal, 400);
        assert_ne!(left_flipper(&terminal), rest);
        terminal.send(up).until(|terminal| left_flipper(terminal) == rest);
    }
    assert_eq!(terminal.send("\x1b[99;5u").exit_code(), 0);
    assert!(terminal.is_restored());
}

#[test]
fn without_releases_the_latch_holds_and_a_game_can_be_played() {
    let home = home();
    let (mut terminal, rest) = at_rest(&home, Kind::Xterm);
    terminal.send("x").sees("HELD").send("z").until(|terminal| left_flipper(terminal) == rest);
    terminal.send(" ").sees("Ball save").send("\t").sees("serve").send("q").sees("Quit?").send("y");
    assert!(terminal.exit_code() == 0 && terminal.is_restored());
}

#[test]
fn the_terminal_is_restored_however_the_game_ends() {
    let home = home();
    type Ending = fn(&mut Terminal) -> &mut Terminal;
    let endings: [(Ending, u32); 4] = [
        (|terminal| terminal.send("q"), 0),
        (|terminal| terminal.send("\x03"), 0),
        (|terminal| terminal.signal(Signal::TERM), 143),
        (|terminal| terminal.signal(Signal::INT), 130),
    ];
    for (end, code) in endings {
        let mut terminal = start(&home, &[], Kind::Silent);
        assert!(!terminal.sees("Play Nova").is_restored());
        assert_eq!(end(&mut terminal).exit_code(), code);
        assert!(terminal.is_restored());
    }
}

/// An interactive shell, which has started the game through a script.
fn in_a_shell(home: &TempDir) -> Terminal {
    let mut terminal = Terminal::new(command("sh", &["-i"], home.path()), Kind::Xterm);
    terminal.send(&format!("sh -c '\"$0\" play classic; echo over-$?' '{CAROM}'\n")).sees("Speed");
    terminal
}

#[test]
fn ctrl_z_hands_the_terminal_back_and_the_game_returns_paused() {
    let home = home();
    let mut terminal = in_a_shell(&home);
    terminal.send("\x1a").sees("Stopped");
    assert!(terminal.is_restored());
    terminal.send("fg\n").sees("Paused").send("\x03").sees("over-0");
    assert!(terminal.is_restored());
}

#[test]
fn ctrl_z_with_no_shell_to_return_to_only_pauses() {
    let home = home();
    let mut terminal = start(&home, &["play", "classic"], Kind::Xterm);
    terminal.sees("Speed").send("\x1a").sees("Paused");
    assert!(terminal.send("\x03").exit_code() == 0 && terminal.is_restored());
}

#[test]
fn a_game_that_was_frozen_comes_back_paused_and_drawn_anew() {
    let home = home();
    let mut terminal = start(&home, &["play", "nova"], Kind::Xterm);
    terminal.sees("Speed").signal(Signal::STOP);
    std::thread::sleep(Duration::from_millis(700));
    while terminal.read(Duration::from_millis(10)) {}
    terminal.emulator.process(b"\x1b[2J");
    terminal.signal(Signal::CONT).sees("Paused").sees("NOVA");
    assert!(terminal.send("\x03").exit_code() == 0 && terminal.is_restored());
}

#[test]
fn a_terminal_with_wide_ambiguous_characters_is_found_out() {
    let home = home();
    let mut terminal = start(&home, &["play", "nova"], Kind::Silent);
    terminal.sees("●●●").send("\x1b[1;3R").sees("***");
}

#[test]
fn a_hang_up_ends_the_process_even_if_the_signal_is_ignored() {
    let home = home();
    let pty = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut child = pty
        .slave
        .spawn_command(command("sh", &["-c", "trap '' HUP; exec \"$0\" demo", CAROM], home.path()))
        .unwrap();
    pty.master.try_clone_reader().unwrap().read_exact(&mut [0; 2000]).unwrap();
    drop(pty);
    let ended = (0..3000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        child.try_wait().unwrap().is_some()
    });
    _ = child.kill();
    assert!(ended);
}

#[test]
fn the_quit_keys_release_does_not_reach_the_shell() {
    let home = home();
    let script = "\"$0\" play; echo ready; read line; echo \"got:$line:\"";
    let mut terminal =
        Terminal::new(command("sh", &["-c", script, CAROM], home.path()), Kind::Kitty);
    // Having answered once, the terminal is waited for.
    terminal.sees("Hold Space").send("\x1b[113u");
    std::thread::sleep(Duration::from_millis(30));
    terminal.send("\x1b[113;1:3u").sees("ready").send("\n").sees("got::");
}

#[test]
fn frames_are_whole_and_a_paused_game_sends_nothing() {
    let home = home();
    let mut terminal = start(&home, &["play", "classic"], Kind::Xterm);
    terminal.sees("Speed").send("p").sees("Paused");
    idle(&mut terminal, 200);
    assert!(!terminal.read(Duration::from_millis(700)));
    assert_eq!(terminal.count("\x1b[?2026h"), terminal.count("\x1b[?2026l"));
    assert_eq!(terminal.count("\x1b[2J"), 0);
}

#[test]
fn any_resize_works() {
    let home = home();
    let mut terminal = start(&home, &["demo"], Kind::Xterm);
    terminal
        .sees("Speed")
        .resize(25, 6)
        .sees("too small")
        .resize(3, 2)
        .resize(132, 43)
        .sees("Position");
    assert_eq!(terminal.send("q").exit_code(), 0);
}

#[test]
fn no_color_and_a_plain_locale_get_plain_ascii() {
    let home = home();
    let mut command = command(CAROM, &["demo", "--exit-on-key"], home.path());
    command.env("NO_COLOR", "1");
    command.env("LANG", "C");
    let mut terminal = Terminal::new(command, Kind::Xterm);
    assert_eq!(terminal.sees("@").send("k").exit_code(), 0);
    assert!(
        terminal.output.is_ascii()
            && terminal.count("38;") + terminal.count("48;") + terminal.count("[40") == 0
    );
}

#[test]
fn true_colour_is_used_once_the_terminal_confirms_it() {
    let home = home();
    let mut command = command(CAROM, &["demo", "--exit-on-key"], home.path());
    command.env_remove("COLORTERM");
    let mut terminal = Terminal::new(command, Kind::Xterm);
    // The question itself sets one such colour.
    assert_eq!([terminal.sees("Speed").count("\x1bP$qm"), terminal.count("48;2;")], [1, 1]);
    terminal.send("\x1bP1$r0;48:2::1:2:3m\x1b\\").until(|it| it.count("48;2;") > 100);
    assert_eq!(terminal.send("k").exit_code(), 0);
}

#[test]
fn it_plays_inside_tmux() {
    let home = home();
    let args =
        ["-f", "/dev/null", "-S", "socket", "-u", "new-session", CAROM, "play", "--glyphs=braille"];
    if !crate::programs::is_installed("tmux") {
        return;
    }
    let mut terminal = Terminal::new(command("tmux", &args, home.path()), Kind::Xterm);
    terminal
        .sees("Space to launch")
        .sees("⡇")
        .send("x")
        .sees("HELD")
        .send(" ")
        .sees("Ball save")
        .send("\x03");
    assert_eq!(terminal.exit_code(), 0);
}

#[test]
fn keys_reports_on_the_terminal() {
    let home = home();
    let mut terminal = start(&home, &["keys"], Kind::Kitty);
    assert_eq!(terminal.sees("hold Z down").send("\x1b[27u").exit_code(), 0);
    terminal.sees("Key releases   reported");
}

#[test]
fn a_table_file_reloads_on_save() {
    let home = home();
    let save = |text: String| std::fs::write(home.path().join("brief.toml"), text).unwrap();
    let mut terminal = start(&home, &["play", "brief.toml"], Kind::Xterm);
    terminal.sees("BRIEF");
    save(BRIEF.replace("radius", "radious"));
    terminal.sees("brief.toml:6: in [ball]: unknown key").sees("BRIEF");
    save(BRIEF.replace("Brief", "Mended"));
    assert!(!terminal.sees("MENDED").screen().contains("unknown key"));
}

#[test]
fn a_high_score_outlives_the_game_and_a_change_to_play_starts_a_new_list() {
    let home = home();
    let mut terminal = start(&home, &["play", "brief.toml"], Kind::Xterm);
    terminal.sees("Type your initials").send("cb\r").sees("1. CB").send("\x03").exit_code();
    assert!(scores(&home, &[]).contains("1. CB            250"), "{}", scores(&home, &[]));
    let list: serde_json::Value =
        serde_json::from_str(&scores(&home, &["brief.toml", "--json"])).unwrap();
    assert_eq!((&list[0]["initials"], &list[0]["score"]), (&"CB".into(), &250.into()));
    std::fs::write(home.path().join("brief.toml"), BRIEF.replace("1000", "900")).unwrap();
    let mut terminal = start(&home, &["play", "brief.toml"], Kind::Xterm);
    terminal.sees("Type your initials").send("di\r").sees("1. DI").send("\x03").exit_code();
    let lists = scores(&home, &["brief.toml"]);
    assert!(lists.find("1. DI").unwrap() < lists.find("1. CB").unwrap(), "{lists}");
}

#[test]
fn twenty_games_that_end_at_once_lose_no_score() {
    let home = home();
    let mut terminals: Vec<Terminal> = (0..20)
        .map(|game| {
            let file = format!("{game}.toml");
            std::fs::write(
                home.path().join(&file),
                BRIEF.replace("balls = 1", &format!("balls = {}", 99 - game)),
            )
            .unwrap();
            start(&home, &["play", &file, "--seed=1"], Kind::Silent)
        })
        .collect();
    terminals.iter_mut().for_each(|terminal| _ = terminal.sees("BALL LOST"));
    terminals.iter_mut().for_each(|terminal| _ = terminal.signal(Signal::TERM));
    terminals.iter_mut().for_each(|terminal| assert_eq!(terminal.exit_code(), 143));
    assert_eq!(scores(&home, &[]).matches("1. ---").count(), 20);
}

#[test]
fn play_goes_on_when_a_score_cannot_be_saved_and_says_so() {
    let home = home();
    std::fs::write(home.path().join("carom.db"), "not a database").unwrap();
    let mut terminal = start(&home, &["play", "brief.toml"], Kind::Xterm);
    terminal.sees("Score not saved").send("\r").sees("Play again").send("\x03");
    assert_eq!(terminal.exit_code(), 0);
    terminal.sees("Score not saved");
    assert_eq!(std::fs::read(home.path().join("carom.db")).unwrap(), b"not a database");
}

#[test]
fn a_full_disk_is_reported_and_stops_nothing() {
    let home = home();
    let script = "trap '' XFSZ; ulimit -f 0; exec \"$0\" play brief.toml";
    let mut terminal =
        Terminal::new(command("sh", &["-c", script, CAROM], home.path()), Kind::Xterm);
    assert_eq!(
        terminal.sees("Score not saved").send("\r").sees("Play again").send("\x03").exit_code(),
        0
    );
}

#[test]
fn a_game_outlasts_a_kill_and_its_replay_and_figures_can_be_printed() {
    let home = home();
    std::fs::write(home.path().join("long.toml"), BRIEF.replace("balls = 1", "balls = 3")).unwrap();
    let print = |args: &[&str]| {
        let output = Command::new(CAROM).args(args).env("CAROM_HOME", home.path()).output();
        String::from_utf8(output.unwrap().stdout).unwrap()
    };
    let mut killed = start(&home, &["play", "long.toml"], Kind::Silent);
    killed.sees("Ball 2").until(|_| print(&["replay"]).contains("Brief")).signal(Signal::KILL);
    let mut terminal = start(&home, &[], Kind::Silent);
    terminal.sees("Resume Brief").send("\r").sees("number 1").send("\x03").exit_code();
    assert_eq!(scores(&home, &[]).matches("750").count(), 1);
    let listing = print(&["replay"]);
    let path = listing.split("  ").last().unwrap().trim();
    assert!(
        print(&["replay", path, "--verify"]).starts_with("Verified: 750 on Brief"),
        "{listing}"
    );
    assert!(print(&["stats"]).contains("best 750"));
}
