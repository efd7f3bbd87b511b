//! A tick's work is bounded, and nothing is lost when it runs out.

use super::*;

/// More than any tick may take.
const TOO_MUCH: u64 = 750_000;

/// 256 balls in rows, in a box with these colliders as well.
fn crowd(more: Vec<Collider>) -> World {
    let mut world = world(0.0, [walled_box(1000.0, 1000.0, 0.8), more].concat());
    for index in 0..256 {
        let place = at(f64::from(index % 16), f64::from(index / 16)) * 25.0 + 300.0;
        world.add_ball(ball(place, DVec2::ZERO));
    }
    world
}

#[test]
fn a_crush_slows_down_and_a_ball_clear_of_it_does_not() {
    let mut world = crowd(Vec::new());
    let region = Circle { center: at(500.0, 500.0), radius: 400.0 };
    world.add_field(Field { force: Force::Magnet { region, strength: 1e6, grip: 0.0 }, on: true });
    let free = world.add_ball(ball(at(2000.0, 500.0), at(0.0, 600.0)));
    for _ in 0..60 {
        world.tick();
        assert!(world.effort() < TOO_MUCH / 4, "{}", world.effort());
    }
    assert!(deepest(&world) < 0.5, "{}", deepest(&world));
    assert_close(world.ball(free).unwrap().position, at(2000.0, 1100.0), 1e-9);
}

#[test]
fn heaps_of_shapes_and_blades_cut_a_tick_short_and_let_no_ball_through() {
    let heap = (0..8_000).flat_map(|_| walls(&[at(0.0, 800.0), at(1000.0, 700.0)], 0.8));
    let mut walled = crowd(heap.collect());
    let mut bladed = crowd(Vec::new());
    let blade = Blade { length: 1400.0, ..BLADE };
    for _ in 0..256 {
        let flipper = Paddle::flipper(at(-10.0, 990.0), blade, Material::passive(0.5), 0.0, -1.0);
        let id = bladed.add_paddle(flipper);
        bladed.power(id, Sixteenth::FIRST, true);
    }
    for (world, lowest) in [(&mut walled, 800.0), (&mut bladed, 1000.0)] {
        world.balls_mut().iter_mut().for_each(|ball| ball.velocity = at(100.0, 3000.0));
        let mut most = 0;
        for _ in 0..12 {
            world.tick();
            most = most.max(world.effort());
        }
        assert!((TOO_MUCH / 2..TOO_MUCH).contains(&most), "{most}");
        let inside = Aabb::spanning(DVec2::ZERO, at(1000.0, lowest));
        assert!(world.balls().iter().all(|ball| inside.contains(ball.position)));
    }
}
