//! Why the server shows a visitor out, in the words that they are told.

use crate::store::{Ban, Target};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Dismissal {
    #[error("the arcade is closing")]
    Closing,
    #[error("no key was pressed for a long time; come back soon")]
    Idle,
    #[error("something went wrong in the game; sorry")]
    Panicked,
    #[error("the host has kicked you out of the arcade")]
    Kicked,
    #[error("this {} is banned from the arcade{}", noun(&.0.target), .0.term())]
    Banned(Ban),
}

fn noun(target: &Target) -> &'static str {
    match target {
        Target::Key(_) => "key",
        Target::Network(_) => "address",
    }
}
