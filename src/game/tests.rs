//! Going back and running a game again gives the same game.

use std::sync::Arc;

use glam::DVec2;

use super::pinball::{Nudge, Plunge, Supply};
use super::squash::{Opponent, Rival, Seat, Shot, Solo};
use super::*;
use crate::table::{Mode, Side, Table};
use crate::testing::{LIBRARY, built_in, stir};

fn header(table: &Arc<Table>, opponent: Opponent) -> Header {
    let options = Options {
        pinball: pinball::Format::solo(Supply::Unlimited),
        squash: squash::Format { opponent, best_of: 99 },
        ..Options::default()
    };
    Header { table: Arc::clone(table), options, seed: 5 }
}

/// Every built-in table, and the court with each kind of opponent.
fn headers() -> impl Iterator<Item = Header> {
    let tables = LIBRARY.tables().map(|table| header(table, Opponent::Computer(Rival::HARD)));
    tables.chain(
        [Opponent::Person, Opponent::Nobody(Solo::Practice)]
            .map(|it| header(&built_in("squash"), it)),
    )
}

/// Random controls, with the computer in charge for the middle third.
fn script(mode: Mode, ticks: u64) -> Vec<(Moment, Control)> {
    use sandbox::Control::*;
    let mut random = Random::new(11);
    let (mut moment, mut controls) = (0, Vec::new());
    while moment < Moment::at_tick(ticks).0 {
        moment += random.within(1..300);
        let (side, seat) = (random.pick(&Side::BOTH), random.pick(&Seat::BOTH));
        let control = match mode {
            Mode::Pinball => Control::Pinball(match random.within(0..40) {
                0 => pinball::Control::Nudge(Nudge::Left),
                1..8 => pinball::Control::Plunger(random.pick(&[Plunge::Pull, Plunge::Release])),
                _ => pinball::Control::Flipper { side, down: random.one_in(2) },
            }),
            Mode::Squash if random.one_in(2) => {
                Control::Squash(seat, squash::Control::Swing(random.pick(&Shot::USUAL)))
            }
            Mode::Squash => {
                Control::Squash(seat, squash::Control::RunTo(random.fraction() * 900.0))
            }
            Mode::Sandbox => {
                let throw = Throw(DVec2::splat(random.fraction() * 600.0));
                let keys =
                    [throw, AddBall, Spin, Gravity, Bounce, Wind, Magnet, Freeze, Step, Reset];
                Control::Sandbox(random.pick(&keys))
            }
        };
        if moment / Moment::at_tick(ticks / 3).0 != 1 {
            controls.push((Moment(moment), control));
        }
    }
    let hand_over = |third| (Moment::at_tick(third * ticks / 3), Control::Autopilot(third == 1));
    controls.extend([1, 2].map(hand_over));
    controls.sort_by_key(|control| control.0);
    controls
}

/// A hash of all that can be seen of a game: every ball, part, score and runner.
fn hash(game: &Game) -> u64 {
    let scene = game.scene(false);
    let balls = game.stage().world.balls().iter();
    let numbers =
        balls.flat_map(|ball| [ball.position, ball.velocity]).flat_map(|it| it.to_array());
    let text = format!("{:?}{:?}", scene.mode, scene.stage.parts);
    numbers.map(f64::to_bits).chain(text.bytes().map(u64::from)).fold(game.ticks(), stir)
}

/// The hash at the start of each tick, and every event, when no control is late.
fn on_time(header: &Header, ticks: u64) -> (Vec<u64>, Vec<Event>) {
    let mut timeline = Timeline::new(header.clone());
    script(header.table.mode, ticks).into_iter().for_each(|(at, it)| timeline.submit(at, it));
    let (mut hashes, mut events, mut bookmark) = (vec![], vec![], Bookmark::default());
    for _ in 0..=ticks {
        hashes.push(hash(timeline.game()));
        events.extend(timeline.events(&mut bookmark).cloned());
        timeline.step();
    }
    (hashes, events)
}

/// A control that no game heeds, so that a rewind for it changes nothing.
fn idle_control(mode: Mode) -> Control {
    match mode {
        Mode::Sandbox => Control::Pinball(pinball::Control::Nudge(Nudge::Up)),
        _ => Control::Sandbox(sandbox::Control::Reset),
    }
}

#[test]
fn rewinding_and_rerunning_at_every_tick_gives_the_same_game_and_no_event_twice() {
    const TICKS: u64 = 1_200;
    const WINDOW: u64 = 15;
    for header in headers() {
        let ((hashes, events), mode) = (on_time(&header, TICKS), header.table.mode);
        let (mut timeline, mut random) = (Timeline::new(header.clone()), Random::new(3));
        script(mode, TICKS).into_iter().for_each(|(at, it)| timeline.submit(at, it));
        let (mut heard, mut bookmark) = (Vec::new(), Bookmark::default());
        for tick in 1..=TICKS {
            let past = tick.saturating_sub(random.within(2..WINDOW + 2));
            timeline.submit(Moment::at_tick(past), idle_control(mode));
            timeline.advance(tick, if tick == TICKS { tick } else { tick.saturating_sub(WINDOW) });
            assert_eq!(hash(timeline.game()), hashes[tick as usize], "{mode} at {tick}");
            heard.extend(timeline.events(&mut bookmark).cloned());
        }
        assert!(events.len() > 5 && heard.len() == events.len(), "{}", header.table.name);
        assert!(events.iter().all(|event| heard.contains(event)), "{}", header.table.name);
    }
}

#[test]
fn controls_that_come_late_give_the_game_that_they_would_have_on_time() {
    const TICKS: u64 = 1_800;
    const LATENESS: u64 = 9;
    for header in headers() {
        let (hashes, events) = on_time(&header, TICKS);
        let mut script = script(header.table.mode, TICKS).into_iter().peekable();
        let (mut timeline, mut bookmark) = (Timeline::new(header.clone()), Bookmark::default());
        let mut verdicts = Vec::new();
        for now in 1..=TICKS + LATENESS {
            while let Some((at, control)) = script.next_if(|it| it.0.tick() + LATENESS < now) {
                timeline.submit(at, control);
            }
            timeline.advance(now.min(TICKS), now.saturating_sub(LATENESS));
            verdicts
                .extend(timeline.events(&mut bookmark).filter(|it| it.kind.is_verdict()).cloned());
        }
        assert_eq!(hash(timeline.game()), hashes[TICKS as usize], "{}", header.table.name);
        let expected: Vec<_> = events.into_iter().filter(|it| it.kind.is_verdict()).collect();
        assert_eq!(verdicts, expected, "{}", header.table.name);
    }
}

#[test]
fn a_scene_never_shows_a_call_or_a_lost_ball_that_is_then_taken_back() {
    const TICKS: u64 = 9_000;
    const LATENESS: u64 = 15;
    let verdicts = |scene: Scene| match scene.mode {
        ModeScene::Squash(it) => {
            it.score.finished.iter().flatten().sum::<u32>()
                + if it.score.game_winner().is_some() { 0 } else { it.score.points.iter().sum() }
        }
        ModeScene::Pinball(it) => it.ball,
        ModeScene::Sandbox(_) => 0,
    };
    for name in ["squash", "classic"] {
        let header = header(&built_in(name), Opponent::Person);
        let mut script = script(header.table.mode, TICKS).into_iter().peekable();
        let (mut timeline, mut on_time) = (Timeline::new(header.clone()), Timeline::new(header));
        script.clone().for_each(|(at, it)| on_time.submit(at, it));
        let mut withheld = 0;
        for now in LATENESS..TICKS {
            while let Some((at, control)) = script.next_if(|it| it.0.tick() + LATENESS < now) {
                timeline.submit(at, control);
            }
            timeline.advance(now, now - LATENESS);
            on_time.advance(now - LATENESS, now - LATENESS);
            let shown = verdicts(timeline.scene(false));
            assert_eq!(shown, verdicts(on_time.scene(false)), "{name} at {now}");
            withheld += u32::from(shown != verdicts(timeline.game().scene(false)));
        }
        assert!(withheld > 50, "{name}: {withheld}");
    }
}

/// Nobody plans on the way back or forth, so this shows that the log holds the whole game.
#[test]
fn seeking_finds_each_tick_from_the_log_and_play_then_goes_on() {
    const TICKS: u64 = 1_500;
    for header in headers() {
        let (hashes, _) = on_time(&header, TICKS);
        let mut timeline = Timeline::new(header.clone());
        script(header.table.mode, TICKS).into_iter().for_each(|(at, it)| timeline.submit(at, it));
        timeline.advance(900, 890);
        for tick in [700, 0, 893, 1, 889, 900, 600] {
            timeline.seek(tick);
            assert_eq!(hash(timeline.game()), hashes[tick as usize], "{}", header.table.name);
        }
        timeline.advance(TICKS, TICKS);
        assert_eq!(hash(timeline.game()), hashes[TICKS as usize], "{}", header.table.name);
    }
}

#[test]
fn a_confirmed_tick_is_never_undone() {
    let throw = Control::Sandbox(sandbox::Control::Throw(DVec2::splat(100.0)));
    let [late, earliest] = [5, 20].map(|tick| {
        let mut timeline =
            Timeline::new(header(&built_in("sandbox"), Opponent::Nobody(Solo::Practice)));
        timeline.advance(30, 20);
        timeline.submit(Moment::at_tick(tick), throw);
        timeline.step();
        hash(timeline.game())
    });
    assert_eq!(late, earliest);
}

#[test]
fn an_endless_flood_of_controls_costs_the_oldest_history_and_nothing_else() {
    let header = header(&built_in("nova"), Opponent::Nobody(Solo::Practice));
    let [mut flooded, mut calm] = [0; 2].map(|_| Timeline::new(header.clone()));
    for tick in 0..600 {
        (0..100).for_each(|_| flooded.submit(Moment::at_tick(tick), idle_control(Mode::Pinball)));
        flooded.advance(tick + 1, tick.saturating_sub(10));
    }
    flooded.seek(0);
    let origin = flooded.game().ticks();
    calm.advance(origin, origin);
    assert!((450..=500).contains(&origin) && hash(flooded.game()) == hash(calm.game()), "{origin}");
}

#[test]
fn each_mode_reports_what_happens_with_its_place_and_strength() {
    let events = |name: &str| {
        let header = Header { table: built_in(name), options: Options::demo(), seed: 1 };
        let (mut timeline, mut bookmark) = (Timeline::new(header), Bookmark::default());
        let step = |_| {
            timeline.step();
            timeline.events(&mut bookmark).cloned().collect::<Vec<_>>()
        };
        (0..4_000).flat_map(step).collect::<Vec<_>>()
    };
    type Test = fn(&EventKind) -> bool;
    let cases: [(&str, Test); 6] = [
        ("nova", |kind| *kind == EventKind::Plunged),
        ("nova", |kind| matches!(kind, EventKind::Hit(_))),
        ("squash", |kind| matches!(kind, EventKind::Struck { .. })),
        ("squash", |kind| matches!(kind, EventKind::Bounce(Some(_)))),
        ("sandbox", |kind| *kind == EventKind::Thrown),
        ("sandbox", |kind| *kind == EventKind::Bounce(None)),
    ];
    for (name, is_wanted) in cases {
        let event = events(name).into_iter().find(|event| is_wanted(&event.kind)).expect(name);
        let table = built_in(name);
        assert!(event.tick > 0 && event.strength > 0.0, "{event:?}");
        assert!(table.area().contains(event.place) && event.place != table.size / 2.0, "{event:?}");
    }
}

#[test]
fn a_person_cannot_work_the_computers_seat() {
    let mut timeline = Timeline::new(header(&built_in("squash"), Opponent::Computer(Rival::HARD)));
    timeline.submit(Moment(0), Control::Squash(Seat::Second, squash::Control::Left));
    timeline.step();
    let ModeScene::Squash(scene) = timeline.game().scene(false).mode else { panic!("not squash") };
    assert_eq!(scene.runners[1].velocity, 0.0);
}
