//! Whole games between kinds of player, which show that skill wins and tricks do not.

use super::players::Style;
use super::tally::Tally;
use crate::game::squash::{Rival, Shot};

const EVERY_SHOT: [Shot; 4] = [Shot::Drop, Shot::Drive, Shot::Lob, Shot::Kill];

/// Two players, and what must hold of the games between them.
type Pairing = (Style, Rival, fn(&Tally) -> bool);

fn is_lively(tally: &Tally) -> bool {
    tally.seconds_a_point() <= 12.0 && tally.winners() > 50.0
}

fn levels() -> Vec<Pairing> {
    let beats = |tally: &Tally| tally.won() >= 80.0 && is_lively(tally);
    let [easy, medium, hard] = Rival::LEVELS;
    vec![(Style::Plays(medium), easy, beats), (Style::Plays(hard), medium, beats)]
}

fn ladder(holds: fn(&Tally) -> bool) -> Vec<Pairing> {
    Rival::ladder().filter_map(|lower| Some((Style::Plays(lower.next()?), lower, holds))).collect()
}

fn equals(holds: fn(&Tally) -> bool) -> Vec<Pairing> {
    Rival::LEVELS.map(|level| (Style::Plays(level), level, holds)).into()
}

fn lowest_rung() -> Rival {
    Rival::ladder().next().unwrap()
}

fn idlers() -> Vec<Pairing> {
    let styles = [Style::Idle, Style::Rooted].into_iter().chain(EVERY_SHOT.map(Style::Holds));
    let against = |style| {
        [Rival::EASY, lowest_rung()]
            .map(|it| -> Pairing { (style, it, |tally| tally.won() <= 10.0) })
    };
    styles.flat_map(against).collect()
}

/// With campers `spacing` apart, from one wall to the other.
fn tricks(spacing: usize) -> Vec<Pairing> {
    let repeaters = [Style::Repeats, Style::Perfects].map(|style| EVERY_SHOT.map(style));
    let campers = (35..=940).step_by(spacing).map(|depth| Style::Camps(depth.into()));
    let styles = repeaters.into_iter().flatten().chain(campers);
    styles.map(|style| -> Pairing { (style, Rival::MEDIUM, |tally| tally.won() <= 30.0) }).collect()
}

fn novice() -> Vec<Pairing> {
    vec![
        (Style::Novice, Rival::EASY, |tally| tally.returns() >= 50.0),
        (Style::Novice, lowest_rung(), |tally| tally.won() > 50.0),
    ]
}

fn has_real_rallies(tally: &Tally) -> bool {
    (4..=15).contains(&tally.median_rally())
}

/// Prints a line for each pairing, and fails at the end if any missed its target.
fn measure(pairings: impl IntoIterator<Item = Pairing>, games: u32) {
    println!("{:28}{}", "% of each, for the first", Tally::HEADINGS);
    let misses = pairings.into_iter().filter_map(|(style, rival, holds)| {
        let tally = Tally::of([style, Style::Plays(rival)], games);
        let first =
            if let Style::Plays(it) = style { it.name().into() } else { format!("{style:?}") };
        println!("{first:17}{:11}{}", rival.name(), tally.row());
        (!holds(&tally)).then_some((first, rival.name()))
    });
    assert_eq!(misses.collect::<Vec<_>>(), []);
}

#[test]
fn each_level_beats_the_one_below() {
    measure(levels(), 10);
}

#[test]
fn equal_levels_have_real_rallies() {
    measure(equals(|tally| tally.median_rally() >= 3), 3);
}

#[test]
fn each_rung_plays_as_its_name_says() {
    let tally = |name| {
        let rival = Rival::named(name).unwrap();
        Tally::of([Style::Plays(rival), Style::Plays(Rival::named("Dropper").unwrap())], 12)
    };
    for (name, shot) in [("Lobber", Shot::Lob), ("Driver", Shot::Drive), ("Dropper", Shot::Drop)] {
        assert!(tally(name).share_of(shot) > 45.0, "{name}");
    }
    let retriever = tally("Retriever");
    assert!(tally("Volleyer").volleys() > 1.3 * retriever.volleys());
    assert!(tally("Finisher").share_of(Shot::Kill) > 5.0 && retriever.share_of(Shot::Kill) == 0.0);
}

#[test]
fn standing_still_or_holding_a_key_loses_to_the_weakest() {
    measure(idlers(), 3);
}

#[test]
fn one_shot_or_one_spot_loses_to_medium() {
    measure(tricks(150), 4);
}

#[test]
fn a_new_player_returns_most_serves_and_can_start_up_the_ladder() {
    measure(novice(), 15);
}

#[test]
#[ignore = "plays thousands of games; run it with --nocapture for the figures"]
fn proof_squash_is_quick_and_balanced() {
    let even =
        equals(|it| has_real_rallies(it) && is_lively(it) && (40.0..=60.0).contains(&it.won()));
    let rising = ladder(|it| is_lively(it) && (60.0..=80.0).contains(&it.won()));
    measure([levels(), even, rising, novice(), idlers(), tricks(25)].concat(), 200);
}
