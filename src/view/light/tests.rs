//! How paint and light come out in cells.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::{DVec2, IVec2};

use super::*;
use crate::game::{Header, Options, Timeline};
use crate::profile::ColorDepth;
use crate::table::{Mode, ShowPattern, Table};
use crate::testing::{LIBRARY, built_in, table};
use crate::view::color::{Color, WHITE, brightness};
use crate::view::picture::Art;
use crate::view::raster::Raster;
use crate::view::{Composer, Look, Remarks};

const CELLS: IVec2 = IVec2::new(44, 24);

/// A room on the left of the table, with the cabinet to its right.
const ROOM: &str = "name = \"Room\"\nsize = [880, 960]\n[ball]\nradius = 15\nstart = [200, 100]\n\
    [[wall]]\npoints = [[440, 0], [440, 960]]\n";

fn art(table: Arc<Table>) -> Arc<Art> {
    let composer = Composer::new(&table);
    let scene = Timeline::new(Header { table, options: Options::default(), seed: 0 }).scene(false);
    composer.picture(scene, &Remarks::default()).art
}

fn floor(table: Arc<Table>, color: ColorDepth) -> Floor {
    let art = art(table);
    let raster = Raster::new(DVec2::splat(0.1), CELLS, art.ball_size);
    Floor::new(&art, raster, Look { color, ..Look::default() })
}

fn colors(floor: &Floor) -> Vec<Color> {
    (0..CELLS.element_product() as usize).map(|index| floor.tile(index).color).collect()
}

#[test]
fn paint_keeps_to_its_shape_and_its_surface() {
    let paint = "[[paint]]\ncolor = \"#600000\"\n[[paint]]\ncolor = \"#006000\"\nsurface = \"cabinet\"\n\
        [[paint]]\ncolor = \"#000060\"\npoints = [[0, 600], [880, 600], [880, 960], [0, 960]]\n";
    let colors = colors(&floor(table(&format!("{ROOM}{paint}")), ColorDepth::True));
    let seen = [(5, 5), (35, 5), (5, 20), (35, 20)].map(|(x, y)| colors[y * 44 + x]);
    assert_eq!(seen, [[96, 0, 0], [0, 96, 0], [0, 0, 96], [0, 96, 0]]);
}

#[test]
fn a_table_with_no_art_is_lit_from_its_parts() {
    let bumper = "[[bumper]]\ncenter = [210, 300]\nradius = 30\ncolor = \"orange\"\n";
    let [plain, lit] =
        ["", bumper].map(|more| colors(&floor(table(&format!("{ROOM}{more}")), ColorDepth::True)));
    assert!(plain.iter().collect::<BTreeSet<_>>().len() > 5);
    assert!(brightness(lit[7 * 44 + 13]) > brightness(plain[7 * 44 + 13]) + 10);
}

#[test]
fn with_fewer_colours_the_flagship_keeps_its_hues() {
    let has_hue = |color: &Color| color[0] != color[1] || color[1] != color[2];
    let hued = colors(&floor(built_in("nova"), ColorDepth::Palette256)).into_iter().filter(has_hue);
    assert!(hued.count() > 500);
    let floor = floor(built_in("nova"), ColorDepth::Palette16);
    assert!((0..1056).filter_map(|index| floor.tile(index).shading).filter(has_hue).count() > 100);
}

#[test]
fn no_pattern_lights_a_cell_three_times_in_its_shortest_pass_and_each_leaves_the_floor_as_it_was() {
    use ShowPattern::*;
    for pattern in [Sweep(DVec2::X), Chase, Burst, Rings] {
        let mut floor = floor(table(ROOM), ColorDepth::True);
        let (unlit, mut flashes) = (colors(&floor), [0; 1056]);
        for age in 0..120 {
            let (before, share) = (colors(&floor), age as f64 / 24.0);
            let wave = Wave {
                pattern,
                color: WHITE,
                center: DVec2::splat(400.0),
                share,
                age,
                is_grand: false,
                is_sheer: false,
            };
            let lighting = Lighting { wave: (age < 24).then_some(wave), ..Lighting::default() };
            floor.update(&lighting, age, Look::default(), &mut Vec::new());
            for (index, color) in colors(&floor).into_iter().enumerate() {
                flashes[index] += u8::from(before[index] == unlit[index] && color != unlit[index]);
            }
        }
        assert!(matches!(flashes.iter().max(), Some(1..=2)), "{pattern:?}");
        assert_eq!(colors(&floor), unlit, "{pattern:?}");
    }
}

#[test]
fn the_floor_shows_through_a_sheer_sweep() {
    let tones = |is_sheer| {
        let mut floor = floor(built_in("nova"), ColorDepth::True);
        let (unlit, pattern) = (colors(&floor), ShowPattern::Sweep(DVec2::Y));
        let wave = Wave {
            pattern,
            color: WHITE,
            center: DVec2::ZERO,
            share: 0.5,
            age: 0,
            is_grand: false,
            is_sheer,
        };
        let lighting = Lighting { wave: Some(wave), ..Lighting::default() };
        floor.update(&lighting, 600, Look::default(), &mut Vec::new());
        let lit = colors(&floor).into_iter().zip(unlit).filter(|(now, before)| now != before);
        lit.map(|it| it.0).collect::<BTreeSet<_>>().len()
    };
    assert_eq!(tones(false), 2);
    assert!(tones(true) > 10);
}

#[test]
fn however_much_the_light_changes_it_keeps_to_its_allowance_of_cells() {
    let (mut floor, mut changed) = (floor(table(ROOM), ColorDepth::True), Vec::new());
    for tick in 0..600 {
        let color = [tick as u8 % 7 * 40, 200, 0];
        let flood =
            Light { center: DVec2::splat(400.0), radius: 2000.0, color, source: Source::Flare };
        let lighting = Lighting { lights: vec![flood], ..Lighting::default() };
        floor.update(&lighting, tick, Look::default(), &mut changed);
    }
    assert!((10_000..27_000).contains(&changed.len()), "{}", changed.len());
}

#[test]
fn a_table_has_its_cabinet_in_a_window_of_any_height() {
    for table in LIBRARY.tables().filter(|table| table.mode == Mode::Pinball) {
        let art = art(Arc::clone(table));
        let has_leaked = |&(rows, aspect): &(i32, f64)| {
            let scale = DVec2::new(aspect, 1.0) * f64::from(4 * rows) / art.size.y;
            let cells = IVec2::new((art.size.x * scale.x / 2.0).ceil() as i32, rows);
            let spots = ground::spots(&art, &Raster::new(scale, cells, art.ball_size), false);
            !spots[0].is_cabinet
        };
        let sizes = (18..=32).flat_map(|rows| [1.0, 1.055].map(|aspect| (rows, aspect)));
        assert_eq!(sizes.filter(has_leaked).collect::<Vec<_>>(), [], "{}", table.name);
    }
}
