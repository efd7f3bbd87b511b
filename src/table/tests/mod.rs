//! Good files in every guise, and the message for each kind of bad one.

mod sentences;
mod toys;
mod voices;

use glam::DVec2;

use super::*;
use crate::document::MAX_FILE_BYTES;
use crate::physics::{Response, Shape};
use crate::testing::{assert_near, table};

const PLAIN: &str = r#"name = "Example"
size = [800, 600]

[physics]
gravity = 500
drag = 0.995

[ball]
radius = 8
restitution = 0.85
start = [400, 100]

[[wall]]
points = [[50, 550], [50, 50], [750, 50], [750, 550]]

[[bumper]]
center = [400, 250]
radius = 25

[[flipper]]
side = "left"
pivot = [300, 550]
length = 80
rest = 30
raised = -25
"#;

fn message(text: &str) -> String {
    Table::parse("t.toml", text.as_bytes()).unwrap_err().to_string()
}

#[test]
fn what_a_file_leaves_out_has_its_default() {
    let table = table(PLAIN);
    let (flipper, medium) = (table.world.paddles()[0], table.world.medium());
    assert_eq!(
        (flipper.blade.base_radius, flipper.blade.tip_radius, flipper.material.restitution),
        (6.4, 4.0, 0.95)
    );
    assert!(
        matches!(table.world.colliders()[0].response, Response::Solid(wall) if wall.restitution == 0.8)
    );
    assert_eq!(
        (table.ball.mass, table.ball.friction, table.ball.falloff, medium.magnus),
        (1.0, 0.0, 0.0, 0.0)
    );
}

#[test]
fn a_file_means_the_same_however_it_was_saved() {
    let utf16 = |unit: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{PLAIN}").encode_utf16().flat_map(unit).collect::<Vec<u8>>()
    };
    let guises = [
        format!("\u{feff}{PLAIN}").into_bytes(),
        PLAIN.replace('\n', "\r\n").into_bytes(),
        PLAIN.replace('\n', "\r").into_bytes(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    for bytes in guises {
        assert_eq!(Table::parse("t.toml", &bytes).unwrap().digest, table(PLAIN).digest);
    }
    let decimals = table(
        &PLAIN.replace("radius = 25", "radius = 2.5e1").replace("[800, 600]", "[800.0, 0x258]"),
    );
    assert_eq!(
        (decimals.size, decimals.world.colliders()),
        (table(PLAIN).size, table(PLAIN).world.colliders())
    );
}

#[test]
fn the_digest_that_the_first_release_filed_scores_under_never_changes() {
    assert_eq!(
        table("name = \"x\"\nsize = [9, 9]\n[ball]\nradius = 1\nstart = [4, 4]\n").digest,
        8_887_368_721_164_845_483
    );
}

#[test]
fn a_bad_value_gets_its_file_line_and_cause() {
    #[rustfmt::skip]
    let cases = [
        ("radius = 25", "radus = 25", "t.toml:18: in [[bumper]]: unknown key `radus`; did you mean `radius`?"),
        ("[physics]", "[fysics]", "t.toml:4: in the file: unknown key `fysics`; did you mean `physics`?"),
        ("gravity = 500", "gravity = nan", "t.toml:5: `gravity` must be a finite number, not NaN"),
        ("gravity = 500", "gravity = -inf", "t.toml:5: `gravity` must be a finite number, not -inf"),
        ("gravity = 500", "gravity = \"500\"", "t.toml:5: `gravity` must be a number, without quotes"),
        ("radius = 25", "radius = -25", "t.toml:18: `radius` must be positive, not -25"),
        ("radius = 8", "radius = 0", "t.toml:9: `radius` must be positive, not 0"),
        ("drag = 0.995", "drag = 1.5", "t.toml:6: `drag` must be from 0 to 1, not 1.5"),
        ("[400, 100]", "[400, 240]", "t.toml:11: the ball starts inside the bumper on line 16"),
        ("[400, 100]", "[55, 100]", "t.toml:11: the ball starts inside the wall on line 13"),
        ("[400, 100]", "[320, 560]", "t.toml:11: the ball starts inside the flipper on line 20"),
        ("[400, 100]", "[900, 100]", "t.toml:11: the ball starts outside the table, whose size is [800, 600]"),
        ("[400, 100]", "[400]", "t.toml:11: `start` must be two numbers, such as [40, 25], not this array"),
        ("center = [400, 250]", "", "t.toml:16: [[bumper]] needs `center`"),
        ("[[bumper]]", "[bumper]", "t.toml:16: `bumper` takes double brackets, [[bumper]], since there may be many"),
        ("\"left\"", "\"up\"", "t.toml:21: `side` must be one of \"left\", \"right\", not \"up\""),
        ("[50, 50],", "[50, 50, 900],", "t.toml:14: `points` leaves no room for the radius of the corner at (50, 50)"),
        ("\"Example\"", "\"\\u001b[2J\"", "t.toml:1: `name` must not hold control characters"),
        ("radius = 25", "radius = 25\nbounce = 1", "t.toml:19: in [[bumper]]: unknown key `bounce`; there are: arrow, boost, center, color, falloff, friction, kick, label, layer, mirror, name, on, radius, restitution, score"),
        ("radius = 25", "radius = 25\ncolor = \"#fff\"", "t.toml:19: `color` takes a name or \"#rrggbb\": `#fff` needs six hex digits"),
        ("radius = 25", "radius = 25\nmirror = \"false\"", "t.toml:19: `mirror` must be true or false without quotes, or else the twin's name"),
        ("[[50, 550], [50, 50],", "[50, 550, 50, 50,", "t.toml:14: `points` must be a list of points, such as [[0, 0], [40, 25]]"),
        ("size =", "format = 2\nsize =", "t.toml:2: format 2 needs a newer carom; this one reads 1"),
    ];
    for (good, bad, expected) in cases {
        assert_eq!(message(&PLAIN.replace(good, bad)), expected);
    }
    assert!(message(&PLAIN.replace("rest = 30", "rest = = 30")).starts_with("t.toml:24: "));
    assert_eq!(message(""), "t.toml:1: the file needs `name`");
}

#[test]
fn a_rule_that_names_nothing_is_an_error() {
    let named = PLAIN.replace("radius = 25", "radius = 25\nname = \"sun\"");
    #[rustfmt::skip]
    let cases = [
        ("when = \"hit son\"\ndo = \"score 1\"", "t.toml:28: in `when`: unknown part name `son`; did you mean `sun`?"),
        ("when = \"hit sun\"\ndo = \"start rush\"", "t.toml:29: in `do`: unknown goal `rush`; this table has none"),
        ("when = \"ball\"\ndo = \"scor 1\"", "t.toml:29: in `do`: unknown action `scor`; did you mean `score`?"),
        ("when = \"ball\"\ndo = \"save 11\"", "t.toml:29: in `do`: `11` must be a number from 0 to 10"),
        ("when = \"ball\"\ndo = \"light it\"", "t.toml:29: in `do`: `it` only works after a hit"),
        ("when = \"ball\"\ndo = \"score 1 2\"", "t.toml:29: in `do`: `2` is one word too many"),
        ("when = \"ball\"\ndo = \"score 1.5\"", "t.toml:29: in `do`: `1.5` must be a whole number from 0 to 1000000000"),
        ("when = \"ball\"\ndo = \"on sun, score 1\"", "t.toml:29: in `do`: write several as a list, such as [\"one\", \"another\"]"),
        ("when = \"ball\"\nif = \"bonus >=3\"", "t.toml:29: in `if`: `>=3` needs a space on each side of its sign"),
        ("when = \"hit sun\"\ndo = \"lock\"", "t.toml:29: in `do`: `lock` only works after a hit on a saucer"),
        ("when = \"ball\"\ndo = \"release sun\"", "t.toml:29: in `do`: `sun` is not a saucer"),
        ("when = \"hit l\"\n[[lamp]]\nname = \"l\"\nat = [1, 1]", "t.toml:28: in `when`: `l` is only for show, and cannot be hit"),
        ("[[counter]]\nname = \"first\"", "t.toml:29: `name` must not be \"first\", which is a word in conditions"),
        ("when = \"ball\"", "t.toml:27: [[rule]] needs `do`"),
    ];
    for (rule, expected) in cases {
        assert_eq!(message(&format!("{named}[[rule]]\n{rule}\n")), expected);
    }
}

#[test]
fn a_report_marks_the_place_and_carries_no_escape() {
    let error = Table::parse(
        "\x1b[31m.toml",
        PLAIN.replace("drag = 0.995", "drag = 7 # \u{9b}2J").as_bytes(),
    )
    .unwrap_err();
    assert!(
        error.report().contains("6 | drag = 7 # \u{fffd}2J\n  |        ^"),
        "{}",
        error.report()
    );
    assert!(!error.report().contains(|c: char| c.is_control() && c != '\n'));
}

#[test]
fn limits_are_stated_when_they_refuse() {
    assert!(message(&format!("{PLAIN}#{}", " ".repeat(MAX_FILE_BYTES))).contains("1 MiB"));
    assert!(
        message(&format!("{PLAIN}{}", "[[post]]\ncenter = [9, 9]\nradius = 1\n".repeat(10_001)))
            .contains("the limit is 10000")
    );
    assert!(
        message(&format!("{PLAIN}[[wall]]\npoints = [{}]", "[1, 1], [2, 2],".repeat(10_001)))
            .contains("the limit is 20000")
    );
}

#[test]
fn a_mirrored_flipper_is_the_other_sides() {
    let table = table(&format!("{PLAIN}mirror = true"));
    let twin = table.part(table.flippers[1]);
    let PartKind::Flipper { side: Side::Right, rest, raised, .. } = twin.kind else {
        panic!("{twin:?}")
    };
    assert_eq!(twin.center, DVec2::new(500.0, 550.0));
    assert_near(rest.to_degrees(), 150.0, 1e-9);
    assert_near(raised.to_degrees(), 205.0, 1e-9);
}

#[test]
fn a_rounded_corner_is_a_true_arc_tangent_to_both_walls() {
    let table = table(&PLAIN.replace("[50, 50],", "[50, 50, 100],"));
    let [Shape::Segment(side), Shape::Arc(bend), Shape::Segment(top), _] =
        table.parts[0].shapes[..]
    else {
        panic!()
    };
    assert!(
        side.ends()[1].abs_diff_eq(bend.point(0.0), 1e-9)
            && top.ends()[0].abs_diff_eq(bend.point(1.0), 1e-9)
    );
    assert_near(bend.point(0.4).distance(DVec2::splat(150.0)), 100.0, 1e-9);
}

#[test]
fn lanes_targets_and_lamps_make_rows_in_the_same_way() {
    for element in ["lane", "target", "lamp"] {
        let row =
            "points = [[100, 300], [200, 340]]\nletters = \"GO\"\nlamp = [5, 0]\nlamp_row = 260";
        let table = table(&format!("{PLAIN}[[{element}]]\n{row}\nmirror = true"));
        let letters: Vec<_> =
            table.parts.iter().filter_map(|part| Some((part.letter?, part.lamp.into()))).collect();
        let expected = [('G', 130.0), ('O', 180.0), ('G', 620.0), ('O', 670.0)];
        assert_eq!(letters, expected.map(|(letter, x)| (letter, [x, 260.0])), "{element}");
    }
}

#[test]
fn each_section_without_a_name_is_its_own_bank_even_on_one_line() {
    let targets = ["", "GO", "OUT"]
        .map(|letters| format!("{{ points = [[100, 300], [200, 300]], letters = {letters:?} }}"));
    let table = table(&format!("target = [{}]\n{PLAIN}", targets.join(", ")));
    let banks: Vec<_> =
        table.groups.iter().map(|group| (group.is_bank, group.parts.len())).collect();
    assert_eq!(banks, [(true, 2), (true, 3)]);
}

#[test]
fn a_bank_without_a_name_is_never_suggested() {
    let target = "[[target]]\npoints = [[100, 300], [200, 300]]\ndrop = true\n";
    assert_eq!(
        message(&format!("{PLAIN}{target}[[rule]]\nwhen = \"hit target\"")),
        "t.toml:30: in `when`: unknown part name `target`; this table has none"
    );
}
