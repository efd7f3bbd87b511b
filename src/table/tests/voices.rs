//! What `[voice]` and `[[tune]]` mean, and the message for each way to get one wrong.

use super::{PLAIN, message};
use crate::table::{Action, Cue, Occasion, Timbre, Voice};
use crate::testing::table;

fn voice(more: &str) -> Voice {
    table(&format!("{PLAIN}{more}")).voice.clone()
}

fn tune(notes: &str) -> String {
    format!("[[tune]]\nname = \"own\"\nnotes = {notes}\n")
}

#[test]
fn degrees_follow_the_key_and_the_scale() {
    let semitones = |more| [1, 3, 8, 13].map(|degree| voice(more).semitones(degree));
    assert_eq!(semitones(""), [-9, -5, 3, 12]);
    assert_eq!(semitones("[voice]\nkey = \"a\"\nscale = \"Minor\""), [-12, -9, 0, 8]);
}

#[test]
fn notes_are_held_and_rested_and_bar_lines_take_no_time() {
    let voice = voice(&format!("{}bass = \"1\"\ntempo = 60", tune("\"1 - | . - #4 b7 -\"")));
    let own = voice.tunes.last().unwrap();
    let notes = |line: usize| -> Vec<_> {
        own.lines[line].notes.iter().map(|it| (it.degree, it.shift, it.start, it.length)).collect()
    };
    assert_eq!(notes(0), [(1, 0, 0, 2), (4, 1, 4, 1), (7, -1, 5, 2)]);
    assert_eq!(notes(1), [(1, -12, 0, 1)]);
    assert_eq!(own.seconds(), 1.75);
}

#[test]
fn every_occasion_has_a_tune_until_the_table_gives_its_own() {
    let voice = voice("[voice]\ntimbre = \"chip\"\n[[tune]]\nname = \"jackpot\"\nnotes = \"8\"");
    for (place, tune) in voice.tunes.iter().enumerate() {
        let id = crate::table::TuneId(place);
        assert_eq!((id.occasion().map(Occasion::tune), tune.timbre), (Some(id), Timbre::Chip));
        let is_whole = tune.lines.len() == 2 && tune.lines.iter().all(|line| line.steps > 8);
        assert_eq!(is_whole, id != Occasion::Jackpot.tune(), "{}", tune.name);
    }
}

#[test]
fn a_rule_starts_a_tune_and_none_of_it_changes_the_version() {
    let rule = "[[rule]]\nwhen = \"game\"\ndo = \"tune own\"\n[voice]\nkey = \"F#\"\n";
    let voiced = table(&format!("{PLAIN}{}{rule}", tune("\"1 2\"")));
    let [Action::Cue(Cue::Tune(id))] = voiced.rulebook.rules[0].actions[..] else { panic!() };
    assert_eq!(voiced.voice.tune(id).name, "own");
    assert_eq!(voiced.version, table(PLAIN).version);
}

#[test]
fn each_mistake_is_named() {
    for (more, cause) in [
        (tune("\"C E G\""), "looks like a note's name"),
        (tune("\"1, 3, 5\""), "only spaces between"),
        (tune("\"1 3--\""), "needs a space"),
        (tune("\"1.5\""), "needs a space"),
        (tune("\"1 – 3\""), "not the keyboard's minus"),
        (tune("\"4#\""), "in front"),
        (tune("\"135\""), "from 1 to 15"),
        (tune("\"0\""), "from 1 to 15"),
        (tune("\"b16\""), "from 1 to 15"),
        (tune("\"- 1\""), "no note to hold"),
        (tune("\"\""), "no steps"),
        (tune("[]"), "needs `notes`"),
        (tune("[1, 3, 5]"), "text in quotes"),
        (tune("[\"1\", \"3\", \"5\"]"), "go in one text"),
        (tune("[\"1 1\", \"3 3\", \"5 5\", \"8 8\"]"), "the limit is 3"),
        (tune("\"1\"").repeat(2), "already taken"),
        (tune("\"1\"").repeat(101), "the limit is 100"),
        (tune("\"1\"").replace("own", "GameOver"), "\"game_over\""),
        ("[voice]\nkey = \"H\"".into(), "must be one of"),
        ("[voice]\ntempo = 0".into(), "from 40 to 400"),
        ("[voice]\ntimber = \"wood\"".into(), "timbre"),
        ("[[rule]]\nwhen = \"game\"\ndo = \"tune jakpot\"".into(), "jackpot"),
    ] {
        let message = message(&format!("{PLAIN}{more}"));
        assert!(message.contains(cause), "{cause}: {message}");
    }
}
