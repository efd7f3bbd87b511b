//! Lessons, drills, and the campaign's stars.

use super::*;
use crate::physics::Sixteenth;
use crate::workshop::{Shot, aimable};

fn easiest_shot() -> Shot {
    aimable(&built_in("nova")).into_iter().max_by(|a, b| a.window.total_cmp(&b.window)).unwrap()
}

impl Person {
    /// Waits for a ball to be fed, and flips so many milliseconds after the best moment.
    fn shoot(&mut self, shot: &Shot, late: i64) -> &mut Self {
        while self.ticks() > 0 {
            self.wait(1);
        }
        while self.wait(1).ticks() == 0 {}
        let best = (shot.best.0 as f64 * Sixteenth::SECONDS * 1e3).round() as i64;
        self.wait((best - 17 + late) as u64).tap(if shot.side == Side::Left { 'z' } else { '/' })
    }

    /// Does something every tenth of a second until the screen shows `text`.
    fn repeat_until(&mut self, text: &str, mut act: impl FnMut(&mut Self)) -> &mut Self {
        let is_reached = (0..900).any(|_| {
            act(self);
            self.wait(100).screen().contains(text)
        });
        assert!(is_reached, "no {text:?} in\n{}", self.screen());
        self
    }
}

#[test]
fn a_newcomer_is_pointed_to_the_lessons_and_can_finish_them_without_key_releases() {
    let (mut person, shot) = (Person::new(Start::Title), easiest_shot());
    person.sees("▶ Play Nova").sees("start here").choose("Learn").choose("Lessons").sees("1/6");
    let start = person.now;
    person.wait(800).tap(' ').repeat_until("2/6", |_| {}).repeat_until("3/6", |person| {
        let (game, size) = (person.pinball(), person.game().table().size);
        if game.awaits_launch() {
            person.tap(' ').wait(1_500);
        } else if game.live_balls().any(|ball| ball.position.y > 0.82 * size.y) {
            person.tap('z').tap('/').wait(200);
        }
    });
    person
        .wait(300)
        .tap(if shot.side == Side::Left { 'x' } else { '.' })
        .repeat_until("4/6", |_| {});
    person
        .shoot(&shot, 0)
        .repeat_until("5/6", |_| {})
        .wait(800)
        .tap('a')
        .repeat_until("6/6", |_| {});
    person.play_well(|person| person.game().squash().is_none_or(|it| it.contest().rally >= 2));
    person.wait(1_500).sees("★ done").sees("Medal: Graduate");
    assert!(person.now - start < Duration::from_secs(120));
}

#[test]
fn a_drill_says_how_early_or_late_each_flip_was() {
    let (mut person, shot) = (Person::new(Start::Title), easiest_shot());
    person.choose("Learn").choose("Drills").choose("Nova").choose(&shot.name).sees("HERE");
    person.shoot(&shot, 0).repeat_until("Hit, on the dot · 1 of 1", |_| {});
    person.shoot(&shot, -100).repeat_until("ms early · ", |_| {});
    person.shoot(&shot, 60).repeat_until("ms late · ", |_| {}).repeat_until("Flip before", |_| {});
}

#[test]
fn a_lost_level_says_how_far_short_it_fell_and_a_won_one_gives_stars() {
    let mut person = Person::new(Start::Title);
    person
        .use_kitty()
        .choose("Campaign")
        .choose(" 1")
        .sees("★★★")
        .sees("on the first ball")
        .press(Key::Enter);
    person.launch_until("Level 1 lost").sees("Your best try made");

    let mut person = Person::new(Start::Title);
    let levels = Arc::clone(&person.app.cx.facts.levels);
    let place = levels.iter().position(|level| level.table == "squash").unwrap();
    person.app.cx.facts.records.win(&levels[place - 1].id);
    let screen = person.choose("Campaign").sees("★··").screen();
    assert!(
        screen.lines().any(|it| it.contains(&levels[place + 1].title) && it.contains("open")),
        "{screen}"
    );
    person.choose(&format!("{:2}", place + 1)).press(Key::Enter).win().sees("★★★ Perfect");
    assert!(person.app.cx.facts.records.has_won(&format!("{}***", levels[place].id)));
}
