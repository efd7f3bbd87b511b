//! Gathers a file's decoration, on top of the stock that every table has.

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};

use glam::DVec2;

use super::bitmap::{Bitmap, Pictures};
use super::paint::{Emblem, Paint, read_emblem};
use super::show::{DisplayScene, SceneId, Show, ShowId, read_passes};
use crate::document::{Fault, FileError, Section, read_document};
use crate::table::group::read_name;

/// The most sections of all these kinds together.
const MAX_SECTIONS: usize = 500;

/// The most points in all paint and emblems. Each is visited for every cell that is painted.
const MAX_POINTS: usize = 4_000;

static STOCK: LazyLock<Result<Decor, FileError>> = LazyLock::new(|| {
    read_document("stock.toml", include_bytes!("stock.toml"), |mut top, _| {
        let sections = DecorSections::of(&mut top);
        top.finish()?;
        sections.read_onto(Decor::default(), DVec2::ONE, 0.0)
    })
});

#[derive(Clone, Debug, Default)]
pub struct Decor {
    /// In the order of the file.
    pub paints: Vec<Paint>,
    pub emblems: Vec<Emblem>,
    pub shows: Vec<Show>,
    pub scenes: Vec<DisplayScene>,
    pictures: Pictures,
}

impl Decor {
    pub fn show_named(&self, name: &str) -> Option<ShowId> {
        self.shows.iter().position(|show| show.name == name).map(ShowId)
    }

    pub fn scene_named(&self, name: &str) -> Option<SceneId> {
        self.scenes.iter().position(|scene| scene.name == name).map(SceneId)
    }

    fn points(&self) -> usize {
        let places = |emblem: &Emblem| match emblem {
            Emblem::Text(_, places, _) => places.len(),
            Emblem::Dots(..) => 1,
        };
        let painted = self.paints.iter().map(|paint| paint.region.points());
        painted.chain(self.emblems.iter().map(places)).sum()
    }
}

/// The kinds of section that put something on the playfield.
#[derive(Clone, Copy)]
enum Coat {
    Paint,
    Glow,
    Emblem,
}

/// The sections of a file that make its decoration.
pub struct DecorSections<'a> {
    coats: Vec<(Coat, Section<'a>)>,
    pictures: Vec<Section<'a>>,
    shows: Vec<Section<'a>>,
    scenes: Vec<Section<'a>>,
}

impl<'a> DecorSections<'a> {
    pub fn of(top: &mut Section<'a>) -> Self {
        let mut coats = Vec::new();
        for (word, coat) in [("paint", Coat::Paint), ("glow", Coat::Glow), ("emblem", Coat::Emblem)]
        {
            coats.extend(top.sections(word).into_iter().map(|keys| (coat, keys)));
        }
        coats.sort_by_key(|(_, keys)| keys.span.start);
        let [pictures, shows, scenes] = ["picture", "show", "scene"].map(|word| top.sections(word));
        Self { coats, pictures, shows, scenes }
    }

    /// Reads them for a table of this size, which is mirrored in `axis`.
    pub fn read(self, size: DVec2, axis: f64) -> Result<Decor, Fault> {
        if self.coats.len() + self.pictures.len() + self.shows.len() + self.scenes.len()
            > MAX_SECTIONS
        {
            let what = "paints, glows, emblems, pictures, shows and scenes";
            return Err(Fault::new(0..0, format!("too many {what}: the limit is {MAX_SECTIONS}")));
        }
        let stock = STOCK.clone().map_err(|error| Fault::new(0..0, error.to_string()))?;
        self.read_onto(stock, size, axis)
    }

    /// Whatever has the name of something in `decor` takes its place.
    fn read_onto(self, mut decor: Decor, size: DVec2, axis: f64) -> Result<Decor, Fault> {
        let mut taken = BTreeSet::new();
        for mut keys in self.pictures {
            let name = new_name(&mut keys, &mut taken);
            decor.pictures.0.insert(name.into(), Arc::new(Bitmap::read(&mut keys)));
            keys.finish()?;
        }
        taken.clear();
        for mut keys in self.scenes {
            let name = new_name(&mut keys, &mut taken);
            decor.scenes.retain(|scene| scene.name != name);
            decor.scenes.push(DisplayScene::read(&mut keys, name, &decor.pictures));
            keys.finish()?;
        }
        taken.clear();
        for mut keys in self.shows {
            let (name, passes) = (read_name(&mut keys), read_passes(&mut keys));
            match decor.shows.iter_mut().find(|show| show.name == name) {
                Some(show) if taken.contains(name) => show.passes.extend(passes),
                Some(show) => show.passes = passes,
                None => decor.shows.push(Show { name: name.into(), passes }),
            }
            taken.insert(name);
            keys.finish()?;
        }
        for (coat, mut keys) in self.coats {
            let twin = keys.flag("mirror").unwrap_or(false).then(|| keys.reflected(axis));
            for mut keys in std::iter::once(keys).chain(twin) {
                lay(&mut decor, coat, &mut keys, size)?;
            }
        }
        Ok(decor)
    }
}

fn lay(decor: &mut Decor, coat: Coat, keys: &mut Section<'_>, size: DVec2) -> Result<(), Fault> {
    let Decor { paints, emblems, pictures, .. } = decor;
    match coat {
        Coat::Paint => paints.push(Paint::read(keys, size)),
        Coat::Glow => paints.push(Paint::read_glow(keys)),
        Coat::Emblem => read_emblem(keys, pictures, size, (paints, emblems)),
    }
    if decor.points() > MAX_POINTS {
        let cause = format!("too many points in paint and emblems: the limit is {MAX_POINTS}");
        keys.reject_at(keys.span.clone(), cause);
    }
    keys.finish()
}

fn new_name<'a>(keys: &mut Section<'a>, taken: &mut BTreeSet<&'a str>) -> &'a str {
    let name = read_name(keys);
    if !taken.insert(name) {
        keys.reject("name", "is already taken");
    }
    name
}
