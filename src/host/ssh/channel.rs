//! One session channel: what its client has said of its terminal, and where its input goes.

use std::time::Duration;

use ratatui::layout::Size;
use russh::ChannelWriteHalf;
use russh::server::Msg;
use tokio::sync::{mpsc, watch};

use super::bucket::Bucket;
use super::player::Message;
use super::remote::RemoteTerminal;
use crate::terminal::{Window, detect};

/// A larger window is drawn as if it were this size, which bounds one visitor's memory.
const LARGEST_WINDOW: Size = Size::new(240, 72);

/// The input that is heard, in bytes a second and at once. A held key is a tenth of it. The rest is
/// dropped, and nobody is thrown out for it.
const INPUT: Bucket = Bucket::full(8_000.0, 8_000.0);

/// The only variables that are kept of those that a client sends.
const VARIABLES: [&str; 6] = ["TERM", "COLORTERM", "NO_COLOR", "LANG", "LC_ALL", "LC_CTYPE"];

enum Stage {
    /// No shell or command has been asked for yet.
    Opened(ChannelWriteHalf<Msg>),
    Playing(mpsc::Sender<(Message, Duration)>),
    Over,
}

pub struct SessionChannel {
    stage: Stage,
    variables: [Option<String>; VARIABLES.len()],
    /// Set if there is a terminal.
    size: Option<watch::Sender<Window>>,
    input: Bucket,
}

impl SessionChannel {
    pub fn new(output: ChannelWriteHalf<Msg>) -> Self {
        Self {
            stage: Stage::Opened(output),
            variables: Default::default(),
            size: None,
            input: INPUT,
        }
    }

    pub fn has_begun(&self) -> bool {
        !matches!(self.stage, Stage::Opened(_))
    }

    pub fn is_over(&self) -> bool {
        match &self.stage {
            Stage::Opened(_) => false,
            Stage::Playing(inbox) => inbox.is_closed(),
            Stage::Over => true,
        }
    }

    pub fn has_terminal(&self) -> bool {
        self.size.is_some()
    }

    pub fn set_variable(&mut self, name: &str, value: &str) {
        if let Some(index) = VARIABLES.iter().position(|&known| known == name) {
            self.variables[index] = Some(value.chars().take(64).collect());
        }
    }

    pub fn add_terminal(&mut self, term: &str, cells: [u32; 2], pixels: [u32; 2]) {
        self.set_variable("TERM", term);
        self.size.get_or_insert_default();
        self.resize(cells, pixels);
    }

    pub fn resize(&self, cells: [u32; 2], pixels: [u32; 2]) {
        if let Some(size) = &self.size {
            size.send_replace(Window::new(cells, pixels, LARGEST_WINDOW));
        }
    }

    /// Hands the channel over, if it has not begun.
    pub fn take_output(&mut self) -> Option<ChannelWriteHalf<Msg>> {
        match std::mem::replace(&mut self.stage, Stage::Over) {
            Stage::Opened(output) => Some(output),
            _ => None,
        }
    }

    /// Hands the channel over to a visit, if it has a terminal and has not begun.
    pub fn take_terminal(&mut self) -> Option<RemoteTerminal> {
        let size = self.size.as_ref()?.subscribe();
        let output = self.take_output()?;
        let variable =
            |name: &str| self.variables[VARIABLES.iter().position(|&known| known == name)?].clone();
        let (abilities, (sender, inbox)) = (detect(variable, true), mpsc::channel(256));
        let outbox = sender.downgrade();
        self.stage = Stage::Playing(sender);
        Some(RemoteTerminal { abilities, size, output, inbox, outbox })
    }

    pub fn pass_on(&mut self, bytes: &[u8], now: Duration) {
        let heard = &bytes[..bytes.len().min(self.input.level(now) as usize)];
        self.input.take(heard.len() as f64, now);
        if let Stage::Playing(inbox) = &self.stage
            && !heard.is_empty()
        {
            _ = inbox.try_send((Message::Bytes(heard.to_vec()), now));
        }
    }
}
