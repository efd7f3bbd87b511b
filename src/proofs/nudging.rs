//! A nudge can save a ball at an outlane.

use std::f64::consts::TAU;
use std::sync::Arc;

use glam::DVec2;

use crate::game::pinball::{Control, Format, Nudge, Pinball};
use crate::physics::{Body, Sixteenth};
use crate::table::{Part, Table};
use crate::testing::built_in;

/// How long a ball is followed, in ticks.
const FOLLOW: usize = 600;

/// A ball is at an outlane within so many diameters of the top of the wall between the lanes.
const NEAR: f64 = 3.0;

/// A person can time a nudge to within so many ticks: 67 ms.
const WINDOW: usize = 4;

/// Plays on with no hand on the table, and tells whether the ball reaches a flipper. `watch` sees
/// the game before each tick.
fn reaches_a_flipper(mut game: Pinball, mut watch: impl FnMut(&Pinball)) -> bool {
    let table = Arc::clone(&game.stage().table);
    let is_flipper = |body: Body| table.owner(body).is_some_and(|it| table.flippers.contains(&it));
    let line = table.flippers.iter().map(|&it| table.part(it).center.y).fold(0.0, f64::max);
    for _ in 0..FOLLOW {
        // A ball that is below the flippers can only touch them from behind.
        if game.live_balls().all(|ball| ball.position.y > line + table.ball_size()) {
            break;
        }
        watch(&game);
        game.tick();
        if game.stage().world.contacts().iter().any(|contact| is_flipper(contact.with)) {
            return true;
        }
    }
    false
}

/// The game at each tick of a ball's last stay at an outlane, for a ball that is then lost there.
fn lost_at_an_outlane(table: &Arc<Table>, rng: &mut fastrand::Rng) -> Option<Vec<Pinball>> {
    let top = |part: &Part| {
        let highest = part.shapes.iter().map(|shape| shape.bounds());
        highest.min_by(|a, b| a.min.y.total_cmp(&b.min.y)).map(|bounds| bounds.min)
    };
    let tops: Vec<DVec2> =
        table.parts.iter().filter(|part| part.element == "inlane").filter_map(top).collect();
    let from = table.size * DVec2::new(0.2 + 0.55 * rng.f64(), 0.45 + 0.2 * rng.f64());
    let velocity = DVec2::from_angle(rng.f64() * TAU) * rng.f64() * 30.0 * table.ball_size();
    let ball = table.ball.launched(from, velocity);
    if table.world.obstacle(&ball).is_some() {
        return None;
    }
    let (mut stay, mut last) = (Vec::<Pinball>::new(), from);
    let game = Pinball::new(Arc::clone(table), Format::default(), rng.u64(..), &[ball]);
    let is_safe = reaches_a_flipper(game, |game| {
        last = game.stage().world.balls()[0].position;
        if tops.iter().any(|top| top.distance(last) < NEAR * table.ball_size()) {
            if stay.last().is_some_and(|it| it.stage().tick + 1 < game.stage().tick) {
                stay.clear();
            }
            stay.push(game.clone());
        }
    });
    let pivots = || table.flippers.iter().map(|&it| table.part(it).center);
    let lowest = pivots().map(|pivot| pivot.y).fold(0.0, f64::max);
    let sides =
        [-1.0, 1.0].map(|way| pivots().any(|it| it.y == lowest && (it.x - last.x) * way > 0.0));
    (!is_safe && last.y > lowest && sides != [true; 2] && !stay.is_empty()).then_some(stay)
}

/// The longest run of ticks at which the same nudge saves the ball.
fn longest_window(stay: &[Pinball]) -> usize {
    let window = |nudge| {
        let saves = |game: &Pinball| {
            let mut game = game.clone();
            game.control(Sixteenth::FIRST, Control::Nudge(nudge));
            reaches_a_flipper(game, |_| {})
        };
        let saved: Vec<bool> = stay.iter().map(saves).collect();
        saved.split(|&is_saved| !is_saved).map(<[bool]>::len).max().unwrap_or(0)
    };
    [Nudge::Left, Nudge::Up, Nudge::Right].map(window).into_iter().max().unwrap_or(0)
}

#[test]
fn proof_a_nudge_saves_balls_at_the_outlanes() {
    const CASES: usize = 200;
    for name in ["nova", "circuit", "foundry", "keep", "reef"] {
        let (table, mut rng) = (built_in(name), fastrand::Rng::with_seed(13));
        let cases = (0..200 * CASES).filter_map(|_| lost_at_an_outlane(&table, &mut rng));
        let windows: Vec<usize> = cases.take(CASES).map(|stay| longest_window(&stay)).collect();
        let [at_all, by_hand] =
            [1, WINDOW].map(|least| windows.iter().filter(|&&window| window >= least).count());
        println!(
            "{name}: of {} balls lost at an outlane, one nudge saves {at_all}, \
             and {by_hand} with {WINDOW} ticks or more to time it in",
            windows.len()
        );
        assert!(windows.len() == CASES && at_all >= CASES / 2 && by_hand >= CASES / 5, "{name}");
    }
}
