//! What the other threads tell the main one.

use std::sync::Arc;
use std::time::Instant;

use crate::document::FileError;
use crate::editor::Reply;
use crate::profile::{Input, News};
use crate::table::Table;
use crate::terminal::RawKey;

#[derive(Debug)]
pub enum Message {
    /// Input, and when it arrived.
    Bytes(Vec<u8>, Instant),
    /// The same from a Windows console, which does not send bytes.
    Key(RawKey, Instant),
    Input(Input, Instant),
    News(News),
    Table(Result<Arc<Table>, FileError>),
    Workbench(Reply),
    /// Why the sound device does not work; with none, it does.
    SoundTrouble(Option<String>),
    Resized,
    #[cfg_attr(not(unix), expect(dead_code, reason = "only Unix has job control"))]
    Suspend,
    /// The process has been stopped, and now goes on.
    #[cfg_attr(not(unix), expect(dead_code, reason = "only Unix has job control"))]
    Continued,
    /// With the number of a signal.
    End(u8),
}

impl Message {
    pub const HANG_UP: Self = Self::End(1);
}
