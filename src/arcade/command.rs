//! The commands that a remote visitor may give. Tables go by name only, never by path.

use std::sync::Arc;

use crate::document::meant;
use crate::profile::GameId;
use crate::table::{Library, Table};

#[derive(Clone, Debug)]
pub enum RemoteCommand {
    Menu,
    Daily,
    Play(Arc<Table>),
    Demo(Option<Arc<Table>>),
    Ask(Query),
    /// The file of a game's replay.
    Replay(GameId),
}

/// What is answered with text.
#[derive(Clone, Debug)]
pub enum Query {
    Scores(Option<Arc<Table>>),
    /// The scores that have replays, with their ids.
    Replays,
}

impl RemoteCommand {
    /// On failure, one helpful line. It never repeats the visitor's own words.
    pub fn parse(command: &str, library: &Library) -> Result<Self, String> {
        let table = |name: &str| {
            library.get(name).cloned().ok_or_else(|| {
                let names: Vec<&str> = library.entries().map(|entry| entry.0).collect();
                match meant(name, names.iter().copied()) {
                    Some(guess) => format!("no such table; did you mean `{guess}`?"),
                    None => format!("no such table; there are: {}", names.join(", ")),
                }
            })
        };
        match command.split_whitespace().take(3).collect::<Vec<_>>()[..] {
            [] => Ok(Self::Menu),
            ["daily"] => Ok(Self::Daily),
            ["play"] => Ok(Self::Play(Arc::clone(library.flagship()))),
            ["play", name] => table(name).map(Self::Play),
            ["demo"] => Ok(Self::Demo(None)),
            ["demo", name] => table(name).map(|table| Self::Demo(Some(table))),
            ["scores"] => Ok(Self::Ask(Query::Scores(None))),
            ["scores", name] => table(name).map(|table| Self::Ask(Query::Scores(Some(table)))),
            ["replay"] => Ok(Self::Ask(Query::Replays)),
            ["replay", id] => id.parse().map(Self::Replay).map_err(|_| {
                "a replay's id is 16 hexadecimal digits; `replay` with no id lists them".into()
            }),
            _ => Err("this is a game, not a shell; give no command, or `play [TABLE]`, `daily`, `demo [TABLE]`, `scores [TABLE]` or `replay [ID]`".into()),
        }
    }
}
