//! How paint and light come out in cells.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::{DVec2, IVec2};

use super::*;
use crate::game::{Header, Options, Timeline};
use crate::profile::ColorDepth;
use crate::table::{ShowPattern, Table};
use crate::testing::{built_in, table};
use crate::view::color::{Color, WHITE, brightness};
use crate::view::raster::Raster;
use crate::view::{Composer, Look, Remarks};

const CELLS: IVec2 = IVec2::new(44, 24);

/// A room on the left of the table, with the cabinet to its right.
const ROOM: &str = "name = \"Room\"\nsize = [880, 960]\n[ball]\nradius = 15\nstart = [200, 100]\n\
    [[wall]]\npoints = [[440, 0], [440, 960]]\n";

fn floor(table: Arc<Table>, color: ColorDepth) -> Floor {
    let composer = Composer::new(&table);
    let scene = Timeline::new(Header { table, options: Options::default(), seed: 0 }).scene(false);
    let art = composer.picture(scene, &Remarks::default()).art;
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
