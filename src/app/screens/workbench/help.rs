//! The workbench's keys.

use crate::app::facts::Facts;
use crate::app::menu::{Menu, Page};
use crate::profile::Action;
use crate::view::Row;

const BUILDING: [(&str, &str); 18] = [
    ("Drag", "Move a part, or one of its ◆ points"),
    ("Wheel, + - 0", "Zoom in, out, and to the whole table"),
    ("Right drag", "Pan. So does pointing past the edge"),
    ("Arrows", "Move the pointer, or what is picked"),
    ("Space, Esc", "Pick what is under the pointer; let go"),
    (", .", "Go round its points"),
    ("Enter", "Go to the panel, and its values"),
    ("A, D", "Add something; duplicate"),
    ("I", "Insert a point, or a rule's sentence"),
    ("Del, Bksp", "Delete the part, the point or the value"),
    ("G", "Snap to the grid, or move finely"),
    ("L", "List the whole file, rules included"),
    ("S", "Show the shot map"),
    ("C", "List the faults that the check found"),
    ("Ctrl-Z, Ctrl-Y", "Undo; redo"),
    ("Ctrl-S", "Save"),
    ("Tab", "Play it, and come back"),
    ("Q", "Quit"),
];

#[derive(Debug)]
pub struct Help {
    pub is_playing: bool,
}

impl Menu for Help {
    type Choice = ();
    const REMEMBERS_CURSOR: bool = false;

    fn page(&self, facts: &Facts) -> Page<()> {
        let row = |(keys, meaning): (&str, &str)| Row::Keys(keys.into(), meaning.into());
        if !self.is_playing {
            return Page::new("The workbench", BUILDING.map(row).into(), Vec::new());
        }
        let [pause, rewind, path] =
            [Action::Pause, Action::Rewind, Action::Predict].map(|it| facts.keys_for(&[it]));
        let keys = [
            ("Drag", "Throw the ball from there, that way"),
            ("R", "Throw it again"),
            (&pause, "Pause, and go on from what is in sight"),
            (&rewind, "Rewind by a second"),
            (&path, "Show the ball's path ahead"),
            ("Tab, Esc", "Back to building"),
        ];
        let paused = [
            (", .", "Step back or on by a tick"),
            ("Arrows, Enter", "Pick where to throw from, and then to"),
            ("G", "Start a goal"),
            ("C", "List every counter and timer"),
            ("L", "Scroll through the log"),
        ];
        let mut rows = vec![Row::Text("The game has its usual keys.".into()), Row::Gap];
        rows.extend(keys.map(row));
        rows.extend([Row::Gap, Row::Heading("While it is paused".into())]);
        rows.extend(paused.map(row));
        Page::new("Trying it", rows, Vec::new())
    }
}
