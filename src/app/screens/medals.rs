//! Every medal, and what wins it.

use crate::app::context::Context;
use crate::app::facts::Facts;
use crate::app::medals::standings;
use crate::app::menu::{Item, Menu, Page};
use crate::app::screen::Step;

#[derive(Debug)]
pub struct Medals;

impl Menu for Medals {
    type Choice = ();

    fn page(&self, facts: &Facts) -> Page<()> {
        let mut items = Vec::new();
        for group in standings(&facts.records, &facts.library).chunk_by(|a, b| a.place == b.place) {
            for (place, medal) in group.iter().enumerate() {
                let sign = if medal.is_won { '★' } else { '·' };
                let mut item = Item::new(format!("{sign} {}", medal.title), ())
                    .valued(&medal.place)
                    .noted(&medal.hint);
                item.face.starts_group = place == 0 && !items.is_empty();
                items.push(item.showing_named(&medal.place, facts));
            }
        }
        Page::new("Medals", Vec::new(), items).with_footer("↑↓ choose · Esc back")
    }

    fn choose(&mut self, (): (), _: &mut Context) -> Step {
        Step::Stay
    }
}
