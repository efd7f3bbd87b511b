//! Plays seeded games between two kinds of player, and counts what happens.

use super::players::{Player, Style};
use crate::game::EventKind;
use crate::game::squash::contest::{Contest, Phase};
use crate::game::squash::{Call, Seat, Shot};
use crate::physics::DT;
use crate::testing::built_in;

/// No game comes near this, which is an hour.
const MOST_TICKS: u32 = 216_000;

/// Unless it says otherwise, a count is the first seat's.
#[derive(Debug, Default)]
pub struct Tally {
    games: u32,
    wins: u32,
    /// Of both seats, with every call and replay watched to its end.
    ticks: u64,
    /// The good shots in each rally, and how many rallies ended in either seat's winner.
    rallies: Vec<u32>,
    winners: u32,
    /// Each kind of shot, in the order of the enum, and how many were volleys.
    shots: [u32; 4],
    volleys: u32,
    /// Its kills that won the rally, and those that found the tin.
    kills: [u32; 2],
    /// The second seat's good serves, and how many of them came back.
    serves: u32,
    returns: u32,
}

fn percent(part: u32, whole: u32) -> f64 {
    100.0 * f64::from(part) / f64::from(whole.max(1))
}

impl Tally {
    pub const HEADINGS: &str =
        "  won s/point rally winners returns drop drive  lob kill volley kills won, tinned";

    /// Plays games with the seeds from 0, and the first serve taking turns.
    pub fn of(styles: [Style; 2], games: u32) -> Self {
        let mut tally = Self { games, ..Self::default() };
        (0..games).for_each(|seed| tally.play(styles, seed.into()));
        tally.rallies.sort_unstable();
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
            self.ticks += 1;
            for event in contest.stage.take_events() {
                if let EventKind::Struck { seat: Seat::First, shot, touch } = event.kind
                    && contest.rally > 1
                {
                    self.shots[shot as usize] += 1;
                    self.volleys += u32::from(touch.is_volley);
                }
            }
            if let (Phase::Called(call, _), 0) = (contest.phase, contest.age) {
                self.note(call, std::mem::replace(&mut server, contest.turn), &contest);
            }
            if contest.phase == Phase::Over {
                self.winners += contest.winners.iter().sum::<u32>();
                return self.wins += u32::from(contest.score.winner() == Some(Seat::First));
            }
        }
        panic!("{styles:?} with seed {seed} never ended");
    }

    fn note(&mut self, call: Call, server: Seat, contest: &Contest) {
        self.rallies.push(contest.rally);
        // A replay runs at half speed.
        self.ticks += contest.highlight.as_ref().map_or(0, |it| 2 * (it.end - it.start));
        if server == Seat::Second {
            self.serves += u32::from(contest.rally >= 1);
            self.returns += u32::from(contest.rally >= 2);
        }
        if contest.last_shot == Some((Seat::First, Shot::Kill)) {
            self.kills[usize::from(call != Call::DoubleBounce)] += 1;
        }
    }

    pub fn won(&self) -> f64 {
        percent(self.wins, self.games)
    }

    pub fn seconds_a_point(&self) -> f64 {
        self.ticks as f64 * DT / self.rallies.len() as f64
    }

    pub fn median_rally(&self) -> u32 {
        self.rallies[self.rallies.len() / 2]
    }

    pub fn winners(&self) -> f64 {
        percent(self.winners, self.rallies.len() as u32)
    }

    pub fn returns(&self) -> f64 {
        percent(self.returns, self.serves)
    }

    pub fn share_of(&self, shot: Shot) -> f64 {
        percent(self.shots[shot as usize], self.shots.iter().sum())
    }

    pub fn volleys(&self) -> f64 {
        percent(self.volleys, self.shots.iter().sum())
    }

    /// Its figures, to stand under the headings.
    pub fn row(&self) -> String {
        let shares = [Shot::Drop, Shot::Drive, Shot::Lob, Shot::Kill].map(|it| self.share_of(it));
        let kills = self.kills.map(|it| percent(it, self.shots[Shot::Kill as usize]));
        format!(
            "{:5.1}{:8.1}{:6}{:8.0}{:8.0}{}{:7.0}{:10.0}{:8.0}",
            self.won(),
            self.seconds_a_point(),
            self.median_rally(),
            self.winners(),
            self.returns(),
            shares.map(|share| format!("{share:5.0}")).concat(),
            self.volleys(),
            kills[0],
            kills[1]
        )
    }
}
