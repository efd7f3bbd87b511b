//! The table format: what a file may say, and the checked table that it describes.

mod catalogue;
mod checks;
mod color;
mod court;
mod decor;
mod element;
mod ellipse;
mod group;
mod guide;
mod library;
mod load;
mod medal;
mod message;
mod model;
mod names;
mod outline;
mod part;
mod rule_sections;
mod rulebook;
mod sentence;
mod shapes;
mod subways;
mod sum;
mod toys;
mod tune;
mod version;
mod voice;
mod words;

#[cfg(test)]
mod tests;

pub use catalogue::is_element;
pub use color::{Color, Colors, color_names};
pub use court::Court;
pub use decor::*;
pub use group::Group;
pub use guide::Stop;
pub use library::{Library, is_same_name};
pub use medal::Medal;
pub use model::{Mode, Plunger, Table};
pub use outline::{encloses, points as points_along};
pub use part::{GroupId, Origin, Part, PartId, PartKind, Side};
pub use rulebook::*;
pub use version::shipped_name;
pub use voice::{Occasion, Timbre, TuneId, Voice};
