//! What players of terminal programs complain of.

use ratatui::style::{Color, Modifier};

use super::*;
use crate::profile::{CellShape, ColorDepth, Glyphs, Zoom};
use crate::testing::assert_near;

#[test]
fn caps_lock_and_a_cyrillic_layout_do_not_disable_the_controls() {
    for (keys, side) in [
        ("Z", Side::Left),
        ("я", Side::Left),
        ("Я", Side::Left),
        ("M", Side::Right),
        ("?", Side::Right),
        ("ь", Side::Right),
        ("я.", Side::Right),
    ] {
        let mut person = Person::playing("nova");
        keys.chars().for_each(|c| _ = person.tap(c));
        assert!(person.wait(20).is_up(side) && !person.wait(500).is_up(side), "{keys}");
    }
}

#[test]
fn no_window_size_causes_a_panic_on_any_screen() {
    let menus: [&[&str]; 13] = [
        &[],
        &["Learn", "Help"],
        &["Learn", "Lessons"],
        &["Daily"],
        &["Squash", "Ladder"],
        &["Records", "Medals"],
        &["Records", "Statistics"],
        &["Tables"],
        &["Campaign"],
        &["Settings"],
        &["Settings", "Keys"],
        &["Settings", "Keys", "plunger"],
        &["Records", "High scores"],
    ];
    let in_menu = |labels: &[&str]| {
        let mut person = Person::new(Start::Title);
        labels.iter().for_each(|label| _ = person.choose(label));
        person
    };
    let in_game = |(name, key)| {
        let mut person = Person::playing(name);
        person.wait(500).tap(key);
        person
    };
    let games = ["nova", "classic", "sandbox", "squash"].map(|name| [(name, 'j'), (name, 'h')]);
    let people = menus.into_iter().map(in_menu).chain(games.into_iter().flatten().map(in_game));
    let mut rng = fastrand::Rng::with_seed(4);
    for mut person in people.chain([Person::new(Start::KeyTest)]) {
        let edges = [0, 1, 11, 12, 15, 16, 31, 32, 33, 36, 37]
            .into_iter()
            .flat_map(|width| [0, 1, 11, 12, 13, 16, 20, 60].map(|height| (width, height)));
        let others: Vec<_> = (0..40).map(|_| (rng.u16(30..130), rng.u16(10..45))).collect();
        for (width, height) in edges.chain(others).chain([(500, 12), (32, 200)]) {
            person.settings().zoom = [Zoom::Auto, Zoom::On, Zoom::Off][rng.usize(0..3)];
            if rng.u8(0..100) == 0 {
                person.app.hear(News::Trouble("a notice ".repeat(30)), person.now);
            }
            assert_eq!(
                person.resize(width, height).wait(30).screen().lines().count(),
                usize::from(height * width.min(1))
            );
        }
    }
}

#[test]
fn a_window_too_small_says_so_and_pauses() {
    let mut person = Person::playing("classic");
    assert_eq!(person.resize(30, 8).wait(2000).sees("Window too small").ticks(), 0);
    assert!(person.resize(80, 24).wait(2000).sees("Speed").sees("Position").ticks() > 0);
}

#[test]
fn losing_focus_drops_the_flippers_and_pauses_a_game_but_never_a_demo() {
    let mut person = Person::playing("nova");
    person.use_kitty();
    person
        .key(Key::Char('z'), 1)
        .tap('.')
        .wait(50)
        .input(Input::Focus(false))
        .sees("Paused")
        .tap('p')
        .wait(50);
    assert_eq!(Side::BOTH.map(|side| person.is_up(side)), [false; 2]);
    assert_eq!(Person::new(Start::Demo(None)).input(Input::Focus(false)).wait(1000).ticks(), 60);
}

/// The cells of the ball: the only bold white ones.
fn ball_cells(person: &mut Person) -> Vec<(Position, String)> {
    let buffer = person.buffer();
    let is_ball = |at: &Position| {
        buffer[*at].fg == Color::Rgb(255, 255, 255)
            && buffer[*at].modifier.contains(Modifier::BOLD)
            && buffer[*at].symbol() != " "
    };
    buffer.area.positions().filter(is_ball).map(|at| (at, buffer[at].symbol().to_owned())).collect()
}

#[test]
fn the_ball_is_always_in_sight_with_any_glyphs_and_in_a_small_window() {
    for (glyphs, width, height) in [
        (Glyphs::Braille, 80, 24),
        (Glyphs::Octant, 80, 24),
        (Glyphs::HalfBlock, 80, 24),
        (Glyphs::Ascii, 80, 24),
        (Glyphs::Braille, 40, 12),
    ] {
        let mut person = Person::new(Start::Demo(None));
        person.settings().glyphs = Some(glyphs);
        person.resize(width, height);
        for _ in 0..150 {
            let is_on_table = person.wait(70).pinball().live_balls().next().is_some();
            assert!(
                !is_on_table || !ball_cells(&mut person).is_empty(),
                "{glyphs:?}\n{}",
                person.screen()
            );
        }
    }
}

#[test]
fn with_half_blocks_and_no_colour_only_the_ball_is_solid() {
    let mut person = Person::playing("nova");
    person.settings().glyphs = Some(Glyphs::HalfBlock);
    person.settings().color = Some(ColorDepth::None);
    let blocks = person.wait(100).screen().matches(['█', '▀', '▄']).count();
    assert!(blocks > 0 && blocks == ball_cells(&mut person).len(), "{}", person.screen());
}

#[test]
fn without_braille_in_the_font_ascii_uses_nothing_else() {
    for start in [Start::Title, Start::KeyTest]
        .into_iter()
        .chain(LIBRARY.tables().map(|table| Start::Demo(Some(Arc::clone(table)))))
    {
        let mut person = Person::new(start);
        person.settings().glyphs = Some(Glyphs::Ascii);
        for step in 0..10 {
            if step == 9 {
                person.tap('h');
            }
            assert!(
                person.wait(900).screen().chars().all(|c| c.is_ascii() && c != '?'),
                "{}",
                person.screen()
            );
        }
    }
    let mut person = Person::new(Start::Title);
    person.choose("Settings").settings().glyphs = Some(Glyphs::Ascii);
    assert!(person.screen().chars().all(|c| c.is_ascii() && c != '?'), "{}", person.screen());
}

#[test]
fn every_cell_has_a_dark_background_of_its_own_so_a_light_theme_changes_nothing() {
    for table in LIBRARY.tables() {
        let buffer = Person::new(Start::Demo(Some(Arc::clone(table)))).wait(2000).buffer();
        assert!(
            buffer.content.iter().all(|cell| matches!(cell.bg, Color::Rgb(..200, ..200, ..200))),
            "{}",
            table.name
        );
        assert!(
            buffer
                .content
                .iter()
                .all(|cell| cell.symbol() == " " || matches!(cell.fg, Color::Rgb(..)))
        );
    }
}

#[test]
fn reduced_motion_has_no_blinking_flashes_or_shake() {
    let changes = |reduced_motion: bool| {
        // No part of this table moves by itself.
        let mut person =
            Person::new(Start::Play(table(&crate::testing::released("tables/nova.toml"))));
        person.settings().reduced_motion = reduced_motion;
        let before = person.wait(100).buffer();
        let blinks = person.wait(400).buffer() != before;
        let top_row = |person: &mut Person| person.screen().lines().next().map(str::to_owned);
        let shakes = top_row(&mut person) != top_row(person.tap('a').wait(20));
        let mut demo = Person::new(Start::Demo(None));
        demo.settings().reduced_motion = reduced_motion;
        let flashes = (0..200).any(|_| {
            demo.wait(50).buffer().content.iter().any(|cell| cell.fg == Color::Rgb(255, 255, 175))
        });
        [blinks, shakes, flashes]
    };
    assert_eq!((changes(false), changes(true)), ([true; 3], [false; 3]));
}

#[test]
fn a_screensaver_ends_at_a_press_but_not_at_the_release_of_the_key_that_started_it() {
    let mut person = Person::with(Start::Demo(None), |setup| setup.exits_on_key = true);
    assert_eq!(person.release(Key::Enter).input(Input::Focus(false)).app.take_requests(), []);
    assert_eq!(person.tap('j').app.take_requests(), [Request::Quit]);
}

#[test]
fn the_keyboard_test_says_which_ways_to_hold_work() {
    let mut person = Person::new(Start::KeyTest);
    person.tap('z').sees("z press").sees("not reported").sees("click to test");
    person.release(Key::Char('z')).mouse(Mouse::Up(Button::Left), 0, 0);
    person.sees("z release").sees("works: hold Z down").sees("works: hold a button down");
}

#[test]
fn drawing_only_the_changes_gives_the_same_screen() {
    let starts = ["nova", "foundry", "classic", "sandbox", "squash"]
        .map(|name| Start::Demo(Some(built_in(name))));
    let cases = starts.iter().flat_map(|start| [(80, 24), (40, 14)].map(|size| (start, size)));
    for (start, (width, height)) in cases.chain([(&Start::Title, (80, 24))]) {
        let [mut whole, mut partial] = [0; 2].map(|_| Person::new(start.clone()));
        whole.resize(width, height).buffer();
        let (mut shown, mut shortcuts) = (partial.resize(width, height).buffer(), 0);
        for step in 0..240 {
            for person in [&mut whole, &mut partial] {
                match step {
                    100 | 110 => person.tap('h'),
                    150 => person.press(Key::Enter).tap('x'),
                    200 => person.tap('a'),
                    _ => person,
                }
                .wait(33);
            }
            let mut scratch = Buffer::filled(shown.area, ratatui::buffer::Cell::new("?"));
            let areas = partial.app.draw(&mut scratch, Extent::Changes);
            shortcuts += u32::from(areas != [shown.area]);
            for at in areas.iter().flat_map(|area| area.positions()) {
                shown[at] = scratch[at].clone();
            }
            assert_eq!(shown, whole.buffer(), "step {step}");
        }
        assert!(shortcuts > 60);
    }
}

#[test]
fn a_slow_ball_shows_in_the_readouts_in_every_frame_that_no_dot_moves() {
    let drifting = "name = \"Drift\"\nsize = [800, 900]\n[physics]\ngravity = 0\n[ball]\nradius = 15\n\
        start = [100, 100]\nvelocity = [60, 0]\n";
    let mut person = Person::new(Start::Play(table(drifting)));
    let mut screens: Vec<Buffer> = (0..120).map(|_| person.wait(17).buffer()).collect();
    screens.dedup();
    assert_eq!(screens.len(), 120);
}

#[test]
fn after_a_freeze_a_game_is_paused_where_it_was_and_a_demo_goes_on() {
    for (start, ticks) in [(Start::Play(built_in("classic")), 30), (Start::Demo(None), 91)] {
        let mut person = Person::new(start);
        person.wait(500).now += Duration::from_secs(60);
        person.app.advance(person.now);
        assert_eq!(person.wait(1000).ticks(), ticks);
        assert_eq!(person.screen().contains("Paused"), ticks == 30);
    }
}

#[test]
fn where_ambiguous_characters_are_wide_none_is_used() {
    use unicode_width::UnicodeWidthStr;
    let starts = LIBRARY.tables().map(|table| Start::Demo(Some(Arc::clone(table))));
    let glyphs = [Glyphs::Braille, Glyphs::Octant, Glyphs::HalfBlock].into_iter().cycle();
    for (start, glyphs) in [Start::Title].into_iter().chain(starts).zip(glyphs) {
        let mut person = Person::new(start);
        person.app.widen_ambiguous_characters();
        person.settings().glyphs = Some(glyphs);
        for screen in [person.wait(9000).screen(), person.tap('h').screen()] {
            assert_eq!(screen.width_cjk(), screen.width(), "{screen}");
        }
    }
}

#[test]
fn a_circle_is_round_whatever_the_shape_of_a_cell() {
    let text = "name = \"O\"\nsize = [800, 800]\n[ball]\nradius = 5\nstart = [400, 400]\n\
        [[bumper]]\ncenter = [400, 600]\nradius = 99\ncolor = \"lime\"";
    for pixels in [[10, 15], [10, 20], [8, 20]] {
        let mut person = Person::new(Start::Play(table(text)));
        let cell = CellShape::of([400, 200], [400 * pixels[0], 200 * pixels[1]]);
        person.app.resize(Size::new(400, 200), cell, person.now);
        let buffer = person.buffer();
        let cells = buffer.area.positions().filter(|&at| buffer[at].fg == Color::Rgb(175, 255, 0));
        let bounds = cells.map(|at| Rect::new(at.x, at.y, 1, 1)).reduce(Rect::union).unwrap();
        let [width, height] = [bounds.width, bounds.height].map(u32::from);
        assert_near(f64::from(width * pixels[0]) / f64::from(height * pixels[1]), 1.0, 0.04);
    }
    for pixels in [[0, 0], [640, 480], [80, 24], [u32::MAX, 1]] {
        assert_eq!(CellShape::of([80, 24], pixels), CellShape::default());
    }
}
