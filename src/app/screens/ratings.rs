//! A server's best players at squash.

use crate::app::facts::Facts;
use crate::app::menu::{Menu, Page};
use crate::document::printable;
use crate::view::Row;

#[derive(Debug)]
pub struct Ratings;

impl Menu for Ratings {
    type Choice = ();

    fn page(&self, facts: &Facts) -> Page<()> {
        let mut rows = Vec::new();
        if let Some(visitor) = &facts.visitor {
            rows.extend(visitor.bulletin.ratings.iter().zip(1..).map(|((name, rating), place)| {
                let who = format!("{place:2}. {}", printable(name));
                let is_marked = Some(name) == visitor.shown_name.as_ref();
                Row::Score { who, points: rating.to_string(), is_marked }
            }));
            rows.push(Row::Gap);
            rows.extend(visitor.rating.map(|rating| Row::Text(format!("Yours is {rating}."))));
        }
        rows.push(Row::Text("A match between two players with keys is rated, from 1500.".into()));
        Page::new("Squash ratings", rows, Vec::new())
    }
}
