//! How the workbench looks: a table on the left, a panel on the right, and a row of keys below.

mod dots;
mod drawing;
mod key_bar;
mod panel;
mod sheet;
mod source;
mod trial;
mod viewport;
mod words;

pub use drawing::{Drawing, Handle, Pin, Ray};
pub use key_bar::KeyBar;
pub use panel::{Line, Panel};
pub use sheet::{Sheet, Subject};
pub use source::Source;
pub use trial::{TrialView, headlines};
pub use viewport::{Framing, Regions, Viewport};
pub use words::{ACCENT, Tone, Typed};
