use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::DVec2;

use super::*;
use crate::game::pinball::{self, Nudge, Plunge, Twist};
use crate::game::squash::{self, Opponent, Rival, Seat, Shot, Solo, Way};
use crate::game::{Control, Header, Moment, Options, Random, Timeline, sandbox};
use crate::profile::Day;
use crate::table::{Side, Table};
use crate::testing::{LIBRARY, built_in};

/// One of each, but for those with a number.
fn every_control() -> Vec<Control> {
    use sandbox::Control::*;
    let flips =
        Side::BOTH.map(|side| [true, false].map(|down| pinball::Control::Flipper { side, down }));
    let plunges =
        [Plunge::Pull, Plunge::Hold, Plunge::Release, Plunge::Ease].map(pinball::Control::Plunger);
    let nudges = [Nudge::Left, Nudge::Right, Nudge::Up].map(pinball::Control::Nudge);
    let hazards = pinball::Hazard::ALL.map(pinball::Control::Suffer);
    let pinball = flips
        .into_iter()
        .flatten()
        .chain(plunges)
        .chain(nudges)
        .chain(hazards)
        .map(Control::Pinball);
    let swings = [Shot::Drop, Shot::Drive, Shot::Lob, Shot::Kill].map(squash::Control::Swing);
    let holds = [None, Some(Way::Left), Some(Way::Right)].map(squash::Control::Hold);
    let runs = [
        squash::Control::Left,
        squash::Control::Right,
        squash::Control::Stop,
        squash::Control::RunTo(1e3 / 3.0),
    ];
    let squash = swings.into_iter().chain(holds).chain(runs);
    let squash = squash.flat_map(|it| Seat::BOTH.map(|seat| Control::Squash(seat, it)));
    let places = [Throw(DVec2::new(100.1, 1e3 / 7.0)), Aim(DVec2::NEG_X)];
    let sandbox = [
        ThrowAtAim,
        ThrowAnywhere,
        AddBall,
        Reset,
        Spin,
        Gravity,
        Bounce,
        Wind,
        Magnet,
        Freeze,
        Step,
    ];
    let sandbox = sandbox.into_iter().chain(places).map(Control::Sandbox);
    pinball.chain(squash).chain(sandbox).chain([true, false].map(Control::Autopilot)).collect()
}

/// The computer plays, and for the last third so does someone who presses everything.
fn recorded(table: &Arc<Table>, options: Options, ticks: u64) -> Replay {
    let options = Options { autopilot: true, ..options };
    let mut timeline =
        Timeline::new(Header { table: Arc::clone(table), options, seed: u64::MAX - 1 });
    let (controls, mut random) = (every_control(), Random::new(3));
    for tick in 0..ticks {
        if 3 * tick > 2 * ticks && random.one_in(4) {
            timeline.submit(
                Moment(Moment::at_tick(tick).0 + random.within(0..16)),
                random.pick(&controls),
            );
        }
        timeline.step();
    }
    Replay::of(&timeline, Story::default()).unwrap()
}

fn short() -> Replay {
    recorded(&built_in("classic"), Options::default(), 300)
}

fn reread(replay: &Replay) -> Replay {
    Replay::parse(&replay.to_bytes().unwrap(), &LIBRARY).unwrap()
}

fn disagreement(replay: &Replay) -> Option<String> {
    replay.disagreement(replay.run(|_, _| {}).game())
}

fn packed(text: &str) -> Vec<u8> {
    let mut out = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    out.write_all(text.as_bytes()).unwrap();
    out.finish().unwrap()
}

fn unpacked(replay: &Replay) -> String {
    let mut text = String::new();
    flate2::read::GzDecoder::new(&replay.to_bytes().unwrap()[..])
        .read_to_string(&mut text)
        .unwrap();
    text
}

fn refusal(bytes: &[u8]) -> String {
    Replay::parse(bytes, &LIBRARY).unwrap_err().to_string()
}

/// A game on each table, against each kind of opponent, and with each twist.
fn samples() -> Vec<(String, Arc<Table>, Options)> {
    let tables =
        LIBRARY.entries().map(|(name, table)| (name.into(), Arc::clone(table), Options::default()));
    let opponents = [
        ("ladder", Opponent::Computer(Rival::named("Driver").unwrap())),
        ("pair", Opponent::Person),
        ("rally", Opponent::Nobody(Solo::Rally)),
        ("targets", Opponent::Nobody(Solo::Targets)),
    ];
    let matches = opponents.map(|(name, opponent)| {
        let options =
            Options { squash: squash::Format { opponent, best_of: 3 }, ..Options::default() };
        (format!("squash-{name}"), built_in("squash"), options)
    });
    let twists = [
        ("heavy", Twist::Heavy(1.15)),
        ("wind", Twist::Crosswind(0.06)),
        ("two", Twist::TwoBalls),
        ("rush", Twist::Rush(1_500)),
        ("clock", Twist::Clock(6_000)),
    ];
    let twists = twists.map(|(name, twist)| {
        (
            format!("twist-{name}"),
            built_in("nova"),
            Options { twist: Some(twist), ..Options::default() },
        )
    });
    tables.chain(matches).chain(twists).collect()
}

fn kept_folder(engine: u32) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/replays/engine-{engine}"))
}

#[test]
fn every_control_has_its_words() {
    for control in every_control() {
        assert_eq!(
            words::read(&words::spell(control).split(' ').collect::<Vec<_>>()),
            Some(control)
        );
    }
}

#[test]
fn every_kind_of_game_comes_back_from_its_file_and_plays_the_same() {
    for (name, table, options) in samples() {
        let replay = recorded(&table, options, 600);
        let copy = reread(&replay);
        assert_eq!((&copy.controls, copy.outcome), (&replay.controls, replay.outcome), "{name}");
        assert_eq!(disagreement(&copy), None, "{name}");
    }
}

/// If this fails, play has changed: see docs/replays.md.
#[test]
fn the_kept_replays_of_every_engine_still_verify() {
    for engine in 1..=ENGINE {
        let files: Vec<_> =
            kept_folder(engine).read_dir().unwrap().map(|file| file.unwrap().path()).collect();
        assert!(files.len() >= 16);
        for path in files {
            let replay = Replay::parse(&std::fs::read(&path).unwrap(), &LIBRARY).unwrap();
            assert_eq!(disagreement(&replay), None, "{}", path.display());
        }
    }
}

#[test]
#[ignore = "writes the replays that this engine lacks; see docs/replays.md"]
fn keep_replays_of_this_engine() {
    std::fs::create_dir_all(kept_folder(ENGINE)).unwrap();
    for (name, table, options) in samples() {
        let path = kept_folder(ENGINE).join(format!("{name}.carom"));
        if !path.exists() {
            std::fs::write(path, recorded(&table, options, 7_200).to_bytes().unwrap()).unwrap();
        }
    }
}

#[test]
fn five_minutes_of_mashing_on_any_table_take_under_30_kb() {
    for table in LIBRARY.tables() {
        let mut timeline = Timeline::new(Header {
            table: Arc::clone(table),
            options: Options::default(),
            seed: 1,
        });
        let mut random = Random::new(1);
        for flip in 0..3_000 {
            let flipper =
                pinball::Control::Flipper { side: random.pick(&Side::BOTH), down: flip % 2 == 0 };
            timeline.submit(Moment(96 * flip + random.within(0..96)), Control::Pinball(flipper));
        }
        timeline.advance(18_000, 18_000);
        let size = Replay::of(&timeline, Story::default()).unwrap().to_bytes().unwrap().len();
        assert!(size < 30_000, "{}: {size}", table.name);
    }
}

#[test]
fn a_replay_holds_its_opponents_speed_and_its_own_table() {
    let mut replay = recorded(&built_in("squash"), Options::default(), 900);
    assert!(unpacked(&replay).contains("\nhandicap 0."));
    replay.story =
        Story { names: [Some("A\x1b[2J b".into()), None], day: Some(Day(9)), ..Story::default() };
    let text = unpacked(&replay).replace("name = \"Squash\"", "name = \"Old court\"");
    let copy = Replay::parse(&packed(&text), &LIBRARY).unwrap();
    assert_eq!((copy.header.table.name.as_str(), copy.story.day), ("Old court", Some(Day(9))));
    assert!(!copy.story.names[0].as_ref().unwrap().contains('\x1b'));
}

#[test]
fn a_file_that_is_cut_anywhere_or_has_any_byte_changed_is_refused_or_is_the_same_game() {
    let (replay, bytes) = (short(), short().to_bytes().unwrap());
    for length in (10..bytes.len()).step_by(7).chain([bytes.len() - 1]) {
        assert_eq!(refusal(&bytes[..length]), "it is cut short", "{length}");
    }
    for index in (0..bytes.len()).step_by(5) {
        let mut bytes = bytes.clone();
        bytes[index] ^= 0x10;
        // Some bytes of gzip's header say only when and where it was made.
        assert!(
            Replay::parse(&bytes, &LIBRARY)
                .ok()
                .is_none_or(|it| it.controls == replay.controls && index < 10)
        );
    }
}

#[test]
fn each_kind_of_bad_file_is_refused_with_its_cause() {
    let text = unpacked(&short());
    for (from, to, cause) in [
        ("engine 1", "engine 2", "newer carom (engine 2)"),
        ("carom replay", "hello", "not a carom replay"),
        ("ticks 300", "ticks 99999999999", "line 3 is not valid"),
        ("players 1", "twist heavy NaN", "`twist heavy NaN`"),
        ("players 1", "twist clock 4294967295", "is not valid"),
        ("players 1", "ball 1e300 0 0 0", "is not valid"),
        ("controls\n", "controls\n18446744073709551615 L\n", "is not valid"),
        ("controls\n", "controls\n0 \x1b]0;x\x07\n", "is not valid"),
        ("controls\n", &format!("controls\n{}", "0 L\n".repeat(50_001)), "too large"),
        ("[ball]", "[bal]", "its table:"),
        ("\ntable\n", &" ".repeat(MOST_BYTES), "too large"),
    ] {
        let refusal = refusal(&packed(&text.replacen(from, to, 1)));
        assert!(refusal.contains(cause) && !refusal.contains('\x1b'), "{refusal}");
    }
    assert_eq!([refusal(b""), refusal(text.as_bytes())], ["it is not a carom replay"; 2]);
}

#[test]
fn an_altered_score_or_control_does_not_verify() {
    let replay = recorded(&built_in("nova"), Options::default(), 600);
    let boastful =
        Replay { outcome: Outcome { score: 9_999_999, ..replay.outcome }, ..replay.clone() };
    assert!(disagreement(&reread(&boastful)).unwrap().contains("states a score of 9999999"));
    assert!(disagreement(&Replay { controls: replay.controls[1..].to_vec(), ..replay }).is_some());
}

#[test]
fn seeking_anywhere_gives_the_game_as_it_was_and_a_branch_goes_its_own_way() {
    let (replay, mut outcomes) =
        (recorded(&built_in("keep"), Options::default(), 2_000), Vec::new());
    let mut timeline = replay.run(|game, _| outcomes.push(Outcome::of(game)));
    for tick in [1, 1_999, 300, 301, 1_200, 299, 2_000, 700] {
        timeline.jump(tick);
        assert_eq!(Outcome::of(timeline.game()), outcomes[tick as usize - 1], "{tick}");
    }
    let mut branch = timeline.branch();
    branch.advance(1_300, 1_300);
    assert_ne!(Outcome::of(branch.game()), outcomes[1_299]);
    assert_eq!(disagreement(&reread(&Replay::of(&branch, Story::default()).unwrap())), None);
}

#[test]
fn the_tally_counts_shots_and_each_lost_ball_once() {
    let (mut tally, mut lost) = (Tally::default(), 0);
    recorded(&built_in("nova"), Options::default(), 9_000).run(|game, events| {
        let events: Vec<_> = events.collect();
        lost += events
            .iter()
            .filter(|it| matches!(it.kind, crate::game::EventKind::BallLost { .. }))
            .count();
        tally.watch(game, events);
    });
    assert!(tally.shots.made > 5 && tally.shots.missed > 0 && lost > 0, "{:?}", tally.shots);
    assert_eq!(tally.shots.drains.iter().sum::<u32>() as usize, lost);
}

#[test]
fn no_word_in_the_place_of_any_other_causes_a_panic() {
    let more = "twist rush 9\nballs 2\nbest-of 3\nhandicap 1 1 guided\nball 400 300 5 5\ncontrols\n8 first run-to 5\n";
    let text = unpacked(&short()).replacen("controls\n", more, 1);
    let (lines, table) = text.split_at(text.find("\ntable\n").unwrap());
    let words: Vec<&str> = lines.split_inclusive([' ', '\n']).take(60).collect();
    let mut read = 0;
    for (place, word) in words.iter().enumerate() {
        for other in ["", "0", "-1", "1e308", "NaN", "4294967295", "18446744073709551615", "é"] {
            let parts = [&words[..place], &[other, &word[word.len() - 1..]], &words[place + 1..]];
            let changed = parts.concat().concat();
            let changed = changed.rsplit_once('\n').unwrap().0.to_owned() + table;
            if let Ok(replay) = Replay::parse(&packed(&changed), &LIBRARY) {
                replay.timeline().jump(30);
                read += 1;
            }
        }
    }
    assert!(read > 20, "only {read} were read");
}
