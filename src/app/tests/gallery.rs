//! A picture of every screen at 80×24, in `snapshots/`. A change that alters one on purpose is
//! accepted with `INSTA_UPDATE=always cargo test`, and the difference is then read in review.

use super::arcade::{SQUASH, in_a_room, lobby, pick, visitor};
use super::*;
use crate::arcade::Arcade;

impl Person {
    /// Compares the screen with the picture called `name`.
    #[track_caller]
    fn shows(&mut self, name: &str) -> &mut Self {
        let screen = self.screen();
        insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(name, screen);
        });
        self
    }

    fn back(&mut self) -> &mut Self {
        self.wait(800).press(Key::Escape)
    }
}

fn from_title(label: &str) -> Person {
    let mut person = Person::new(Start::Title);
    person.choose(label).wait(200);
    person
}

#[test]
fn the_title_and_its_menus() {
    Person::new(Start::Title).wait(3000).shows("title");
    from_title("Squash").shows("squash-menu");
    from_title("Tables").shows("tables");
    from_title("Campaign").shows("campaign");
    from_title("Records")
        .shows("records")
        .choose("High scores")
        .shows("high-scores")
        .choose("Nova")
        .shows("score-list-empty");
    from_title("Learn").shows("learn").choose("Help").shows("help-pinball");
    from_title("Demo").wait(20_000).shows("demo");
}

#[test]
fn settings_and_keys() {
    let mut person = from_title("Settings");
    person.shows("settings").choose("Keys").shows("keys").choose("plunger").shows("new-key");
    person.back().choose("Test the keyboard").wait(800).tap('z').shows("key-test");
    Person::new(Start::KeyTest).wait(200).shows("key-test-alone");
}

#[test]
fn a_game_of_pinball() {
    let mut person = Person::playing("nova");
    person.wait(200).shows("pinball-at-the-plunger").tap(' ').wait(4000).tap('x').tap('t');
    person.wait(300).shows("pinball-in-play").tap('p').shows("pause").tap('q').shows("confirm");
    person.back().back().wait(500).shows("countdown");
    person.resize(30, 8).shows("too-small");
    let mut person = Person::new(Start::Title);
    person.choose("Tables").choose("Players").choose("Practice").choose("Keep").wait(200);
    person.shows("pinball-practice-for-two");
}

#[test]
fn the_end_of_a_game_of_pinball() {
    let mut person = Person::new(Start::Play(table(BRIEF)));
    person.wait(2800).tap('b').shows("initials").press(Key::Enter).shows("game-over");
    person.app.hear(News::Trouble("Score not saved: the disk is full".into()), person.now);
    person.shows("notice");
}

#[test]
fn a_level() {
    let mut person = from_title("Campaign");
    person.choose(" 1").shows("briefing").choose("Play").wait(200).shows("level");
    person.play_until("Play again").wait(200).shows("level-over");
}

#[test]
fn squash() {
    let mut person = Person::playing("squash");
    person.wait(200).shows("squash-serve").tap(' ').wait(2600).shows("squash-rally");
    person.tap('h').shows("help-squash").back().play_until("Match over").shows("match-over");
    from_title("Squash").choose("Ladder").shows("ladder");
    let mut person = from_title("Squash");
    person.choose("Targets").wait(500).tap(' ').wait(900).shows("squash-targets");
    person.win().press(Key::Enter).shows("squash-targets-over");
    from_title("Squash").choose("Solo").wait(200).shows("squash-solo");
    let mut person = from_title("Squash");
    person.choose("Two").wait(200).shows("squash-for-two").tap('h').shows("help-squash-for-two");
}

#[test]
fn the_sandbox() {
    let mut person = Person::playing("sandbox");
    person.wait(500).tap('b').tap('w').tap('m').press(Key::Left).wait(1000).shows("sandbox");
    person.tap('h').shows("help-sandbox");
}

#[test]
fn an_arcade() {
    let arcade = Arcade::default();
    let (mut ann, bob, _) = in_a_room(&arcade);
    ann.shows("match");
    let mut cy = visitor(&arcade, 3, "Cy", ann.now);
    cy.shows("title-on-a-server").choose("Lobby").shows("lobby");
    cy.choose("Your name").wait(800).tap('x').press(Key::Enter).shows("name-prompt");
    cy.back().choose("Join a room").shows("room-prompt").back();
    drop(bob);
    ann.wait(1000).shows("match-interrupted").wait(30_000).shows("match-forfeited");
    let arcade = Arcade::default();
    let [mut di, mut ed] =
        [(1, "Di"), (2, "Ed")].map(|(number, name)| visitor(&arcade, number, name, Duration::ZERO));
    di.press(Key::Enter).wait(100);
    lobby(&mut ed, "Di").shows("watching");
    lobby(&mut visitor(&arcade, 3, "Flo", Duration::ZERO), SQUASH).shows("waiting-for-anyone");
    let mut gus = visitor(&arcade, 4, "Gus", Duration::ZERO);
    pick(lobby(&mut gus, "Open a room").shows("new-room"), "Nova").shows("waiting-in-a-room");
}

#[test]
fn a_match_of_pinball() {
    let arcade = Arcade::default();
    let mut players = super::battles::playing(&arcade, "Nova", 3);
    super::battles::together(&mut players, 20_000);
    players[0].shows("pinball-match").resize(140, 36).shows("pinball-match-wide").resize(80, 24);
    visitor(&arcade, 9, "Flo", players[0].now).choose("Lobby").shows("lobby-with-a-match");
    super::battles::together(&mut players, 125_000);
    players[0].shows("pinball-match-over");
}

#[test]
fn lag() {
    let mut person = from_title("Settings");
    let arcade = Arcade::default();
    let mut guest = visitor(&arcade, 1, "Ann", Duration::ZERO);
    guest.at_distance(104).get_under_way().shows("far-away").fall_silent().shows("link-silent");
    visitor(&arcade, 2, "Bob", guest.now).choose("Resume").shows("resume-by-code");
    person.choose("Lag").shows("lag").choose("Measure").wait(1000).shows("lag-drill");
}

#[test]
fn reasons_to_come_back() {
    from_title("Daily").shows("daily");
    from_title("Learn").choose("Lessons").wait(200).shows("lesson");
    from_title("Learn").choose("Drills").choose("Nova").wait(200).shows("drills");
    let mut disk = super::replays::after_a_game();
    super::replays::watching(&mut disk).wait(4_000).shows("replay");
    let mut person = disk.sitting(Start::Title, 1);
    person.choose("Records").choose("Replays").shows("replays").back();
    person.choose("Statistics").shows("statistics").back().choose("Medals").shows("medals");
}

/// Text leaves out colours, and one picture leaves out flashes and messages. This pins those too.
#[test]
fn every_cell_of_a_minute_of_each_demo() {
    let film = |(name, table): (&str, &Arc<crate::table::Table>)| {
        let (mut person, mut hash) = (Person::new(Start::Demo(Some(Arc::clone(table)))), 0_u64);
        for _ in 0..720 {
            for cell in &person.wait(83).buffer().content {
                let paint = |color| match color {
                    ratatui::style::Color::Rgb(red, green, blue) => [red, green, blue],
                    _ => [0; 3],
                };
                let style = [cell.modifier.bits() as u8].into_iter();
                let bytes = cell.symbol().bytes().chain(paint(cell.fg)).chain(paint(cell.bg));
                hash = bytes.chain(style).map(u64::from).fold(hash, crate::testing::stir);
            }
        }
        format!("{name} {hash:016x}\n")
    };
    insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!("films", LIBRARY.entries().map(film).collect::<String>());
    });
}
