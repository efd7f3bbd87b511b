//! A visitor's terminal, at the far end of their channel.

use std::time::Duration;

use russh::ChannelWriteHalf;
use russh::server::Msg;
use tokio::sync::{mpsc, watch};
use tokio::time::timeout;

use super::player::Message;
use crate::host::console::{Console, LAST_QUERY, LEAVE};
use crate::profile::Abilities;
use crate::terminal::Window;

pub struct RemoteTerminal {
    pub abilities: Abilities,
    pub size: watch::Receiver<Window>,
    pub output: ChannelWriteHalf<Msg>,
    /// Each message has the time at which it came. It closes when the channel does.
    pub inbox: mpsc::Receiver<(Message, Duration)>,
    pub outbox: mpsc::WeakSender<(Message, Duration)>,
}

impl RemoteTerminal {
    /// Hands it back, with none of its reports still on the way to reach the shell.
    pub async fn restore(&mut self, console: &mut Console) -> Result<(), russh::Error> {
        self.output.data_bytes([LEAVE, LAST_QUERY].concat()).await?;
        let patience = console.last_query_patience();
        let answer = async {
            while let Some(message) = self.inbox.recv().await {
                if let (Message::Bytes(bytes), at) = message
                    && console.has_answered_last_query(&bytes, at)
                {
                    break;
                }
            }
        };
        _ = timeout(patience, answer).await;
        Ok(())
    }
}

/// Ends a session. With a `complaint` its exit code is 1.
pub async fn close(
    output: &ChannelWriteHalf<Msg>,
    complaint: Option<&str>,
) -> Result<(), russh::Error> {
    if let Some(complaint) = complaint {
        output.extended_data_bytes(1, format!("carom: {complaint}\r\n")).await?;
    }
    output.exit_status(complaint.is_some().into()).await?;
    output.eof().await?;
    output.close().await
}
