//! The rule card, and the player's own tables in the menu.

use super::*;
use crate::table::Table;
use crate::testing::released;

const BRANCHING: &str = r#"
[[lane]]
name = "loop"
label = "HOOP"
points = [[0, 700], [100, 700]]
[[goal]]
name = "warm_up"
text = "Cross the line"
shoot = "line"
won = ["start sprint", "start secret"]
[[goal]]
name = "last"
text = "Finish"
[[goal]]
name = "sprint"
text = "Hurry"
shoot = "loop"
hits = 3
seconds = 20
[[goal]]
name = "secret"
title = ""
text = "Hush"
[[rule]]
when = "game"
do = "start warm_up"
[[rule]]
when = "hit loop"
if = ["won warm_up", "won sprint"]
do = "start last"
"#;

#[test]
fn the_card_maps_the_goals_and_shows_where_the_player_stands() {
    let text = format!("author = \"Ada\"\n{BRIEF}name = \"line\"\n{BRANCHING}");
    let mut person = Person::new(Start::Play(table(&text)));
    person.tap('i').sees("Brief, by Ada").sees("▶ ● Warm up").sees("▲LINE");
    person.sees("╰ ○ Sprint").sees("HOOP · 3 hits · 20 s").wait(500);
    assert_eq!(person.ticks(), 0);
}

#[test]
fn the_card_tells_how_to_start_a_goal() {
    let text = format!("{BRIEF}name = \"line\"\n{BRANCHING}");
    let mut person = Person::new(Start::Play(table(&text)));
    person.wait(200).tap('i').sees("✓ Warm up").sees("▶ ╰ ● Sprint").sees("0/3 · 20 s left");
    person.sees("▲HOOP").press(Key::Down).sees("To start, win Warm up, Sprint,");
    assert!(!person.screen().contains("Secret"));
}

#[test]
fn a_table_from_the_first_release_has_a_card_and_launches_without_it() {
    let mut person = Person::new(Start::Play(table(&released("tables/nova.toml"))));
    person.wait(100).sees("Space to launch").sees("rules").tap('i').sees("╰ ○ Supernova");
    person.wait(300).tap('i').wait(100).tap(' ').wait(1200).tap(' ').wait(1500);
    assert!(person.pinball().is_under_way());
}

#[test]
fn own_tables_are_in_the_menu_and_a_broken_one_tells_why() {
    let mut library = (**LIBRARY).clone();
    library.add_own("bad".into(), Table::parse("bad.toml", b"name = \"Bad\"\nsiez = 1"));
    let text = format!("author = \"Ada\"\n{BRIEF}");
    library.add_own("brief".into(), Table::parse("brief.toml", text.as_bytes()));
    let mut person = Person::with(Start::Title, |setup| setup.library = Arc::new(library));
    person.choose("Tables").choose("bad").sees("Line 2:").sees("bad.toml");
    person.wait(200).press(Key::Escape).wait(200).press(Key::Up).sees("By Ada");
    assert_eq!(person.game().table().name, "Brief");
}
