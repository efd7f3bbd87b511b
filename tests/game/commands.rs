//! The commands that need no terminal.

use std::io::Read;
use std::process::{Command, Stdio};

use super::{CAROM, carom, printed, rows};

#[test]
fn tables_lists_name_mode_and_description() {
    let listing = printed(&["tables"]);
    let words: Vec<Vec<&str>> =
        listing.lines().map(|line| line.split_whitespace().collect()).collect();
    for expected in
        [["nova", "pinball"], ["classic", "pinball"], ["sandbox", "sandbox"], ["squash", "squash"]]
    {
        assert!(words.iter().any(|line| line[..2] == expected && line.len() > 2), "{listing}");
    }
}

#[test]
fn sim_prints_every_nth_tick_and_the_last_for_each_ball() {
    let csv = printed(&[
        "sim",
        "sandbox",
        "--ticks=25",
        "--every=10",
        "--ball=100,100,5,0",
        "--ball",
        "200,100,-5,0",
    ]);
    assert!(csv.starts_with(
        "tick,ball,x,y,vx,vy,speed,spin\n0,0,100,100,5,0,5,0\n0,1,200,100,-5,0,5,0\n"
    ));
    assert_eq!(
        rows(&csv).iter().step_by(2).map(|row| row[0]).collect::<Vec<_>>(),
        [0.0, 10.0, 20.0, 25.0]
    );
}

#[test]
fn sim_depends_on_its_seed_and_on_nothing_else() {
    for table in ["nova", "squash"] {
        let run = |seed| {
            printed(&["sim", table, "--autopilot", "--ticks=1500", "--every=100", "--seed", seed])
        };
        assert_eq!(run("4"), run("4"));
        assert_ne!(run("4"), run("5"));
    }
}

#[test]
fn sim_presses_to_a_sixteenth_of_a_tick() {
    let shot =
        |press| printed(&["sim", "classic", "--ball=330,530,0,0", "--ticks=30", "--press", press]);
    assert_eq!(shot("left:20.0625-40"), shot("left:20.07-40"));
    assert_ne!(shot("left:20.0625-40"), shot("left:20-40"));
    assert!(
        rows(&printed(&["sim", "nova", "--press=plunger:0-70", "--ticks=100"])).pop().unwrap()[3]
            < 300.0
    );
}

#[test]
fn a_closed_pipe_ends_sim_quietly() {
    let mut command = Command::new(CAROM);
    let mut child = command
        .args(["sim", "sandbox", "--ticks=99999999"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn bad_input_gets_a_message_that_names_the_cause() {
    for (args, expected) in [
        (&["play"][..], "needs a terminal"),
        (&[], "needs a terminal"),
        (&["demo", "clasic"], "did you mean `classic`?"),
        (&["demo", "sand"], "did you mean `sandbox`?"),
        (&["demo", "tetris"], "no such table or file; `carom tables` lists"),
        (&["sim", "missing.toml"], "missing.toml: no such file"),
        (&["sim", "."], "cannot be read"),
        (&["sim", "Cargo.toml"], "Cargo.toml:1: in the file: unknown key `package`"),
        (&["sim", "nova", "--ball=1,2,3"], "four numbers"),
        (&["sim", "nova", "--ball=1,2,3,nan"], "not a finite number"),
        (&["sim", "nova", "--ball=-9,2,3,4"], "outside the table"),
        (&["sim", "nova", "--press=middle:1-2"], "left, right or plunger"),
        (&["sim", "nova", "--press=left:9-2"], "TO is before FROM"),
        (&["sim", "nova", "--every=0"], "--every"),
        (&["new", "Cargo.toml"], "already exists"),
    ] {
        let output = carom(args);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            matches!(output.status.code(), Some(1 | 2))
                && output.stdout.is_empty()
                && message.contains(expected),
            "{args:?}: {message}"
        );
    }
}

#[test]
fn check_passes_a_new_table_and_fails_a_leaky_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.toml");
    let name = path.to_str().unwrap();
    printed(&["new", name]);
    let report = printed(&["check", name, "--games=2"]);
    assert!(
        report.contains("mine.toml: ok")
            && report.contains("ball time")
            && report.contains("drains")
    );
    std::fs::write(
        &path,
        std::fs::read_to_string(&path).unwrap().replace("[[5, 960], [5, 5, 300],", "[[400, 5],"),
    )
    .unwrap();
    let output = carom(&["check", name, "sandbox", "--games=2"]);
    assert_eq!(output.status.code(), Some(1));
    assert!(
        String::from_utf8_lossy(&output.stderr).contains("leak")
            && output.stdout.ends_with(b"sandbox: ok\n")
    );
}

#[test]
fn scores_with_nothing_stored_is_an_empty_list() {
    assert_eq!(
        (printed(&["scores"]), printed(&["scores", "nova", "--json"])),
        ("No scores yet.\n".into(), "[]\n".into())
    );
}

#[test]
fn the_version_the_help_the_completions_and_the_manual_are_there() {
    assert_eq!(printed(&["--version"]), format!("carom {}\n", env!("CARGO_PKG_VERSION")));
    assert!(printed(&["--help"]).contains("Examples:"));
    let tables = "nova circuit foundry keep reef classic squash sandbox";
    for (shell, offer) in
        [("bash", tables), ("zsh", &format!("{{compadd {tables}; _files}}")), ("fish", tables)]
    {
        let script = printed(&["completions", shell]);
        assert!(script.contains("max-players") && script.contains(offer), "{shell}");
    }
    let manual = printed(&["man"]);
    assert!(manual.contains(".SH CAROM ARCADE BAN"));
    let title = manual.lines().find_map(|line| line.strip_prefix(".TH CAROM 1 ")).unwrap();
    let (date, rest) = title.split_once(' ').unwrap();
    assert!(date.parse::<jiff::civil::Date>().is_ok() && rest.starts_with("\"carom "), "{title}");
}
