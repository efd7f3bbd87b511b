//! The feats that a table gives medals for.

use super::{GoalId, Group, GroupId, Rulebook};
use crate::document::{Fault, Section, unknown};

const MOST_MEDALS: usize = 16;

/// It is won when all that it asks for is so, within one game.
#[derive(Clone, Debug)]
pub struct Medal {
    /// It is stored under this, with its table's name.
    pub title: String,
    pub hint: String,
    pub score: u64,
    pub goal: Option<GoalId>,
    pub hit: Option<GroupId>,
    /// How often the goal must be won, and the parts hit.
    pub times: u32,
    /// The last ball on which it can be won.
    pub by_ball: Option<u32>,
}

pub fn read_medals(
    sections: Vec<Section<'_>>,
    groups: &[Group],
    book: &Rulebook,
) -> Result<Vec<Medal>, Fault> {
    let mut medals: Vec<Medal> = Vec::new();
    for mut keys in sections {
        let goals = book.goals.iter().map(|goal| Some(goal.name.as_str()));
        let medal = Medal {
            title: keys.required("title", Section::text).into(),
            hint: keys.required("hint", Section::text).into(),
            score: keys.whole("score", 1, u32::MAX).unwrap_or(0).into(),
            goal: find(&mut keys, "goal", "goal", goals).map(GoalId),
            hit: find(&mut keys, "hit", "part", groups.iter().map(|it| it.name.as_deref()))
                .map(GroupId),
            times: keys.whole("times", 1, 9_999).unwrap_or(1),
            by_ball: keys.whole("by_ball", 1, 99),
        };
        let counts = medal.goal.is_some() || medal.hit.is_some();
        if medals.len() == MOST_MEDALS {
            keys.reject_at(
                keys.span.clone(),
                format!("too many medals: the limit is {MOST_MEDALS}"),
            );
        } else if medals.iter().any(|other| other.title == medal.title) {
            keys.reject("title", "is already that of another medal");
        } else if !counts && medal.times > 1 {
            keys.reject("times", "needs a `goal` or a `hit` to count");
        }
        keys.finish()?;
        if !counts && medal.score == 0 {
            return Err(Fault::new(keys.span, "a medal needs a `score`, a `goal` or a `hit`"));
        }
        medals.push(medal);
    }
    Ok(medals)
}

/// The place among `names` of the one that a key gives.
fn find<'n>(
    keys: &mut Section<'_>,
    key: &'static str,
    kind: &str,
    names: impl Iterator<Item = Option<&'n str>> + Clone,
) -> Option<usize> {
    let wanted = keys.text(key)?;
    let place =
        names.clone().position(|name| name.is_some_and(|it| it.eq_ignore_ascii_case(wanted)));
    if place.is_none() {
        let span = keys.span_of(key);
        keys.reject_at(span, unknown(kind, wanted, names.flatten()));
    }
    place
}
