//! The sounds of things, as the tones that each is made of: pitch, level and decay.
//!
//! A knock is a low tone for the weight, a few that are out of tune with it for the material, and
//! a breath of noise for the contact. Each has something above 300 Hz, where a laptop's speakers
//! begin.

use super::synth::Tone;

pub type Effect = &'static [Tone];

/// A ball against a wall, in pinball or the sandbox.
pub const KNOCK: Effect = &[
    Tone::sine(210.0, 0.20, 0.09).gliding_to(170.0),
    Tone::sine(545.0, 0.14, 0.06),
    Tone::sine(1_130.0, 0.06, 0.04),
    Tone::noise(1_500.0, 0.12, 0.03),
];

/// A ball against a flipper or a post.
pub const RUBBER: Effect = &[
    Tone::sine(190.0, 0.22, 0.12).gliding_to(140.0),
    Tone::sine(400.0, 0.11, 0.06),
    Tone::noise(650.0, 0.10, 0.04),
];

/// Steel on steel.
pub const CLACK: Effect = &[
    Tone::sine(1_480.0, 0.14, 0.05),
    Tone::sine(2_350.0, 0.08, 0.035),
    Tone::noise(2_000.0, 0.10, 0.02),
];

/// The coil pulls, and a moment later the flipper meets its stop.
pub const FLIPPER_UP: Effect = &[
    Tone::sine(150.0, 0.24, 0.11).gliding_to(90.0),
    Tone::sine(370.0, 0.15, 0.07),
    Tone::noise(1_100.0, 0.18, 0.04),
    Tone::sine(690.0, 0.09, 0.05).after(0.022),
    Tone::noise(1_900.0, 0.09, 0.03).after(0.022),
];

pub const FLIPPER_DOWN: Effect =
    &[Tone::sine(260.0, 0.06, 0.06).after(0.02), Tone::noise(800.0, 0.06, 0.04).after(0.02)];

/// One notch of the plunger's pull, or one turn of a spinner.
pub const TICK: Effect = &[Tone::sine(620.0, 0.06, 0.035), Tone::noise(1_300.0, 0.07, 0.025)];

/// A thump, the twang of the spring, and the ball rushing up its lane.
pub const PLUNGER: Effect = &[
    Tone::sine(130.0, 0.28, 0.16).gliding_to(75.0),
    Tone::noise(1_200.0, 0.20, 0.05),
    Tone::sine(340.0, 0.09, 0.35).gliding_to(290.0),
    Tone::sine(362.0, 0.07, 0.35).gliding_to(305.0),
    Tone::noise(450.0, 0.09, 0.6).gliding_to(1_500.0).swelling(0.06),
];

pub const BUMPER: Effect = &[
    Tone::sine(200.0, 0.26, 0.14).gliding_to(95.0),
    Tone::sine(450.0, 0.10, 0.06),
    Tone::noise(1_400.0, 0.15, 0.04),
];

pub const SLINGSHOT: Effect = &[
    Tone::sine(520.0, 0.20, 0.11).gliding_to(200.0),
    Tone::sine(140.0, 0.18, 0.10),
    Tone::noise(2_000.0, 0.17, 0.045),
];

pub const TARGET: Effect = &[
    Tone::sine(310.0, 0.18, 0.07),
    Tone::sine(840.0, 0.12, 0.05),
    Tone::noise(1_900.0, 0.13, 0.03),
];

/// A drop target lands under the playfield.
pub const DROP: Effect =
    &[Tone::sine(165.0, 0.16, 0.10).after(0.06), Tone::noise(700.0, 0.11, 0.05).after(0.06)];

/// A wire that a ball pushes aside, in a lane or a gate.
pub const WIRE: Effect = &[Tone::sine(1_250.0, 0.04, 0.05), Tone::noise(2_200.0, 0.04, 0.025)];

/// The air in a spinner's plate. Each turn's runs into the next.
pub const WHIRR: Effect = &[Tone::noise(750.0, 0.07, 0.18).swelling(0.02)];

/// A ball leaves the end of a ramp, and lands.
pub const RAMP: Effect = &[
    Tone::noise(1_500.0, 0.08, 0.3).gliding_to(500.0).swelling(0.02),
    Tone::sine(175.0, 0.17, 0.10).after(0.07),
    Tone::sine(480.0, 0.08, 0.06).after(0.07),
];

/// A ball drops into a hole, and rattles to rest.
pub const SAUCER: Effect = &[
    Tone::sine(400.0, 0.22, 0.2).gliding_to(130.0),
    Tone::noise(900.0, 0.12, 0.04),
    Tone::sine(720.0, 0.08, 0.05).after(0.08),
    Tone::sine(740.0, 0.05, 0.04).after(0.135),
    Tone::sine(760.0, 0.03, 0.04).after(0.17),
];

/// A coil throws a ball out of a saucer or an outlane.
pub const KICK: Effect = &[
    Tone::sine(125.0, 0.26, 0.13).gliding_to(80.0),
    Tone::sine(240.0, 0.16, 0.14).gliding_to(560.0),
    Tone::noise(1_200.0, 0.18, 0.05),
];

/// A ball comes into the pull of a magnet or a wind.
pub const FIELD: Effect = &[
    Tone::sine(120.0, 0.06, 0.4).swelling(0.06),
    Tone::sine(360.0, 0.04, 0.4).gliding_to(420.0).swelling(0.06),
];

/// A ball falls into the trough, and rolls away under the apron.
pub const DRAIN: Effect = &[
    Tone::sine(330.0, 0.18, 0.7).gliding_to(80.0).swelling(0.01),
    Tone::noise(500.0, 0.11, 0.6).gliding_to(160.0),
    Tone::sine(120.0, 0.20, 0.16).after(0.2),
    Tone::noise(600.0, 0.09, 0.05).after(0.2),
];

/// The whole cabinet is shoved.
pub const NUDGE: Effect = &[
    Tone::sine(85.0, 0.28, 0.18).gliding_to(60.0).swelling(0.005),
    Tone::noise(320.0, 0.18, 0.12).swelling(0.005),
];

/// A buzzer: two tones that beat against each other, and their overtones.
pub const WARNING: Effect = &[
    Tone::sine(220.0, 0.10, 0.08).held(0.16).swelling(0.008),
    Tone::sine(233.0, 0.10, 0.08).held(0.16).swelling(0.008),
    Tone::sine(660.0, 0.05, 0.08).held(0.16).swelling(0.008),
    Tone::sine(699.0, 0.05, 0.08).held(0.16).swelling(0.008),
];

/// The same buzzer, as the power goes.
pub const TILT: Effect = &[
    Tone::sine(220.0, 0.12, 0.7).gliding_to(98.0).held(0.7).swelling(0.008),
    Tone::sine(233.0, 0.12, 0.7).gliding_to(104.0).held(0.7).swelling(0.008),
    Tone::sine(660.0, 0.06, 0.7).gliding_to(294.0).held(0.7).swelling(0.008),
    Tone::sine(699.0, 0.06, 0.7).gliding_to(312.0).held(0.7).swelling(0.008),
];

/// A moment of a ball's roll, on the playfield and on a ramp's rails. Each runs into the next.
pub const ROLL: Effect = &[Tone::noise(260.0, 0.035, 0.25).swelling(0.05)];
pub const RAILS: Effect = &[
    Tone::noise(420.0, 0.035, 0.25).swelling(0.05),
    Tone::noise(1_250.0, 0.035, 0.25).swelling(0.05),
];

/// The hollow ball, and the ping of the strings.
pub const RACKET: Effect = &[
    Tone::sine(300.0, 0.30, 0.09).gliding_to(230.0),
    Tone::sine(610.0, 0.18, 0.13),
    Tone::sine(1_220.0, 0.07, 0.07),
    Tone::noise(1_700.0, 0.20, 0.035),
];

/// What the racket's frame adds to a mistimed shot.
pub const FRAME: Effect = &[Tone::sine(930.0, 0.13, 0.05), Tone::sine(1_570.0, 0.08, 0.04)];

pub const COURT_WALL: Effect = &[
    Tone::sine(180.0, 0.36, 0.12).gliding_to(130.0),
    Tone::sine(430.0, 0.22, 0.07),
    Tone::noise(1_000.0, 0.28, 0.05),
];

pub const COURT_FLOOR: Effect = &[
    Tone::sine(135.0, 0.32, 0.12).gliding_to(105.0),
    Tone::sine(320.0, 0.20, 0.08),
    Tone::noise(550.0, 0.16, 0.04),
];

/// A sheet of metal, whose overtones are in no harmony.
pub const TIN: Effect = &[
    Tone::sine(247.0, 0.20, 0.55),
    Tone::sine(409.0, 0.19, 0.5),
    Tone::sine(683.0, 0.16, 0.45),
    Tone::sine(1_051.0, 0.12, 0.35),
    Tone::sine(1_663.0, 0.07, 0.25),
    Tone::noise(1_800.0, 0.16, 0.16),
];

pub const THROW: Effect = &[Tone::noise(500.0, 0.16, 0.25).gliding_to(1_400.0).swelling(0.03)];

pub const POP: Effect = &[Tone::sine(330.0, 0.16, 0.12).gliding_to(700.0)];
