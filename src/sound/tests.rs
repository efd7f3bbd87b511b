//! Nobody listens to these, so they measure: peaks, steps between samples, pitches and balance.

use std::sync::Arc;

use glam::{DVec2, Vec2};

use super::effects::{self, Effect};
use super::jukebox::Jukebox;
use super::performer::Performer;
use super::synth::{Cue, Frame, Mixer, SAMPLE_RATE, Tone};
use super::*;
use crate::game::{Control, Header, Moment, Options, Random, Timeline, pinball};
use crate::table::{Occasion, Side, Table, Timbre};
use crate::testing::{built_in, table};

/// A box with no gravity, in which a ball flies straight.
const BOX: &str = "name = \"Box\"\nsize = [800, 800]\n[ball]\nradius = 8\nstart = [400, 700]\n\
    [[wall]]\npoints = [[10, 10], [790, 10], [790, 790], [10, 790]]\nclosed = true\n";

/// From the first cue until all is silent again.
fn render(cues: impl IntoIterator<Item = Cue>) -> Vec<Frame> {
    let mut mixer = Mixer::default();
    cues.into_iter().for_each(|cue| mixer.cue(cue));
    std::iter::from_fn(|| (!mixer.is_silent()).then(|| mixer.next_frame())).collect()
}

fn struck(effect: Effect, x: f64, force: f32) -> Vec<Frame> {
    let (table, mut cues) = (table(BOX), Vec::new());
    let mut performer = Performer { table: &table, random: &mut Random::new(1), cues: &mut cues };
    performer.strike(effect, DVec2::new(x, 0.0), force);
    render(cues)
}

/// A game of loose balls, each given as x, y, vx and vy.
fn game(table: &Arc<Table>, balls: &[[f64; 4]]) -> Timeline {
    let ball = |&[x, y, vx, vy]: &[f64; 4]| table.ball.launched((x, y).into(), (vx, vy).into());
    let options = Options { loose_balls: balls.iter().map(ball).collect(), ..Options::demo() };
    let autopilot = balls.is_empty();
    Timeline::new(Header {
        table: Arc::clone(table),
        options: Options { autopilot, ..options },
        seed: 1,
    })
}

fn record(mut timeline: Timeline, ticks: u64) -> Vec<Frame> {
    let (mut recording, mut frames) = (Recording::new(&timeline, ticks), Vec::new());
    for _ in 0..ticks {
        timeline.step();
        frames.extend(recording.tick(&timeline));
    }
    frames
}

/// The cues of each tick.
fn follow(mut timeline: Timeline, ticks: u64) -> Vec<Vec<Cue>> {
    let mut soundtrack = Soundtrack::new(&timeline);
    let tick = |_| {
        timeline.step();
        soundtrack.follow(&timeline)
    };
    (0..ticks).map(tick).collect()
}

fn peak(frames: &[Frame]) -> u16 {
    frames.iter().flatten().map(|sample| sample.unsigned_abs()).max().unwrap_or(0)
}

fn energy(samples: impl Iterator<Item = i16>) -> f32 {
    samples.map(|sample| f32::from(sample) * f32::from(sample)).sum()
}

fn channel(frames: &[Frame], side: usize) -> impl Iterator<Item = i16> {
    frames.iter().map(move |frame| frame[side])
}

fn steps(frames: &[Frame]) -> impl Iterator<Item = i16> {
    frames.windows(2).map(|pair| pair[1][0].saturating_sub(pair[0][0]))
}

/// The pitch of a sine wave whose samples would change as quickly as these do.
fn brightness(frames: &[Frame]) -> f32 {
    let radians = (energy(steps(frames)) / energy(channel(frames, 0))).sqrt();
    radians * SAMPLE_RATE as f32 / std::f32::consts::TAU
}

/// How much of one pitch there is.
fn strength_at(frames: &[Frame], hertz: f32) -> f32 {
    let step = std::f32::consts::TAU * hertz / SAMPLE_RATE as f32;
    let turned = channel(frames, 0)
        .zip(0..)
        .map(|(it, at)| Vec2::from_angle(step * at as f32) * f32::from(it));
    turned.sum::<Vec2>().length()
}

#[test]
fn knocks_begin_and_end_without_a_click_and_are_not_shrill() {
    use effects::*;
    for effect in [KNOCK, CLACK, FLIPPER_UP, PLUNGER, BUMPER, SLINGSHOT, DRAIN, TILT, RACKET, TIN] {
        let frames = struck(effect, 400.0, 1.0);
        let first = frames.iter().position(|&frame| frame != [0; 2]).unwrap();
        assert!(peak(&frames) > 3_000, "{effect:?}");
        assert!(peak(&frames[first..first + 4]) < peak(&frames) / 20, "{effect:?}");
        assert_eq!(peak(&frames[frames.len() - 100..]), 0, "{effect:?}");
        assert!(brightness(&frames) < 2_000.0, "{effect:?}");
    }
}

#[test]
fn a_harder_blow_is_louder_and_brighter() {
    let [soft, hard] = [0.1, 1.0].map(|force| struck(effects::KNOCK, 400.0, force));
    assert!(peak(&hard) > 4 * peak(&soft));
    assert!(brightness(&hard) > 1.25 * brightness(&soft));
}

#[test]
fn a_bounce_is_heard_on_the_side_where_it_happened() {
    for (ball, side) in [([60.0, 400.0, -600.0, 0.0], 0), ([740.0, 400.0, 600.0, 0.0], 1)] {
        let frames = record(game(&table(BOX), &[ball]), 12);
        assert!(energy(channel(&frames, side)) > 8.0 * energy(channel(&frames, 1 - side)));
    }
}

#[test]
fn a_ball_is_heard_to_roll_and_one_at_rest_is_silent() {
    let loudest = |speed| peak(&record(game(&table(BOX), &[[100.0, 400.0, speed, 0.0]]), 20));
    assert_eq!(loudest(0.0), 0);
    assert!(0 < loudest(100.0) && 2 * loudest(100.0) < loudest(700.0));
}

#[test]
fn six_balls_among_bumpers_never_clip_and_sound_the_same_each_time() {
    let bumper = |place: u32| {
        let [x, y] = [place % 5, place / 5].map(|it| 100 + 150 * it);
        format!("[[bumper]]\ncenter = [{x}, {y}]\nradius = 55\nkick = 400\n")
    };
    let bumpers: String = (0..20).map(bumper).collect();
    let table = table(&format!("{BOX}{bumpers}[physics]\nmax_speed = 3000"));
    let balls = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0].map(|it| [175.0, 60.0 + 80.0 * it, 900.0, 700.0]);
    let frames = record(game(&table, &balls), 90);
    assert!((25_000..29_200).contains(&peak(&frames)), "{}", peak(&frames));
    assert!(frames[..8_000] == record(game(&table, &balls), 11)[..8_000]);
}

#[test]
fn the_limiter_turns_a_wave_down_and_does_not_flatten_it() {
    let frames = render([Cue::Effect(Tone::sine(440.0, 0.5, 0.1).held(0.2)); 1_000]);
    let held = &frames[2_400..7_200];
    assert!((28_000..29_200).contains(&peak(&frames)));
    assert!(strength_at(held, 1_320.0) < strength_at(held, 440.0) / 100.0);
}

#[test]
fn a_new_sound_is_heard_however_many_quiet_ones_ring_on() {
    let ringing = [Cue::Effect(Tone::sine(200.0, 0.001, 0.1).held(0.2)); 500];
    let knock = Cue::Effect(Tone::sine(700.0, 0.5, 0.1).after(0.05));
    assert!(peak(&render(ringing.into_iter().chain([knock]))) > 9_000);
}

#[test]
fn stopping_a_tune_or_muting_does_not_click() {
    let stops: [fn(&mut Mixer); 2] = [|it| it.cue(Cue::StopMusic), |it| it.set_volume(0.0)];
    for stop in stops {
        let mut mixer = Mixer::default();
        mixer.cue(Cue::Music(Tone::sine(100.0, 0.8, 1.0).held(9.0)));
        let mut frames: Vec<Frame> = (0..1_050).map(|_| mixer.next_frame()).collect();
        stop(&mut mixer);
        frames.extend((0..6_000).map(|_| mixer.next_frame()));
        assert!(steps(&frames[500..]).all(|step| step.abs() < 300));
        assert_eq!(peak(&frames[6_500..]), 0);
    }
}

#[test]
fn every_timbre_is_in_tune_and_about_as_loud_as_the_others() {
    let energies = Timbre::NAMED.map(|(name, timbre)| {
        let frames = render(instrument::note(timbre, 0, 0.2, 0.2).map(Cue::Music));
        let at = |hertz| strength_at(&frames[..9_600], hertz);
        assert!(at(440.0) > 4.0 * at(415.3).max(at(466.2)), "{name}");
        energy(channel(&frames[..9_600], 0))
    });
    assert!(energies.iter().all(|a| energies.iter().all(|b| *a < 2.0 * b)), "{energies:?}");
}

/// The pitch of each tone of a tune, in whole hertz.
fn music(cues: &[Cue]) -> Vec<u32> {
    let pitch = |cue: &Cue| if let Cue::Music(tone) = cue { Some(tone.hertz as u32) } else { None };
    cues.iter().filter_map(pitch).collect()
}

#[test]
fn a_rule_starts_a_tune_in_the_tables_key() {
    let more = "[voice]\nkey = \"A\"\n[[tune]]\nname = \"own\"\nnotes = \"8\"\n\
        [[lane]]\nname = \"line\"\npoints = [[200, 10], [200, 790]]\n\
        [[rule]]\nwhen = \"hit line\"\ndo = \"tune own\"";
    let cues = follow(game(&table(&format!("{BOX}{more}")), &[[100.0, 400.0, 600.0, 0.0]]), 30);
    assert_eq!(music(&cues.concat())[..2], [440, 880]);
}

#[test]
fn a_greater_tune_cuts_in_and_only_lasting_news_waits_for_it() {
    let (table, mut jukebox) = (table(BOX), Jukebox::default());
    let mut play = |tick, occasions: &[Occasion]| {
        let mut cues = Vec::new();
        occasions.iter().for_each(|occasion| jukebox.ask_for(occasion.tune()));
        jukebox.play(&table.voice, tick, &mut cues);
        cues
    };
    let multiball = play(0, &[Occasion::Goal, Occasion::Multiball]);
    assert_eq!(play(10, &[Occasion::Finale])[0], Cue::StopMusic);
    assert_eq!(play(20, &[Occasion::Jackpot, Occasion::Multiball]), []);
    assert_eq!(play(600, &[]), multiball);
    assert_eq!(play(1_200, &[]), []);
}

#[test]
fn each_step_through_a_bank_or_a_combo_plays_a_higher_run() {
    let lane = |x, more: &str| {
        format!("[[lane]]\nname = \"row\"\npoints = [[{x}, 9], [{x}, 790]]\n{more}")
    };
    let bank = [200, 300, 400, 500].map(|x| lane(x, "letters = \"A\"\n")).concat();
    let rule = "[[rule]]\nwhen = \"hit row\"\nif = \"after row 3\"\ndo = \"score 1\"";
    let combo = [200, 300, 400, 500].map(|x| lane(x, "")).concat() + rule;
    for more in [bank, combo] {
        let ticks =
            follow(game(&table(&format!("{BOX}{more}")), &[[100.0, 400.0, 600.0, 0.0]]), 45);
        // A run's last note begins latest, and its first tone is its own pitch.
        let top = |cues: &Vec<Cue>| {
            let tones = cues
                .iter()
                .filter_map(|cue| if let Cue::Effect(it) = cue { Some(it) } else { None });
            tones
                .rev()
                .filter(|it| it.delay > 0.1)
                .max_by(|a, b| a.delay.total_cmp(&b.delay))
                .map(|it| it.hertz)
        };
        let tops: Vec<f32> = ticks.iter().filter_map(top).collect();
        assert!(tops.len() == 4 && tops.is_sorted_by(|a, b| a < b), "{tops:?}");
    }
}

#[test]
fn a_key_is_heard_before_its_tick_and_only_once() {
    let mut timeline = game(&built_in("classic"), &[[400.0, 100.0, 0.0, 0.0]]);
    let mut soundtrack = Soundtrack::new(&timeline);
    let flip = pinball::Control::Flipper { side: Side::Left, down: true };
    timeline.submit(Moment(3), Control::Pinball(flip));
    assert_eq!(soundtrack.anticipate(&timeline).len(), effects::FLIPPER_UP.len());
    assert_eq!([soundtrack.follow(&timeline), soundtrack.anticipate(&timeline)], [[], []]);
    timeline.step();
    assert_eq!(soundtrack.follow(&timeline), []);
}

#[test]
fn the_tin_the_wall_and_the_floor_each_have_their_sound() {
    let table = built_in("squash");
    let court = table.court.unwrap();
    let radius = table.ball.radius;
    for (depth, height, effect) in [
        (radius, court.tin - 1.0, effects::TIN),
        (radius, court.tin + 1.0, effects::COURT_WALL),
        (300.0, radius, effects::COURT_FLOOR),
    ] {
        assert_eq!(squash::surface(court.place(depth, height), &court, radius), effect);
    }
}

#[test]
fn every_kind_of_game_makes_sound() {
    for name in ["classic", "squash", "sandbox"] {
        assert!(peak(&record(game(&built_in(name), &[]), 180)) > 2_000, "{name}");
    }
}
