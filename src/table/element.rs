//! The keys that several kinds of element share, and the layout that they add to.

use std::f64::consts::{PI, TAU};
use std::ops::Range;

use glam::DVec2;

use super::ellipse::{Ellipse, MOST_STRETCH};
use super::group::Tag;
use super::outline::Corner;
use super::shapes::{WAYS, read_circle, rounded, trace_or_reject};
use super::{Color, Colors, Origin, Part, PartId, PartKind, color};
use crate::document::{Section, Within};
use crate::physics::{
    Aabb, Ball, Blade, Circle, Collider, Field, FieldId, Force, Layer, MAX_SPEED,
};
use crate::physics::{Material, Paddle, PaddleId, Response, Segment, Shape};

pub const WALL_RESTITUTION: f64 = 0.8;

const LAYERS: [(&str, Layer); 3] =
    [("floor", Layer::Floor), ("raised", Layer::Raised), ("deck", Layer::Deck)];

/// A saucer's `to`, which can only be looked up once every part has been read.
pub struct SubwayRequest {
    pub entrance: PartId,
    pub exit: String,
    pub has_eject: bool,
    pub span: Range<usize>,
}

/// What has been read so far.
pub struct Layout {
    pub size: DVec2,
    pub ball: Ball,
    pub colors: Colors,
    pub parts: Vec<Part>,
    /// One for each part.
    pub tags: Vec<Tag>,
    pub colliders: Vec<Collider>,
    pub paddles: Vec<(PartId, Paddle)>,
    pub fields: Vec<Field>,
    pub subways: Vec<SubwayRequest>,
    /// For each part, the header of its section.
    pub spans: Vec<Range<usize>>,
}

impl Layout {
    pub fn new(size: DVec2, ball: Ball, colors: Colors) -> Self {
        Self {
            size,
            ball,
            colors,
            parts: Vec::new(),
            tags: Vec::new(),
            colliders: Vec::new(),
            paddles: Vec::new(),
            fields: Vec::new(),
            subways: Vec::new(),
            spans: Vec::new(),
        }
    }
}

/// One section of the file, while it is read.
pub struct Element<'e, 'a> {
    pub keys: &'e mut Section<'a>,
    pub layout: &'e mut Layout,
    pub word: &'static str,
    /// Its place among the sections of that word.
    pub index: usize,
    pub line: usize,
    pub tag: Tag,
    pub usual_score: u32,
}

impl Element<'_, '_> {
    pub fn ball_size(&self) -> f64 {
        2.0 * self.layout.ball.radius
    }

    /// Adds a part that is drawn as `shapes`, with the keys that every element has.
    pub fn add(
        &mut self,
        kind: PartKind,
        center: DVec2,
        shapes: Vec<Shape>,
        colliders: Vec<Collider>,
    ) -> &mut Part {
        let layer = self.keys.choice("layer", &LAYERS);
        if layer.is_some_and(|layer| layer != Layer::Floor)
            && matches!(
                kind,
                PartKind::Field { .. } | PartKind::Ramp { .. } | PartKind::Deck { .. }
            )
        {
            self.keys.reject("layer", format!("must be \"floor\" for a {}", self.word));
        }
        let (layer, first) = (layer.unwrap_or_default(), self.layout.colliders.len());
        let on_layer = |collider: Collider| {
            if layer == Layer::Floor { collider } else { Collider { layer, ..collider } }
        };
        self.layout.colliders.extend(colliders.into_iter().map(on_layer));
        let part = Part {
            element: self.word,
            line: self.line,
            origin: Origin {
                word: self.word,
                index: self.index,
                is_twin: self.keys.mirror.is_some(),
            },
            group: None,
            own_group: None,
            letter: None,
            color: color::read(self.keys, "color").unwrap_or(self.usual_color(&kind)),
            score: self.keys.whole("score", 0, 1_000_000_000).unwrap_or(self.usual_score),
            on: self.keys.flag("on").unwrap_or(true),
            is_switched: false,
            layer,
            center,
            lamp: center,
            arrow: self.keys.vector("arrow"),
            label: self.keys.text("label").map(str::to_owned),
            colliders: first..self.layout.colliders.len(),
            kind,
            shapes,
        };
        self.layout.tags.push(self.tag.clone());
        self.layout.spans.push(self.keys.span.clone());
        let index = self.layout.parts.len();
        self.layout.parts.push(part);
        &mut self.layout.parts[index]
    }

    fn usual_color(&self, kind: &PartKind) -> Color {
        let colors = &self.layout.colors;
        match kind {
            PartKind::Wall | PartKind::Post | PartKind::Gate | PartKind::Art => colors.wall,
            PartKind::Flipper { .. } => colors.flipper,
            _ => colors.accent,
        }
    }

    /// Adds a part whose every shape responds in the same way.
    pub fn add_shapes(
        &mut self,
        kind: PartKind,
        shapes: Vec<Shape>,
        response: Response,
    ) -> &mut Part {
        let colliders =
            shapes.iter().map(|&shape| Collider { shape, response, layer: Layer::Floor }).collect();
        self.add(kind, middle(&shapes), shapes, colliders)
    }

    pub fn add_paddle(
        &mut self,
        mut paddle: Paddle,
        kind: impl FnOnce(PaddleId) -> PartKind,
    ) -> &mut Part {
        let (part, id) = (PartId(self.layout.parts.len()), PaddleId(self.layout.paddles.len()));
        paddle.layer = self.add(kind(id), paddle.pivot, Vec::new(), Vec::new()).layer;
        self.layout.paddles.push((part, paddle));
        &mut self.layout.parts[part.0]
    }

    pub fn add_field(&mut self, force: Force, center: DVec2) {
        let pulse = self.keys.pair("pulse", Within(0.05, 600.0)).map(Into::into);
        let kind = PartKind::Field { field: FieldId(self.layout.fields.len()), pulse };
        let on = self.add(kind, center, Vec::new(), Vec::new()).on;
        self.layout.fields.push(Field { force, on });
    }

    pub fn material(&mut self, restitution: f64) -> Material {
        Material {
            falloff: self.keys.number("falloff", Within::NOT_NEGATIVE),
            friction: self.keys.number("friction", Within(0.0, 10.0)),
            ..Material::passive(
                self.keys.number("restitution", Within::SHARE).unwrap_or(restitution),
            )
        }
    }

    pub fn solid(&mut self) -> Response {
        Response::Solid(self.material(WALL_RESTITUTION))
    }

    /// A solid surface that may have a `kick`.
    pub fn rubber(&mut self) -> Response {
        Response::Solid(Material { kick: self.kick(), ..self.material(WALL_RESTITUTION) })
    }

    pub fn kick(&mut self) -> f64 {
        self.keys.number("kick", Within(0.0, MAX_SPEED)).unwrap_or(0.0)
    }

    pub fn circle(&mut self) -> Circle {
        read_circle(self.keys)
    }

    pub fn ellipse(&mut self) -> Ellipse {
        let center = self.keys.required("center", Section::point);
        let radii = self.keys.required("radii", |keys, key| keys.pair(key, Within::POSITIVE));
        if radii.max_element() > MOST_STRETCH * radii.min_element() {
            self.keys.reject("radii", format!("must not differ by more than {MOST_STRETCH} times"));
        }
        Ellipse { center, radii, tilt: self.keys.angle("angle").unwrap_or(0.0) }
    }

    /// The angles between which a curve runs.
    pub fn span(&mut self) -> [f64; 2] {
        let [from, to] = ["from", "to"].map(|key| self.keys.required(key, Section::angle));
        if from == to || (to - from).abs() > TAU + 1e-9 {
            self.keys.reject("to", "must differ from `from`, by at most 360");
        }
        [from, to]
    }

    /// The angles between which a blade swings.
    pub fn stops(&mut self) -> [f64; 2] {
        let [rest, raised] = ["rest", "raised"].map(|key| self.keys.required(key, Section::angle));
        // It swings the short way round, so 205 and -155 mean the same.
        let raised = raised - TAU * ((raised - rest) / TAU).round();
        if (raised - rest).abs() < 1e-6 || (raised - rest).abs() > PI - 1e-6 {
            self.keys.reject("raised", "must differ from `rest`, by less than 180");
        }
        [rest, raised]
    }

    pub fn corners(&mut self, usual_radius: f64) -> Vec<Corner> {
        let extent = self.layout.size.max_element();
        let corners = self.keys.required("points", |keys, key| keys.corners(key, extent));
        rounded(self.keys, corners, usual_radius)
    }

    pub fn trace(&mut self, corners: &[Corner], closed: bool, offset: f64) -> Vec<Shape> {
        trace_or_reject(self.keys, corners, closed, offset)
    }

    pub fn line(&mut self) -> Vec<Shape> {
        let (corners, closed) = (self.corners(0.0), self.keys.flag("closed").unwrap_or(false));
        self.trace(&corners, closed, 0.0)
    }

    /// The direction in which a gate opens or a lane counts.
    pub fn way(&mut self) -> Option<DVec2> {
        self.keys.choice("way", &WAYS).map(|way| self.keys.direct(way))
    }

    /// Two points, as a segment whose front faces `way`.
    pub fn segment(&mut self, [a, b]: [DVec2; 2], way: Option<DVec2>) -> Segment {
        match way.map(|way| Segment::new(a, b).front().dot(way)) {
            Some(0.0) => self.keys.reject("way", "must lead across the line, not along it"),
            Some(..0.0) => return Segment::new(b, a),
            _ => {}
        }
        Segment::new(a, b)
    }

    pub fn wire(&mut self) -> Vec<Shape> {
        let [a, b] = self.keys.points("points");
        vec![Shape::Segment(Segment::new(a, b))]
    }

    /// Cuts a line into one piece for each of its letters, and has `add` make a part of each. A
    /// letter is shown `usual_offset` from its part, unless the file says where.
    pub fn add_row(
        &mut self,
        usual_offset: DVec2,
        add: impl for<'p> Fn(&'p mut Self, [DVec2; 2]) -> &'p mut Part,
    ) {
        let [mut a, mut b] = self.keys.points("points");
        // A level row still reads from left to right in the mirror.
        if self.keys.mirror.is_some() && (b - a).x.abs() > (b - a).y.abs() {
            std::mem::swap(&mut a, &mut b);
        }
        let letters = self.letters();
        let offset = self.keys.vector("lamp").unwrap_or(usual_offset);
        let row = self.keys.number("lamp_row", Within::ANY);
        let count = letters.len().max(1);
        let cut = |index: usize| a.lerp(b, index as f64 / count as f64);
        for index in 0..count {
            let part = add(self, [cut(index), cut(index + 1)]);
            part.letter = letters.get(index).copied();
            part.lamp += offset;
            part.lamp.y = row.unwrap_or(part.lamp.y);
        }
    }

    fn letters(&mut self) -> Vec<char> {
        let (own, twins) = (self.keys.text("letters"), self.keys.text("mirror_letters"));
        if twins.is_some() && self.keys.get("mirror").is_none() {
            self.keys.reject("mirror_letters", "needs `mirror`");
        }
        let letters = if self.keys.mirror.is_some() { twins.or(own) } else { own };
        letters.unwrap_or_default().chars().collect()
    }

    pub fn blade(&mut self, base_share: f64, tip_share: f64) -> Blade {
        let radius = self.layout.ball.radius;
        let blade = Blade {
            length: self.keys.required("length", Section::length),
            base_radius: self.keys.length("base_radius").unwrap_or(base_share * radius),
            tip_radius: self.keys.length("tip_radius").unwrap_or(tip_share * radius),
        };
        if blade.length <= (blade.base_radius - blade.tip_radius).abs() {
            self.keys.reject(
                "length",
                "must be more than the difference between the base and tip radii",
            );
        }
        blade
    }
}

pub fn middle(shapes: &[Shape]) -> DVec2 {
    let bounds = shapes.iter().map(Shape::bounds).reduce(Aabb::union).unwrap_or_default();
    bounds.min.midpoint(bounds.max)
}

/// The keys that `[ball]` and `[[captive]]` share. What they leave out is as in `usual`.
pub fn read_ball(keys: &mut Section<'_>, usual: Ball) -> Ball {
    let mut ball = usual.launched(
        keys.required("start", Section::point),
        keys.vector("velocity").unwrap_or_default(),
    );
    ball.velocity = ball.velocity.clamp_length_max(MAX_SPEED);
    ball.radius = keys.length("radius").unwrap_or(usual.radius);
    ball.mass = keys.length("mass").unwrap_or(usual.mass);
    ball.spin = keys.turn_rate("spin", 1e6).unwrap_or(0.0);
    ball.restitution = keys.number("restitution", Within::SHARE).unwrap_or(usual.restitution);
    ball.damping = keys.number("damping", Within::SHARE).unwrap_or(usual.damping);
    ball.falloff = keys.number("falloff", Within::NOT_NEGATIVE).unwrap_or(usual.falloff);
    ball.friction = keys.number("friction", Within(0.0, 10.0)).unwrap_or(usual.friction);
    ball
}
