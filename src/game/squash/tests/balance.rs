//! Whole games between kinds of player, which show that skill wins and tricks do not.

use crate::game::squash::computer::Computer;
use crate::game::squash::contest::{Contest, Phase};
use crate::game::squash::level::Skill;
use crate::game::squash::racket::SWEET_TIME;
use crate::game::squash::referee::Call;
use crate::game::squash::{Control, Level, Seat, Shot};
use crate::physics::DT;
use crate::testing::built_in;

use Level::{Easy, Hard, Medium};

/// No game comes near this, which is an hour.
const MOST_TICKS: u32 = 216_000;

const FLAWLESS: Skill = Skill {
    reaction: 0.0,
    pace: 1.0,
    timing_error: 0.0,
    footing_error: 0.0,
    judgement_error: 0.0,
    ambition: 1.0,
    groove: 0.0,
};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Style {
    Plays(Level),
    /// Presses nothing, so its serves play themselves.
    Idle,
    /// Never moves, but swings as well as can be from wherever the serve left it.
    Rooted,
    /// Presses this shot's key on every tick.
    Holds(Shot),
    /// Runs and times the ball like the medium level, but has only one shot.
    Repeats(Shot),
    /// The same with the hard level's speed and reactions, and flawless timing and footwork.
    Perfects(Shot),
    /// Is at this depth the moment that it has served or returned the serve, with flawless timing
    /// and choice of shot.
    Camps(f64),
    /// Sees the mark late, runs at it with the keys, and drives with poor timing.
    Novice,
}

struct Player {
    style: Style,
    seat: Seat,
    computer: Computer,
    rng: fastrand::Rng,
    /// How late the novice's next swing is, in seconds.
    lateness: f64,
}

impl Player {
    fn new(style: Style, seat: Seat, seed: u64, contest: &mut Contest) -> Self {
        let skill = match style {
            Style::Plays(level) => level.skill(),
            Style::Repeats(_) => Medium.skill(),
            Style::Perfects(_) => Skill { timing_error: 0.0, footing_error: 0.0, ..Hard.skill() },
            Style::Rooted | Style::Camps(_) => Skill { pace: 0.0, ..FLAWLESS },
            _ => FLAWLESS,
        };
        contest.runners[seat as usize].top_speed *= skill.pace;
        contest.is_guided |= style == Style::Novice;
        let computer = Computer::new(seat, skill, 2 * seed + seat as u64);
        Self { style, seat, computer, rng: fastrand::Rng::with_seed(seed), lateness: 0.0 }
    }

    fn play(&mut self, contest: &mut Contest) {
        if let (Style::Camps(depth), Phase::Rally(flight)) = (self.style, contest.phase)
            && !(flight.is_serve && contest.turn == self.seat)
        {
            contest.runners[self.seat as usize].depth = depth;
        }
        let control = match self.style {
            Style::Idle => None,
            Style::Holds(shot) => Some(Control::Swing(shot)),
            Style::Novice => self.fumble(contest),
            Style::Repeats(shot) | Style::Perfects(shot) => {
                self.computer.play(contest).map(|control| match control {
                    Control::Swing(_) => Control::Swing(shot),
                    other => other,
                })
            }
            _ => self.computer.play(contest),
        };
        if let Some(control) = control {
            contest.control(self.seat, control, 0.0);
        }
    }

    fn fumble(&mut self, contest: &Contest) -> Option<Control> {
        let Some(mark) = contest.mark else {
            let serves = contest.phase == Phase::Serve && contest.turn == self.seat;
            return (serves && self.rng.u8(..60) == 0).then_some(Control::Swing(Shot::Drive));
        };
        let age = f64::from(contest.age) * DT;
        if contest.age == 0 {
            self.lateness = (self.rng.f64() - 0.5) * 0.5;
        }
        match mark.depth - contest.runner(self.seat).depth {
            _ if age >= mark.chance.time - SWEET_TIME + self.lateness => {
                Some(Control::Swing(Shot::Drive))
            }
            _ if age < 0.6 => None,
            ..0.0 => Some(Control::Left),
            0.0 => None,
            _ => Some(Control::Right),
        }
    }
}

#[derive(Debug, Default)]
struct Tally {
    games: u32,
    /// By the first seat.
    wins: u32,
    points: u32,
    /// Each rally's good shots, and its call.
    rallies: Vec<(u32, Call)>,
    /// The second seat's good serves, and how many of them came back.
    serves: u32,
    returns: u32,
}

impl Tally {
    /// Plays games with the seeds from 0, and the first serve taking turns.
    fn of(styles: [Style; 2], games: u32) -> Self {
        let mut tally = Self { games, ..Self::default() };
        (0..games).for_each(|seed| tally.play(styles, seed.into()));
        tally.rallies.sort_by_key(|rally| rally.0);
        tally
    }

    fn play(&mut self, styles: [Style; 2], seed: u64) {
        let mut server = Seat::BOTH[seed as usize % 2];
        let mut contest = Contest::new(built_in("squash"), 1, server, &[]);
        let mut players =
            Seat::BOTH.map(|seat| Player::new(styles[seat as usize], seat, seed, &mut contest));
        for _ in 0..MOST_TICKS {
            players.iter_mut().for_each(|player| player.play(&mut contest));
            contest.tick();
            let (Phase::Called(call, _), 0) = (contest.phase, contest.age) else { continue };
            self.rallies.push((contest.rally, call));
            self.points += u32::from(contest.turn == Seat::First);
            if std::mem::replace(&mut server, contest.turn) == Seat::Second {
                self.serves += u32::from(contest.rally >= 1);
                self.returns += u32::from(contest.rally >= 2);
            }
            if let Some(winner) = contest.score.winner() {
                return self.wins += u32::from(winner == Seat::First);
            }
        }
        panic!("{styles:?} with seed {seed} never ended");
    }

    fn won(&self) -> f64 {
        percent(self.wins, self.games)
    }

    fn median_rally(&self) -> u32 {
        self.rallies[self.rallies.len() / 2].0
    }

    fn print(&self, [first, second]: [Style; 2]) {
        let count = self.rallies.len() as u32;
        let calls = [Call::DoubleBounce, Call::Tin, Call::Out, Call::Down, Call::Fault].map(|it| {
            let times = self.rallies.iter().filter(|rally| rally.1 == it).count();
            format!("{:6.1}", percent(times as u32, count))
        });
        println!(
            "{:23}{:14}{:6.1}{:7.1}{:6}{:8.1} {}",
            format!("{first:?}"),
            format!("{second:?}"),
            self.won(),
            percent(self.points, count),
            self.median_rally(),
            percent(self.returns, self.serves),
            calls.concat()
        );
    }
}

fn percent(part: u32, whole: u32) -> f64 {
    100.0 * f64::from(part) / f64::from(whole.max(1))
}

/// Two styles, and what must hold of the games between them.
type Pairing = (Style, Level, fn(&Tally) -> bool);

fn ladder() -> Vec<Pairing> {
    let beats = |tally: &Tally| tally.won() >= 80.0;
    vec![(Style::Plays(Medium), Easy, beats), (Style::Plays(Hard), Medium, beats)]
}

fn equals(holds: fn(&Tally) -> bool) -> Vec<Pairing> {
    Level::ALL.map(|level| (Style::Plays(level), level, holds)).into()
}

fn idlers() -> Vec<Pairing> {
    let styles = [Style::Idle, Style::Rooted].into_iter().chain(Shot::ALL.map(Style::Holds));
    styles.map(|style| -> Pairing { (style, Easy, |tally| tally.won() <= 10.0) }).collect()
}

/// With campers `spacing` apart, from one wall to the other.
fn tricks(spacing: usize) -> Vec<Pairing> {
    let repeaters = [Style::Repeats, Style::Perfects].map(|style| Shot::ALL.map(style));
    let campers = (35..=940).step_by(spacing).map(|depth| Style::Camps(depth.into()));
    let styles = repeaters.into_iter().flatten().chain(campers);
    styles.map(|style| -> Pairing { (style, Medium, |tally| tally.won() <= 30.0) }).collect()
}

fn novice() -> Vec<Pairing> {
    vec![(Style::Novice, Easy, |tally| percent(tally.returns, tally.serves) >= 50.0)]
}

fn has_real_rallies(tally: &Tally) -> bool {
    (5..=15).contains(&tally.median_rally())
}

/// Prints a line for each pairing, and fails at the end if any missed its target.
fn measure(pairings: impl IntoIterator<Item = Pairing>, games: u32) {
    println!(
        "{:37} games points rally returns double   tin   out  down fault",
        "% of each, for the first player"
    );
    let misses = pairings.into_iter().filter_map(|(style, level, holds)| {
        let styles = [style, Style::Plays(level)];
        let tally = Tally::of(styles, games);
        tally.print(styles);
        (!holds(&tally)).then_some(styles)
    });
    assert_eq!(misses.collect::<Vec<_>>(), Vec::<[Style; 2]>::new());
}

#[test]
fn each_level_beats_the_one_below() {
    measure(ladder(), 10);
}

#[test]
fn equal_levels_have_real_rallies() {
    measure(equals(has_real_rallies), 3);
}

#[test]
fn standing_still_or_holding_a_key_loses_to_easy() {
    measure(idlers(), 3);
}

#[test]
fn one_shot_or_one_spot_loses_to_medium() {
    measure(tricks(150), 4);
}

#[test]
fn a_new_player_returns_most_serves() {
    measure(novice(), 5);
}

#[test]
#[ignore = "plays thousands of games; run it with --nocapture for the figures"]
fn the_targets_hold_over_200_games_for_each_pairing() {
    let even = equals(|tally| has_real_rallies(tally) && (40.0..=60.0).contains(&tally.won()));
    measure([ladder(), even, idlers(), novice(), tricks(25)].concat(), 200);
}
