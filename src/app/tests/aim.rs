//! Model players at the far end of a link. Each knows only the frames that have reached it, and
//! the app knows only what its pacer has measured.

use std::collections::VecDeque;

use super::arcade::{SQUASH, lobby};
use super::*;
use crate::app::input::{Click, Event};
use crate::arcade::{Arcade, Identity};
use crate::game::pinball::{self, Autopilot, Plunge};
use crate::game::squash::{self, Computer, Phase, Rival, Seat, Shot};
use crate::game::{Moment, Random};
use crate::physics::{DT, Sixteenth};
use crate::profile::{Correction, Reach};
use crate::terminal::Pacer;

/// The standard deviations of each one-way delay and of a flip's timing, in seconds.
const JITTER: f64 = 0.005;
const TIMING_ERROR: f64 = 0.03;

/// One direction of a link. What it carries keeps its order.
struct Wire<T> {
    delay: f64,
    random: Random,
    queue: VecDeque<(Duration, T)>,
}

impl<T> Wire<T> {
    fn new(round_trip_ms: u64, seed: u64) -> Self {
        let delay = round_trip_ms as f64 / 2e3;
        Self { delay, random: Random::new(seed), queue: VecDeque::new() }
    }

    fn send(&mut self, it: T, at: Duration) {
        let error = (0..12).map(|_| self.random.fraction()).sum::<f64>() - 6.0;
        let delay = if self.delay > 0.0 { (self.delay + JITTER * error).max(0.0) } else { 0.0 };
        let earliest = self.queue.back().map(|last| last.0).unwrap_or_default();
        self.queue.push_back((earliest.max(at + Duration::from_secs_f64(delay)), it));
    }

    fn receive(&mut self, now: Duration) -> Option<T> {
        self.queue.pop_front_if(|it| it.0 <= now).map(|it| it.1)
    }

    fn due(&self) -> Option<Duration> {
        self.queue.front().map(|it| it.0)
    }
}

enum Message {
    Answer(u16),
    Key(char, bool),
    Click(Click),
}

enum Model {
    Pinball(Autopilot),
    Squash(SquashModel),
}

/// The computer's squash player, with a person's limits on what it has seen.
struct SquashModel {
    seat: Seat,
    computer: Computer,
    /// The latest shot that it has seen, and that shot's age in ticks when it first did.
    sighting: (u64, u32),
    /// The shot that it has served, which it may not have seen yet.
    served: Option<u64>,
}

impl SquashModel {
    const LEVEL: Rival = Rival::HARD;

    fn play(&mut self, game: &squash::Squash) -> Option<Message> {
        let contest = game.contest();
        if self.sighting.0 != contest.shots {
            self.sighting = (contest.shots, contest.age);
        }
        let is_waiting = match contest.phase {
            Phase::Serve => self.served == Some(contest.shots),
            Phase::Rally(_) if contest.turn == self.seat => {
                f64::from(contest.age.saturating_sub(self.sighting.1)) * DT
                    < Self::LEVEL.skill().reaction
            }
            _ => false,
        };
        let control = (!is_waiting).then(|| self.computer.play(contest)).flatten()?;
        self.served = (contest.phase == Phase::Serve).then_some(contest.shots);
        let (mouse, depth) = match control {
            squash::Control::RunTo(depth) => (Mouse::Down(Button::Left), depth),
            squash::Control::Swing(Shot::Lob) => (Mouse::WheelUp, 0.0),
            squash::Control::Swing(Shot::Drop) => (Mouse::WheelDown, 0.0),
            squash::Control::Swing(Shot::Kill) => (Mouse::Down(Button::Middle), 0.0),
            _ => (Mouse::Down(Button::Right), 0.0),
        };
        let place = Some(contest.court.place(depth, 0.0));
        Some(Message::Click(Click { mouse, place, item: None }))
    }
}

impl Model {
    /// What it does on seeing a frame, each with the time from then.
    fn see(&mut self, game: &Game) -> Vec<(Duration, Message)> {
        match (self, game.play()) {
            (Self::Pinball(autopilot), Play::Pinball(pinball)) => {
                let press = |(at, control): (Moment, _)| {
                    let key = match control {
                        pinball::Control::Flipper { side: Side::Left, down } => {
                            Message::Key('z', down)
                        }
                        pinball::Control::Flipper { down, .. } => Message::Key('m', down),
                        _ => Message::Key(' ', control == pinball::Control::Plunger(Plunge::Pull)),
                    };
                    (Duration::from_secs_f64(at.delay() + Sixteenth::SECONDS / 2.0), key)
                };
                autopilot.decide(pinball).into_iter().map(press).collect()
            }
            (Self::Squash(model), Play::Squash(squash)) => {
                Vec::from_iter(model.play(squash).map(|it| (Duration::ZERO, it)))
            }
            _ => Vec::new(),
        }
    }
}

struct Remote {
    person: Person,
    model: Model,
    pacer: Pacer,
    frames: Wire<(Game, Option<u16>)>,
    messages: Wire<Message>,
    drawn: u64,
}

impl Remote {
    fn new(mut person: Person, model: Model, round_trip_ms: u64, seed: u64) -> Self {
        person.use_kitty().app.cx.facts.abilities.reach = Reach::Hosted;
        let (frames, messages) = (Wire::new(round_trip_ms, seed), Wire::new(round_trip_ms, !seed));
        Self { person, model, pacer: Pacer::default(), frames, messages, drawn: 0 }
    }

    fn due(&self) -> Duration {
        let times = [self.person.app.deadline(), self.frames.due(), self.messages.due()];
        times.into_iter().flatten().min().unwrap()
    }

    fn run(&mut self, now: Duration) {
        /// About what a frame at 80×24 has.
        const FRAME_BYTES: usize = 120;
        self.person.now = now;
        self.person.app.advance(now);
        self.person.app.take_requests();
        if std::mem::replace(&mut self.drawn, self.person.ticks()) != self.drawn {
            self.frames.send((self.person.game(), self.pacer.send(FRAME_BYTES, true, now)), now);
        }
        while let Some((game, question)) = self.frames.receive(now) {
            question.into_iter().for_each(|it| self.messages.send(Message::Answer(it), now));
            for (wait, message) in self.model.see(&game) {
                self.messages.send(message, now + wait);
            }
        }
        while let Some(message) = self.messages.receive(now) {
            let app = &mut self.person.app;
            match message {
                Message::Answer(column) => {
                    self.pacer.answer(column, now);
                    app.set_link(self.pacer.link(now), now);
                }
                Message::Key(key, down) => {
                    _ = self.person.key(Key::Char(key), if down { 1 } else { 3 })
                }
                Message::Click(click) => app.stack.handle(&Event::Mouse(click), &mut app.cx),
            }
        }
    }
}

/// The median score of games with the seeds from 0.
fn median_score(table: &str, round_trip_ms: u64, lag: Correction, games: u64) -> u64 {
    let play = |seed| {
        let person = Person::with(Start::Play(built_in(table)), |setup| {
            (setup.seed, setup.settings.lag) = (seed, lag);
        });
        let model = Model::Pinball(Autopilot::new(!seed, TIMING_ERROR));
        let mut remote = Remote::new(person, model, round_trip_ms, seed);
        while !remote.person.app.stack.has_menu_on_top() {
            remote.run(remote.due());
            assert!(remote.person.now.as_secs() < 3_600, "seed {seed} never ends");
        }
        remote.person.pinball().players()[0].score
    };
    let mut scores: Vec<u64> = (0..games).map(play).collect();
    scores.sort_unstable();
    scores[scores.len() / 2]
}

/// Whether the far one of two twins wins a game between them. They take the first seat in turn.
fn far_twin_wins(round_trip_ms: u64, lag: Correction, seed: u64) -> bool {
    let (arcade, far_seat) = (Arcade::default(), Seat::BOTH[seed as usize % 2]);
    let mut twins = Seat::BOTH.map(|seat| {
        let (mut person, seed) = (Person::new(Start::Title), 2 * seed + seat as u64);
        person.app.enter(arcade.enter(Identity::Guest(seed), Some("Twin".into())));
        lobby(person.use_kitty(), SQUASH).settings().lag = lag;
        let computer = Computer::new(seat, SquashModel::LEVEL.skill(), seed);
        let model = Model::Squash(SquashModel { seat, computer, sighting: (0, 0), served: None });
        Remote::new(person, model, if seat == far_seat { round_trip_ms } else { 0 }, seed)
    });
    loop {
        let now = twins[0].due().min(twins[1].due());
        twins.iter_mut().for_each(|twin| twin.run(now));
        assert!(now.as_secs() < 3_600, "seed {seed} never ends:\n{}", twins[0].person.screen());
        let live = twins[0].person.app.stack.game().unwrap().0.lock();
        if live.is_over() {
            return live.game().squash().unwrap().score().winner() == Some(far_seat);
        }
    }
}

#[test]
fn a_model_player_scores_far_more_with_the_correction_than_without() {
    let [with, without] =
        [Correction::Auto, Correction::Off].map(|it| median_score("keep", 150, it, 5));
    assert!(with > 3 * without, "{with} and {without}");
}

#[test]
fn a_far_twin_loses_at_squash_without_the_correction() {
    assert!(!far_twin_wins(150, Correction::Off, 0));
}

fn keeps_four_fifths_of_its_score(table: &str, games: u64) {
    let near = median_score(table, 0, Correction::Auto, games);
    let shares = [50, 100, 150].map(|round_trip| {
        let far = median_score(table, round_trip, Correction::Auto, games);
        println!("{table}, {round_trip} ms: {far} of {near}, {}%", 100 * far / near);
        100 * far / near
    });
    println!("{table}, 100 ms, uncorrected: {}", median_score(table, 100, Correction::Off, games));
    assert!(shares.iter().all(|&share| share >= 80));
}

/// Nova's scores spread so widely that the median of 200 games moves by a fifth with their seeds.
#[test]
#[ignore = "plays thousands of games; run it with --nocapture for the figures"]
fn proof_lag_leaves_four_fifths_of_a_score_on_nova() {
    keeps_four_fifths_of_its_score("nova", 600);
}

#[test]
#[ignore = "plays a thousand games; run it with --nocapture for the figures"]
fn proof_lag_leaves_four_fifths_of_a_score_on_keep() {
    keeps_four_fifths_of_its_score("keep", 200);
}

#[test]
#[ignore = "plays hundreds of games; run it with --nocapture for the figures"]
fn proof_lag_leaves_twins_even_at_squash() {
    let [with, without] = [Correction::Auto, Correction::Off]
        .map(|lag| (0..200).filter(|&seed| far_twin_wins(150, lag, seed)).count());
    println!("the twin at 150 ms wins {with} of 200 games; {without} uncorrected");
    assert!((80..=120).contains(&with));
}
