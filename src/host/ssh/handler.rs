//! Answers one client's SSH requests. Whatever is not answered here, russh refuses: forwarding of
//! every kind, agents and other channels.

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use ratatui::layout::Size;
use russh::keys::ssh_key::{AuthorizedKeys, HashAlg, PublicKey};
use russh::server::{
    Auth, ChannelOpenHandle, Handler, Msg, PublicKeyOffer, Response, Session, VerifiedPublicKey,
};
use russh::{Channel, ChannelId, ChannelOpenFailure, ChannelWriteHalf, Pty};
use tokio::sync::{mpsc, watch};
use tracing::{info, warn};

use super::server::Server;
use super::visitor::{self, Arrival, Message};
use crate::arcade::{Identity, RemoteCommand};
use crate::host::console::usable_size;
use crate::profile::Records;
use crate::terminal::detect;

/// A larger window is drawn as if it were this size, which bounds one visitor's cost.
const LARGEST_WINDOW: Size = Size::new(240, 72);

/// The input that is heard, in bytes a second and at once. A held key is a tenth of it. The rest is
/// dropped, and nobody is thrown out for it.
const INPUT_RATE: f64 = 8_000.0;
const INPUT_BURST: f64 = 8_000.0;

/// The only variables that are kept of those that a client sends.
const VARIABLES: [&str; 6] = ["TERM", "COLORTERM", "NO_COLOR", "LANG", "LC_ALL", "LC_CTYPE"];

pub struct Connection {
    server: Arc<Server>,
    peer: SocketAddr,
    refusal: Option<&'static str>,
    identity: Identity,
    /// The one channel that it gets, until its visit takes it.
    channel: Option<ChannelWriteHalf<Msg>>,
    variables: [Option<String>; VARIABLES.len()],
    /// Set if there is a terminal.
    size: Option<watch::Sender<Size>>,
    inbox: Option<mpsc::Sender<Message>>,
    /// The bytes of input that it may still send, and as of when.
    allowance: (f64, Duration),
    has_begun: Arc<AtomicBool>,
    /// Held for as long as the visit lasts or may yet start.
    presence: Option<watch::Receiver<()>>,
}

fn window(width: u32, height: u32) -> Size {
    usable_size(width.min(LARGEST_WINDOW.width.into()), height.min(LARGEST_WINDOW.height.into()))
}

impl Connection {
    pub(super) fn new(
        server: Arc<Server>,
        peer: SocketAddr,
        refusal: Option<&'static str>,
        has_begun: Arc<AtomicBool>,
        presence: watch::Receiver<()>,
    ) -> Self {
        let (channel, variables, size, inbox) = Default::default();
        let (identity, allowance, presence) =
            (Identity::Guest(fastrand::u64(..)), (INPUT_BURST, Duration::ZERO), Some(presence));
        Self {
            server,
            peer,
            refusal,
            identity,
            channel,
            variables,
            size,
            inbox,
            allowance,
            has_begun,
            presence,
        }
    }

    /// The file is read each time, so that the operator's edits count at once.
    fn judge(&self, key: &PublicKey) -> Auth {
        let Some(path) = &self.server.limits.authorized_keys else { return Auth::Accept };
        let text = std::fs::read_to_string(path)
            .inspect_err(|error| warn!(%error, "cannot read the authorized keys"))
            .unwrap_or_default();
        let is_listed = AuthorizedKeys::new(&text)
            .flatten()
            .any(|entry| entry.public_key().key_data() == key.key_data());
        if is_listed { Auth::Accept } else { Auth::reject() }
    }

    fn set_variable(&mut self, name: &str, value: &str) {
        if let Some(index) = VARIABLES.iter().position(|&known| known == name) {
            self.variables[index] = Some(value.chars().take(64).collect());
        }
    }

    /// Answers a request for a shell, a command or a subsystem.
    fn begin(
        &mut self,
        id: ChannelId,
        command: Result<RemoteCommand, String>,
        session: &mut Session,
    ) -> Result<(), russh::Error> {
        let (Some(channel), Some(presence)) = (self.channel.take(), self.presence.take()) else {
            return session.channel_failure(id);
        };
        session.channel_success(id)?;
        self.has_begun.store(true, Ordering::Relaxed);
        let refusal = self.refusal.or(self
            .server
            .storage
            .is_banned(&self.identity)
            .then_some(visitor::BANNED));
        let text = match (refusal.map_or(command, |refusal| Err(refusal.into())), &self.size) {
            (Ok(RemoteCommand::Scores(table)), _) => {
                let records = Records {
                    scores: self.server.arcade.leaderboard().to_vec(),
                    ..Records::default()
                };
                Ok(crate::host::score_lists(&records, &self.server.library, table.as_deref()))
            }
            (Ok(command), Some(size)) => {
                let variable = |name: &str| {
                    self.variables[VARIABLES.iter().position(|&known| known == name)?].clone()
                };
                let (sender, inbox) = mpsc::channel(256);
                let (identity, abilities, size) =
                    (self.identity.clone(), detect(variable, true), size.subscribe());
                let arrival = Arrival {
                    peer: self.peer,
                    identity,
                    command,
                    abilities,
                    size,
                    channel,
                    inbox,
                    outbox: sender.downgrade(),
                    presence,
                };
                tokio::spawn(visitor::attend(Arc::clone(&self.server), arrival));
                self.inbox = Some(sender);
                return Ok(());
            }
            (Ok(_), None) => Err("playing needs a terminal; connect with `ssh -t`".into()),
            (Err(cause), _) => Err(cause),
        };
        // With a terminal, the client's is raw and needs its carriage returns.
        let lines = |text: &str| {
            if self.size.is_some() { text.replace('\n', "\r\n") } else { text.to_owned() }
        };
        match &text {
            Ok(text) => session.data(id, lines(text))?,
            Err(cause) => {
                info!(peer = %self.peer, cause, "refused");
                session.extended_data(id, 1, lines(&format!("carom: {cause}\n")))?;
            }
        }
        session.exit_status_request(id, text.is_err().into())?;
        session.eof(id)?;
        session.close(id)
    }
}

impl Handler for Connection {
    type Error = russh::Error;

    async fn auth_publickey_offered(
        &mut self,
        _: &str,
        offer: PublicKeyOffer<'_>,
    ) -> Result<Auth, Self::Error> {
        Ok(self.judge(offer.public_key))
    }

    async fn auth_publickey(
        &mut self,
        _: &str,
        key: VerifiedPublicKey<'_>,
    ) -> Result<Auth, Self::Error> {
        let verdict = self.judge(key.public_key);
        if verdict == Auth::Accept {
            self.identity = Identity::Key(key.public_key.fingerprint(HashAlg::Sha256).to_string());
        }
        Ok(verdict)
    }

    async fn auth_keyboard_interactive<'a>(
        &'a mut self,
        _: &str,
        _: &str,
        _: Option<Response<'a>>,
    ) -> Result<Auth, Self::Error> {
        Ok(if self.server.limits.authorized_keys.is_none() { Auth::Accept } else { Auth::reject() })
    }

    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<(), Self::Error> {
        if self.channel.is_some() || self.presence.is_none() {
            reply.reject(ChannelOpenFailure::ResourceShortage).await;
        } else {
            // The reading half is dropped: kept but not read, it would stall the connection.
            self.channel = Some(channel.split().1);
            reply.accept().await;
        }
        Ok(())
    }

    async fn pty_request(
        &mut self,
        id: ChannelId,
        term: &str,
        width: u32,
        height: u32,
        _: u32,
        _: u32,
        _: &[(Pty, u32)],
        session: &mut Session,
    ) -> Result<(), Self::Error> {
        self.set_variable("TERM", term);
        self.size.get_or_insert_default().send_replace(window(width, height));
        session.channel_success(id)
    }

    async fn env_request(
        &mut self,
        id: ChannelId,
        name: &str,
        value: &str,
        session: &mut Session,
    ) -> Result<(), Self::Error> {
        self.set_variable(name, value);
        session.channel_success(id)
    }

    async fn x11_request(
        &mut self,
        id: ChannelId,
        _: bool,
        _: &str,
        _: &str,
        _: u32,
        session: &mut Session,
    ) -> Result<(), Self::Error> {
        session.channel_failure(id)
    }

    async fn shell_request(
        &mut self,
        id: ChannelId,
        session: &mut Session,
    ) -> Result<(), Self::Error> {
        self.begin(id, Ok(RemoteCommand::Menu), session)
    }

    async fn exec_request(
        &mut self,
        id: ChannelId,
        line: &[u8],
        session: &mut Session,
    ) -> Result<(), Self::Error> {
        self.begin(
            id,
            RemoteCommand::parse(&String::from_utf8_lossy(line), &self.server.library),
            session,
        )
    }

    async fn subsystem_request(
        &mut self,
        id: ChannelId,
        _: &str,
        session: &mut Session,
    ) -> Result<(), Self::Error> {
        self.begin(
            id,
            Err("this is a game, and has no files or subsystems; connect with plain `ssh`".into()),
            session,
        )
    }

    async fn window_change_request(
        &mut self,
        _: ChannelId,
        width: u32,
        height: u32,
        _: u32,
        _: u32,
        _: &mut Session,
    ) -> Result<(), Self::Error> {
        if let Some(size) = &self.size {
            size.send_replace(window(width, height));
        }
        Ok(())
    }

    async fn data(
        &mut self,
        _: ChannelId,
        bytes: &[u8],
        _: &mut Session,
    ) -> Result<(), Self::Error> {
        let (now, (left, since)) = (self.server.start.elapsed(), self.allowance);
        let left = (left + INPUT_RATE * (now - since).as_secs_f64()).min(INPUT_BURST);
        let heard = &bytes[..bytes.len().min(left as usize)];
        self.allowance = (left - heard.len() as f64, now);
        if let Some(inbox) = self.inbox.as_ref().filter(|_| !heard.is_empty()) {
            _ = inbox.try_send(Message::Bytes(heard.to_vec(), now));
        }
        Ok(())
    }

    async fn channel_close(&mut self, _: ChannelId, _: &mut Session) -> Result<(), Self::Error> {
        self.inbox = None;
        Ok(())
    }
}
