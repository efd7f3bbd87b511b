//! The machine's big moments, as a player has them.

use ratatui::style::Color;

use super::*;
use crate::profile::{ColorDepth, Effects, Glyphs};

/// A ball that drifts over a lane after half a second, and drains after ten.
const SLOW: &str = "name = \"Slow\"\nsize = [880, 960]\n[ball]\nradius = 15\nstart = [400, 360]\n\
    velocity = [0, 60]\n[[lane]]\nname = \"lane\"\npoints = [[0, 390], [800, 390]]\n";

const FINALE: &str = "[[goal]]\nname = \"end\"\ntext = \"Win\"\nshoot = \"lane\"\nfinale = true\n\
    begin = \"say BIG BANG\"\n";

/// Someone at a table on which crossing the lane does `actions`.
fn crossing(actions: &str, more: &str) -> Person {
    let rule = format!("[[rule]]\nwhen = \"hit lane\"\ndo = [{actions}]\n");
    Person::new(Start::Play(table(&format!("{SLOW}{rule}{more}"))))
}

fn backgrounds(person: &mut Person) -> Vec<Color> {
    person.buffer().content.iter().map(|cell| cell.bg).collect()
}

#[test]
fn a_finale_takes_over_the_window_for_a_moment_and_leaves_the_ball_in_sight() {
    let mut person = crossing("\"start end\"", FINALE);
    let screen = person.wait(600).sees(" BIG BANG ").screen();
    assert!(screen.contains(&"━".repeat(80)) && screen.contains('█'), "{screen}");
    assert!(person.buffer().content.iter().any(|cell| cell.fg == Color::Rgb(255, 255, 255)));
    assert!(!person.wait(1800).screen().contains(&"━".repeat(80)));
}

#[test]
fn a_tilt_is_told_in_large_letters_and_the_next_ball_comes_within_two_seconds() {
    for glyphs in [Glyphs::Braille, Glyphs::Ascii] {
        let mut person = crossing("\"score 1\"", "");
        (person.settings().glyphs, person.settings().color) =
            (Some(glyphs), Some(ColorDepth::None));
        (0..5).for_each(|_| _ = person.wait(150).tap('a'));
        let screen = person.wait(50).sees(" TILT ").screen();
        assert!(screen.matches(['█', '#']).count() > 100, "{screen}");
        person.wait(1950).sees("Ball 2");
    }
}

#[test]
fn a_banner_and_a_scene_fit_any_window_and_any_words() {
    for words in ["GO", "A STAR IS BORN", "超新星 é", &"LONG WORDS ".repeat(15)] {
        let mut person = crossing("\"start end\"", &FINALE.replace("BIG BANG", words.trim()));
        person.wait(700);
        for (width, height) in [(32, 12), (33, 40), (60, 16), (200, 12), (150, 50)] {
            person.resize(width, height).sees(&"━".repeat(width.into()));
        }
    }
}

#[test]
fn a_show_moves_the_light_unless_motion_is_reduced_or_effects_are_cut_back() {
    let moves = |reduced_motion, effects| {
        let mut person = crossing("\"show sweep\"", "");
        person.settings().reduced_motion = reduced_motion;
        person.app.limit_effects(effects);
        backgrounds(person.wait(400)) != backgrounds(person.wait(450))
    };
    assert!(moves(false, Effects::All) && moves(false, Effects::Few));
    assert!(!moves(true, Effects::All) && !moves(false, Effects::Steady));
}

#[test]
fn a_mode_changes_the_colour_of_the_table_until_it_ends() {
    let mode = "[[goal]]\nname = \"m\"\ntext = \"Go\"\nshoot = \"lane\"\nseconds = 2\ncolor = \"#00ff00\"\n";
    let mut person = crossing("\"start m\"", mode);
    let mut floor_after = |milliseconds| person.wait(milliseconds).buffer()[(25, 22)].bg;
    let [before, during, after] = [100, 2000, 2000].map(&mut floor_after);
    let (Color::Rgb(_, green, blue), Color::Rgb(_, greener, dimmer)) = (before, during) else {
        panic!("{before:?}");
    };
    assert!(dimmer < blue && greener + blue > green + dimmer, "{before:?} {during:?}");
    assert_eq!(before, after);
}

#[test]
fn the_bonus_counts_up_and_both_flippers_skip_it() {
    let mut person = crossing("\"add bonus 9000\"", "");
    let screen = person.wait(10_400).sees("BONUS").sees("Flip both: skip").screen();
    assert!(!screen.contains("BONUS 9,000"), "{screen}");
    person.tap('z').tap('/').wait(50).sees("BONUS 9,000").wait(450).sees("Ball 2");
}

#[test]
fn a_wanted_part_is_named_on_the_table() {
    let goal = "[[target]]\nname = \"old_bell\"\npoints = [[100, 200], [160, 200]]\n\
        [[goal]]\nname = \"g\"\ntext = \"Go\"\nshoot = \"old_bell\"\n";
    let mut person = crossing("\"start g\"", goal);
    assert!(!person.screen().contains("OLD BELL"));
    person.wait(700).sees("OLD BELL").sees("▲");
}

#[test]
fn a_table_in_metres_has_decimals_in_its_readouts() {
    let text = "name = \"M\"\nsize = [0.5, 1]\n[ball]\nradius = 0.0135\nstart = [0.25, 0.5]\n\
        velocity = [0, 0.03]\n";
    Person::new(Start::Play(table(text))).wait(20).sees("0.03").sees("0.25, 0.50");
}

#[test]
fn game_over_tells_the_place_and_the_way_to_the_next() {
    let mut person = Person::new(Start::Play(table(BRIEF)));
    person.wait(2800).press(Key::Enter).sees("Number 1 on Brief").sees("Best ball");
    person.app.cx.facts.records.scores[0].points = 1000;
    person.wait(800).press(Key::Enter).wait(2800).press(Key::Enter).sees("Number 2 on Brief");
    let screen = person.screen();
    assert!(
        screen.lines().any(|it| it.contains("Short of number 1") && it.contains("750")),
        "{screen}"
    );
}
