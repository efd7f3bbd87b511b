//! What the sections for decoration mean, and the message for each way to get one wrong.

use glam::{DVec2, IVec2};

use super::paint::Region;
use super::show::ShowPattern;
use super::*;
use crate::table::Table;
use crate::testing::table;

const BARE: &str = "name = \"Bare\"\nsize = [800, 600]\n[ball]\nradius = 8\nstart = [400, 100]\n";
const FLAG: &str = "[[picture]]\nname = \"flag\"\nrows = [\"##..\", \"#\"]\n";

fn decor(more: &str) -> Decor {
    table(&format!("{BARE}{more}")).decor.clone()
}

#[test]
fn coats_of_every_kind_lie_in_the_order_of_the_file() {
    let paints = decor(&format!(
        "[[glow]]\ncenter = [100, 100]\nradius = 50\ncolor = \"red\"\nmirror = true\n\
         [[paint]]\ncolor = [\"red\", \"blue\"]\n\
         [[emblem]]\npicture = \"flag\"\ncenter = [100, 100]\nwidth = 40\ncolor = \"red\"\n\
         mirror = true\n[[paint]]\npoints = [[0, 0], [90, 0], [90, 90]]\ncolor = \"red\"\n{FLAG}"
    ))
    .paints;
    let regions: Vec<&Region> = paints.iter().map(|paint| &paint.region).collect();
    let [
        Region::Disc(_),
        Region::Disc(twin),
        Region::Everywhere,
        _,
        Region::Stencil(flag, corners),
        Region::Polygon(_),
    ] = regions[..]
    else {
        panic!("{regions:?}");
    };
    assert_eq!(twin.center, DVec2::new(700.0, 100.0));
    assert_eq!(*corners, [DVec2::new(720.0, 90.0), DVec2::new(680.0, 110.0)]);
    assert!(flag.get(IVec2::new(1, 0)) && !flag.get(IVec2::new(1, 1)));
}

#[test]
fn a_show_replaces_the_stock_one_of_its_name_and_may_have_several_sections() {
    let show = |pattern| format!("[[show]]\nname = \"attract\"\npattern = \"{pattern}\"\n");
    let decor = decor(&format!("{}color = [\"red\", \"blue\"]\n{}", show("burst"), show("chase")));
    let passes = &decor.shows[decor.show_named("attract").unwrap().0].passes;
    let patterns: Vec<_> = passes.iter().map(|pass| pass.pattern).collect();
    assert_eq!(patterns, [ShowPattern::Burst, ShowPattern::Burst, ShowPattern::Chase]);
}

#[test]
fn a_message_that_holds_the_word_of_a_cue_is_still_a_message() {
    let table = table(&format!("{BARE}[[rule]]\nwhen = \"game\"\ndo = \"say GO, show them\"\n"));
    assert_eq!(
        table.rulebook.rules[0].actions,
        [crate::table::Action::Say("GO, show them".into())]
    );
}

#[test]
fn each_mistake_is_named() {
    let line = "[[paint]]\ncolor = \"red\"\nwidth = 1\npoints = [";
    let too_fine = format!("{line}{}]", "[0, 0], [9, 9], ".repeat(2001));
    for (more, cause) in [
        ("[[paint]]\ncenter = [1, 1]\nradius = 5", "needs `color`"),
        ("[[paint]]\ncolor = []", "needs `color`"),
        ("[[paint]]\ncolor = [\"red\", \"blu\"]", "blue"),
        ("[[paint]]\ncolor = \"red\"\npoints = [[0, 0], [9, 9]]", "a line needs `width`"),
        ("[[paint]]\ncolor = \"red\"\npitch = 4", "needs `pattern`"),
        ("[[paint]]\ncolor = \"red\"\nwidth = 4", "`width`"),
        ("[[glow]]\ncolor = \"red\"\ncenter = [1, 1]\nradius = 5\nstrength = 50", "from 0 to 1"),
        ("[[emblem]]\npicture = \"stra\"\ncenter = [1, 1]\nwidth = 5\ncolor = \"red\"", "star"),
        ("[[picture]]\nname = \"p\"\nrows = [\"#x#\"]", "not `x`"),
        (&format!("[[picture]]\nname = \"p\"\nrows = \"{}\"", "#".repeat(65)), "1 to 64 dots"),
        (&FLAG.repeat(2), "already taken"),
        ("[[show]]\nname = \"s\"\npattern = \"rings\"\nseconds = 0.1", "from 0.4 to 10"),
        ("[[show]]\nname = \"s\"\npattern = \"rings\"\nway = \"up\"", "only for a sweep"),
        ("[[scene]]\nname = \"s\"", "needs `picture`"),
        ("[[rule]]\nwhen = \"game\"\ndo = \"show ringz\"", "rings"),
        ("[[rule]]\nwhen = \"game\"\ndo = \"say GO, show rings\"", "would be shown as text"),
        (&"[[paint]]\ncolor = \"red\"\n".repeat(501), "the limit is 500"),
        (&too_fine, "the limit is 4000"),
    ] {
        let error = Table::parse("t.toml", format!("{BARE}{more}").as_bytes()).unwrap_err();
        assert!(error.cause.contains(cause), "{cause}: {error}");
    }
}
