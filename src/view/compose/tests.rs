//! What scenes and events come to look like.

use std::sync::Arc;

use super::*;
use crate::game::pinball::{self, Hazard};
use crate::game::squash::{self, Opponent, Rival, Seat, Shot};
use crate::game::{Bookmark, Control, EventKind, Header, Moment, Options, Timeline};
use crate::table::Table;
use crate::testing::{built_in, table};
use crate::view::board::{Board, Tally};
use crate::view::picture::{Figure, Picture};

const BARE: &str =
    "name = \"Bare\"\nsize = [1000, 1000]\n[ball]\nradius = 10\nstart = [500, 900]\n";

/// One for each tick of a game that begins with these controls.
fn pictures(table: Arc<Table>, options: Options, controls: &[Control], ticks: u32) -> Vec<Picture> {
    let (mut composer, mut bookmark) = (Composer::new(&table), Bookmark::default());
    let mut timeline = Timeline::new(Header { table, options, seed: 0 });
    controls.iter().for_each(|&control| timeline.submit(Moment(0), control));
    let next = |_| {
        timeline.events(&mut bookmark).for_each(|event| composer.note(event));
        let picture = composer.picture(timeline.game().scene(false), &Remarks::default());
        timeline.step();
        picture
    };
    (0..ticks).map(next).collect()
}

#[test]
fn what_is_switched_off_is_not_drawn() {
    let shown = |more: &str| {
        let picture = &pictures(table(&format!("{BARE}{more}")), Options::default(), &[], 1)[0];
        picture.art.marks.len() + picture.marks.len() + picture.labels.len()
    };
    for part in [
        "[[saucer]]\ncenter = [500, 500]\nradius = 15\neject = [0, 300]\n",
        "[[spinner]]\npoints = [[400, 500], [500, 500]]\n",
        "[[lane]]\npoints = [[400, 500], [500, 500]]\n",
    ] {
        let off = format!("{part}name = \"part\"\non = false\n");
        let on_again = format!("{off}[[rule]]\nwhen = \"game\"\ndo = \"on part\"\n");
        assert!(shown(part) > shown(""), "{part}");
        assert_eq!([shown(&off), shown(&on_again)], [shown(""), shown(part)], "{part}");
    }
}

#[test]
fn messages_take_turns_and_a_bonus_is_told_with_its_multiplier() {
    let rules = "velocity = [0, 20]\n[[rule]]\nwhen = \"game\"\n\
        do = [\"say ONE\", \"award 1500 TWO\", \"add bonus 500\", \"set bonus_multiplier 2\"]";
    let pictures = pictures(table(&format!("{BARE}{rules}")), Options::default(), &[], 450);
    let message = |picture: Picture| match picture.board {
        Board::Pinball(backbox) => backbox.news(backbox.tally.map(Tally::finished)),
        _ => None,
    };
    let mut said: Vec<String> = pictures.into_iter().filter_map(message).collect();
    said.dedup();
    assert_eq!(said, ["ONE", "TWO 1,500", "BONUS 500 x2", "BALL 2"]);
}

#[test]
fn important_news_shows_at_once_and_lesser_news_waits_only_briefly() {
    let mut messages = super::messages::Messages::default();
    let said = |words: &str| EventKind::Said(words.into());
    let events =
        [(0, said("A")), (0, said("B")), (5, EventKind::ExtraBall), (6, said("C")), (7, said("D"))];
    events.iter().for_each(|(tick, kind)| messages.note(kind, false, *tick));
    assert_eq!(
        [5, 49, 50].map(|tick| messages.at(tick).unwrap()),
        ["EXTRA BALL", "EXTRA BALL", "D"]
    );
    messages.note(&EventKind::TiltWarning(1), false, 51);
    assert_eq!(messages.at(51).unwrap(), "TILT WARNING 1");
}

#[test]
fn the_scoreboard_says_whose_shot_it_is_and_why_the_point_was_won() {
    let squash = squash::Format { opponent: Opponent::Computer(Rival::HARD), best_of: 1 };
    let serve = Control::Squash(Seat::First, squash::Control::Swing(Shot::Drive));
    let news = |picture: Picture| {
        let Board::Squash(board) = picture.board else { panic!("not squash") };
        format!("{}{}", board.call.unwrap_or_default(), board.news)
    };
    let options = Options { squash, ..Options::default() };
    let mut said: Vec<_> =
        pictures(built_in("squash"), options, &[serve], 600).into_iter().map(news).collect();
    said.dedup();
    let expected =
        ["Your serve", "Hard's shot", "Your shot", "DOUBLE BOUNCEPoint to Hard", "Hard's serve"];
    assert_eq!(said[..5], expected);
}

#[test]
fn both_athletes_have_a_whole_head_apart_from_the_others_but_for_the_instant_of_passing() {
    let (mut merged, mut crossings, mut was_left) = (0, 0, None);
    for picture in pictures(built_in("squash"), Options::demo(), &[], 3_600) {
        let head = |is_solid: bool| {
            picture.marks.iter().filter(|mark| !mark.is_flash).find_map(|mark| match mark.figure {
                Figure::Disc { center, radius: 15.0..25.0 } if is_solid => Some(center.x),
                Figure::Ring { center, radius: 15.0..25.0 } if !is_solid => Some(center.x),
                _ => None,
            })
        };
        let apart = head(true).zip(head(false)).map(|(first, second)| first - second);
        let Some(apart) = apart.filter(|it| it.abs() > 50.0) else {
            merged += 1;
            assert!(merged <= 6, "at tick {}", picture.tick);
            continue;
        };
        merged = 0;
        crossings += u32::from(was_left.replace(apart < 0.0) == Some(apart > 0.0));
    }
    assert!(crossings > 20, "{crossings}");
}

#[test]
fn a_gust_or_a_magnet_colours_the_whole_table_while_it_acts() {
    for hazard in [Hazard::Gust, Hazard::Magnet] {
        let suffer = Control::Pinball(pinball::Control::Suffer(hazard));
        let pictures = pictures(built_in("nova"), Options::default(), &[suffer], 360);
        let has_mood = [30, 120, 359].map(|tick| pictures[tick].lighting.mood.is_some());
        assert_eq!(has_mood, [false, true, false], "{hazard:?}");
    }
}
