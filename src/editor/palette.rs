//! What can be added to a file: new sections, and the keys that a section does not have yet.
//!
//! The texts here are for a ball of radius 15. `{36}` is a length or a speed, which is scaled to the
//! table's ball, and `{x-60}` or `{y+0}` is such a length from the place where the thing is put.

use glam::DVec2;

use super::number::{snapped, spell};
use super::outline::{Block, TOP};

const USUAL_RADIUS: f64 = 15.0;

/// Something on the palette.
#[derive(Debug, PartialEq, Eq)]
pub struct Kind {
    pub label: &'static str,
    pub word: &'static str,
    pub about: &'static str,
    /// Its lines, with `; ` between them.
    template: &'static str,
}

const fn kind(word: &'static str, about: &'static str, template: &'static str) -> Kind {
    Kind { label: word, word, about, template }
}

const LINE: &str = "points = [[{x-40}, {y+0}], [{x+40}, {y+0}]]";

/// The commonest come first.
#[rustfmt::skip]
pub const PALETTE: &[Kind] = &[
    kind("wall", "A line that the ball bounces off", "points = [[{x-60}, {y-30}], [{x+60}, {y+30}]]"),
    kind("bumper", "A disc that kicks the ball away", "center = [{x+0}, {y+0}]; radius = {36}; kick = {360}"),
    kind("target", "A face to hit. With letters it is a bank", "points = [[{x-40}, {y-10}], [{x+40}, {y+10}]]"),
    kind("ramp", "Rails that carry the ball over the table", "points = [[{x+0}, {y+0}], [{x+0}, {y-220}], [{x+140}, {y-220}]]"),
    kind("lane", "A wire that scores as the ball rolls over it", LINE),
    kind("saucer", "A hole that holds the ball, and kicks it out", "center = [{x+0}, {y+0}]; radius = {24}; eject = [{150}, {400}]"),
    kind("post", "A small solid disc", "center = [{x+0}, {y+0}]; radius = {10}"),
    kind("slingshot", "A triangle whose first edge kicks", "points = [[{x-30}, {y-50}], [{x+40}, {y+50}], [{x-30}, {y+10}]]; kick = {260}"),
    Kind { label: "left flipper", ..kind("flipper", "Worked by the left button", "side = \"left\"; pivot = [{x+0}, {y+0}]; length = {104}; rest = 29; raised = -32; restitution = 0.15; friction = 0.15") },
    Kind { label: "right flipper", ..kind("flipper", "Worked by the right button", "side = \"right\"; pivot = [{x+0}, {y+0}]; length = {104}; rest = 151; raised = 212; restitution = 0.15; friction = 0.15") },
    kind("spinner", "A wire that scores once for each turn", LINE),
    kind("gate", "Lets the ball through one way", "points = [[{x-40}, {y-15}], [{x+40}, {y+15}]]; way = \"up\""),
    kind("arc", "A wall along part of a circle", "center = [{x+0}, {y+0}]; radius = {60}; from = 180; to = 360"),
    kind("ellipse", "An oval wall", "center = [{x+0}, {y+0}]; radii = [{60}, {36}]"),
    kind("kickback", "While lit, sends one ball back", "points = [[{x-25}, {y+0}], [{x+25}, {y+0}]]; velocity = [0, {-1100}]"),
    kind("diverter", "A flap that rules swing", "pivot = [{x+0}, {y+0}]; length = {80}; rest = 90; raised = 40"),
    Kind { label: "moving target", ..kind("target", "A target that slides to and fro", "points = [[{x-20}, {y+5}], [{x+20}, {y-5}]]; travel = [{120}, 0]; speed = {60}") },
    kind("rotor", "Blades that a motor turns", "center = [{x+0}, {y+0}]; length = {50}; speed = 120"),
    Kind { label: "free rotor", ..kind("rotor", "Blades that the ball turns", "center = [{x+0}, {y+0}]; length = {50}; inertia = {2000}; drag = 0.99") },
    kind("magnet", "Pulls the ball, or pushes it away", "center = [{x+0}, {y+0}]; radius = {100}; strength = {500}"),
    kind("wind", "Pushes the ball within a box", "region = [[{x-70}, {y-70}], [{x+70}, {y+70}]]; acceleration = [{500}, 0]"),
    kind("captive", "A ball that belongs to the table", "start = [{x+0}, {y+0}]"),
    kind("sensor", "A rollover of any shape", "center = [{x+0}, {y+0}]; radius = {40}"),
    kind("deck", "An upper playfield, which a ramp can lead to", "points = [[{x-40}, {y+80}], [{x-120}, {y+30}], [{x-120}, {y-80}], [{x+120}, {y-80}], [{x+120}, {y+30}], [{x+40}, {y+80}]]"),
    kind("lamp", "A light for rules to work", "at = [{x+0}, {y+0}]"),
    kind("art", "A faint line that the ball ignores", LINE),
    kind("goal", "Something to shoot for, once a rule starts it", "name = \"goal\"; text = \"Shoot the signs\""),
    kind("rule", "When this happens, if that holds, do these", "when = \"game\"; do = \"say HELLO\""),
    kind("counter", "A number that rules change and test", "name = \"counter\""),
    kind("timer", "A clock that rules start and stop", "name = \"timer\"; seconds = 10"),
    kind("plunger", "Launches the ball from its start", "speed = [{1000}, {1700}]"),
    kind("physics", "Gravity and drag", "gravity = {660}"),
    kind("game", "The balls in a game, and the ball save", "balls = 3"),
    kind("colors", "The colours that parts have unless told", "accent = \"pink\""),
];

const SOLID: &str = "restitution = 0.8; friction = 0.1; falloff = 0.0";
const ROW: &str = "letters = \"GO\"; mirror_letters = \"ON\"; lamp = [0, {-40}]; lamp_row = {y-40}";
const BLADE: &str = "base_radius = {12}; tip_radius = {7}";
const BALL: &str = "velocity = [{200}, 0]; restitution = 0.55; friction = 0.1; falloff = 0.0; \
                    damping = 1.00; mass = 1.0; spin = 0";
const PULSE: &str = "pulse = [2.0, 1.0]";
const KICK: &str = "kick = {200}";

/// Every element takes these: the first before its own keys, and the second after.
const ELEMENT: [&str; 2] = [
    "name = \"\"; mirror = true; color = \"gold\"; score = 100",
    "on = false; layer = \"deck\"; label = \"\"; arrow = [0, {60}]",
];

/// The optional keys of a section, each with a value to start from.
fn optional_keys(block: &Block) -> &'static [&'static str] {
    let has = |key| block.get(key).is_some();
    match block.word.as_str() {
        "wall" => &["round = {30}; closed = true", KICK, SOLID],
        "arc" | "post" => &[KICK, SOLID],
        "ellipse" => &["angle = 20", KICK, SOLID],
        "bumper" => &[KICK, "boost = 0.1", SOLID],
        "flipper" => &["inlane = [{x-150}, {y-190}]; strength = 1.0", BLADE, SOLID],
        "diverter" => &[BLADE, SOLID],
        "rotor" => &["blades = 3; angle = 45", BLADE, SOLID],
        "lane" => &[ROW, "way = \"down\"; change = true"],
        "target" if !has("travel") => &["drop = true", ROW, SOLID],
        "target" | "gate" | "slingshot" => &[SOLID],
        "saucer" => &["eject = [0, {400}]; hold = 0.8; to = \"\""],
        "ramp" => &["width = {60}; round = {60}; exit_speed = {250}; to = \"deck\"", SOLID],
        "deck" => &["round = {20}", SOLID],
        "magnet" => &["grip = 0.5", PULSE],
        "wind" => &[PULSE],
        "captive" => &["radius = {15}", BALL],
        "lamp" if has("at") => &["text = \"LIT\""],
        "lamp" => &[ROW],
        "sensor" if has("points") => &["round = {20}; closed = true; hidden = true"],
        "sensor" => &["hidden = true"],
        "art" if has("points") => &["round = {20}; closed = true"],
        "ball" => &[BALL, "spread = {200}"],
        "physics" => &["gravity = {660}; drag = 0.996; spin_drag = 0.995; magnus = 0.01; \
                        max_speed = {3000}"],
        "game" => &["balls = 3; ball_save = 8"],
        "colors" => &["floor = \"#0c0e1c\"; wall = \"steel\"; accent = \"pink\"; \
                       flipper = \"gold\"; ball = \"white\"; trail = \"cyan\""],
        "court" => &["tin = 48; service_line = 178; out_line = 457; back_out_line = 213; \
                      short_line = 549; run_speed = 185; reach = [60, 165]"],
        "goal" => &["shoot = \"\"; hits = 3; seconds = 30; won = \"award 5000 WELL DONE\"; \
                     begin = \"\"; each = \"\"; timeout = \"\"; end = \"\"; during = \"\"; \
                     until = \"drain\"; in_order = true; value = [5000, 1000]; priority = 1; \
                     title = \"\"; hint = \"\"; color = \"gold\"; finale = true"],
        "rule" | "choice" => &["if = \"\""],
        "counter" => &["label = \"\"; start = 0; max = 10; per_ball = true"],
        "timer" => &["do = \"\"; repeat = true; label = \"\""],
        TOP => &["description = \"\"; author = \"\"; axis = {x+0}; mode = \"sandbox\""],
        _ => &[],
    }
}

/// The size and the place that the texts are filled in for.
#[derive(Clone, Copy, Debug)]
pub struct Site {
    pub at: DVec2,
    pub ball_radius: f64,
    /// What lengths are rounded to.
    pub unit: f64,
    /// Whether what lies to the left in a text is to lie to the right.
    pub is_reflected: bool,
}

impl Site {
    /// Each line of a template as its key and its value.
    fn fill(self, template: &'static str) -> impl Iterator<Item = (&'static str, String)> {
        let number = move |slot: &str| {
            let (start, way, length) = match slot.split_at(1) {
                ("x", rest) => (self.at.x, if self.is_reflected { -1.0 } else { 1.0 }, rest),
                ("y", rest) => (self.at.y, 1.0, rest),
                _ => (0.0, 1.0, slot),
            };
            let length = length.parse().unwrap_or(0.0) * self.ball_radius / USUAL_RADIUS;
            spell(snapped(start + way * length, self.unit))
        };
        template.split("; ").filter_map(|line| line.split_once(" = ")).map(move |(key, value)| {
            let pieces = value.split(['{', '}']).zip([false, true].into_iter().cycle());
            (
                key,
                pieces.map(|(it, is_slot)| if is_slot { number(it) } else { it.into() }).collect(),
            )
        })
    }
}

impl Kind {
    /// Whether a file can have only one.
    pub fn is_single(&self) -> bool {
        matches!(self.word, "plunger" | "physics" | "game" | "colors")
    }

    pub fn entries(&self, site: Site) -> Vec<(&'static str, String)> {
        site.fill(self.template).collect()
    }
}

/// The keys that a section could have and does not, each with a value to start from.
pub fn offers(block: &Block, site: Site) -> Vec<(&'static str, String)> {
    let is_element = crate::table::is_element(&block.word);
    let [first, last] = ELEMENT.map(|keys| is_element.then_some(keys));
    let templates = first.into_iter().chain(optional_keys(block).iter().copied()).chain(last);
    let applies = |key: &str| key != "mirror_letters" || block.has_twin();
    let offers = templates.flat_map(|template| site.fill(template));
    offers.filter(|offer| block.get(offer.0).is_none() && applies(offer.0)).collect()
}
