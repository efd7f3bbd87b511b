//! Trying a table on the workbench.

use super::workbench::cell_in;
use super::*;
use crate::editor::Reply;
use crate::view::workbench::Regions;
use crate::workshop::STARTER;

fn cell(x: f64, y: f64) -> Position {
    cell_in(Regions::of(Size::new(80, 24)).page, x, y)
}

fn ball(author: &Person) -> glam::DVec2 {
    author.game().stage().world.balls()[0].position
}

#[test]
fn tab_plays_unsaved_work_and_comes_back_with_no_score_kept() {
    let mut author = Person::editing(STARTER);
    author.keys("↑↑↑ ↓⇥").sees("Playing");
    assert!(author.game().table().source.contains("[360, 340]"));
    assert!(author.tap('z').wait(50).is_up(Side::Left));
    author.keys("⇥").sees("unsaved").app.close();
    assert_eq!(author.app.take_requests(), []);
}

#[test]
fn a_throw_is_logged_with_the_rules_and_counters_that_it_sets_off() {
    let rule = "[[rule]]\nwhen = \"hit bank\"\ndo = \"add bonus 70\"\n";
    let mut author = Person::editing(&format!("{STARTER}{rule}"));
    author.keys("⇥").drag(cell(520.0, 560.0), cell(520.0, 400.0)).wait(300).keys("p");
    let line = STARTER.lines().count() + 1;
    author.sees("hit bank.2").sees(&format!("rule {line}: hit bank")).sees("bonus = 70");
    insta::assert_snapshot!(author.screen());
    assert!(!author.keys("⌫").screen().contains("hit bank"));
}

#[test]
fn steps_go_back_and_forth_along_the_same_path() {
    let mut author = Person::editing(STARTER);
    author.keys("⇥p⏎↑↑←⏎p");
    let (tick, place) = (author.ticks(), ball(&author));
    assert!(place.x < 360.0 && place.y < 480.0, "{place}");
    assert_eq!(author.keys(",,,").ticks(), tick - 3);
    assert_ne!(ball(&author), place);
    assert_eq!(ball(author.keys("...")), place);
    assert!(author.keys("⌫p").wait(1000).ticks() > tick);
    assert!(ball(&author).x > 700.0, "the throw is forgotten");
}

#[test]
fn any_goal_can_be_started() {
    Person::editing(STARTER).keys("⇥g↓⏎").sees("begin rush").sees("0/8");
}

#[test]
fn a_court_and_a_sandbox_take_a_throw_too() {
    for name in ["squash", "sandbox"] {
        let mut author = Person::editing(&built_in(name).source);
        author.keys("⇥").drag(Position::new(10, 9), Position::new(11, 9)).wait(40).sees("thrown");
        assert!(ball(&author).x < 250.0, "{name}");
    }
}

#[test]
fn a_change_on_disk_starts_the_trial_again() {
    let mut author = Person::editing(STARTER);
    let now = author.keys("⇥").now;
    author.app.reply(Reply::Found(Some(STARTER.replace("My table", "Theirs").into())), now);
    assert_eq!(author.game().table().name, "Theirs");
}
