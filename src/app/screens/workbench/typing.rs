//! Keys into a line that is being typed.

use crate::app::input::Event;
use crate::document::printable;
use crate::profile::Key;
use crate::view::workbench::Typed;

pub fn text_of(typed: &Typed) -> String {
    format!("{}{}", typed.before, typed.after)
}

/// Tells whether the event was one that changes a line or moves along it.
pub fn take(typed: &mut Typed, event: &Event) -> bool {
    let was_selected = typed.is_selected;
    let mut add = |text: &str| {
        if was_selected {
            typed.before.clear();
        }
        typed.before += text;
    };
    match event {
        Event::Paste(text) => add(&printable(text.trim())),
        Event::Key(stroke) if stroke.beat.is_down() => match (stroke.key, stroke.typed) {
            (Key::Backspace, _) if was_selected => add(""),
            (Key::Backspace, _) => _ = typed.before.pop(),
            (Key::Left, _) => typed.before.pop().into_iter().for_each(|c| typed.after.insert(0, c)),
            (Key::Right, _) if typed.after.is_empty() => {}
            (Key::Right, _) => typed.before.push(typed.after.remove(0)),
            (Key::Char(_), Some(c)) => add(c.encode_utf8(&mut [0; 4])),
            _ => return false,
        },
        _ => return false,
    }
    typed.is_selected = false;
    true
}
