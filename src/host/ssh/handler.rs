//! Answers one client's SSH requests. Whatever is not answered here, russh refuses: forwarding of
//! every kind, agents and other channels.

use std::collections::HashMap;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use russh::server::{
    Auth, ChannelOpenHandle, Handler, Msg, PublicKeyOffer, Response, Session, VerifiedPublicKey,
};
use russh::{Channel, ChannelId, ChannelOpenFailure, Error, Pty};
use tracing::info;

use super::activity::{Activity, VisitGuard};
use super::channel::SessionChannel;
use super::download::send_replay;
use super::login::Login;
use super::server::Server;
use super::visitor::{self, Arrival};
use crate::arcade::RemoteCommand;
use crate::host::listing::{NOT_TEXT, answer};
use crate::profile::Records;

/// The sessions that one connection may have at once, which is sshd's default for `MaxSessions`.
const MOST_SESSIONS: usize = 10;

/// The sessions that it may have in all. russh keeps a little of each one that the server closes.
const MOST_SESSIONS_EVER: usize = 1_000;

pub struct Client {
    server: Arc<Server>,
    peer: SocketAddr,
    refusal: Option<&'static str>,
    activity: Arc<Activity>,
    login: Login,
    channels: HashMap<ChannelId, SessionChannel>,
    sessions_opened: usize,
}

impl Client {
    pub fn new(
        server: Arc<Server>,
        peer: SocketAddr,
        refusal: Option<&'static str>,
        activity: Arc<Activity>,
    ) -> Self {
        let login = Login::new(server.authorized_keys.clone(), peer);
        Self {
            server,
            peer,
            refusal,
            activity,
            login,
            channels: HashMap::new(),
            sessions_opened: 0,
        }
    }

    /// Answers a request for a shell, a command or a subsystem.
    fn begin(
        &mut self,
        id: ChannelId,
        command: Result<RemoteCommand, String>,
        session: &mut Session,
    ) -> Result<(), Error> {
        if self.channels.get(&id).is_none_or(SessionChannel::has_begun) {
            return session.channel_failure(id);
        }
        session.channel_success(id)?;
        let Some(text) = self.carry_out(id, command).transpose() else { return Ok(()) };
        // An answer counts as a use of the connection.
        self.activity.status.send_modify(|_| {});
        // With a terminal, the client's is raw and needs its carriage returns.
        let is_raw = self.channels.remove(&id).is_some_and(|channel| channel.has_terminal());
        let lines = |text: &str| if is_raw { text.replace('\n', "\r\n") } else { text.to_owned() };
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

    /// Starts a visit, or gives the text that answers the command, or says why it is refused.
    fn carry_out(
        &mut self,
        id: ChannelId,
        command: Result<RemoteCommand, String>,
    ) -> Result<Option<String>, String> {
        let (server, identity, peer) = (&self.server, self.login.identity(), self.peer);
        let dismissal = server.dismissal(&identity, peer.ip()).map(|it| it.to_string());
        if let Some(refusal) = dismissal.or(self.refusal.map(String::from)) {
            self.activity.dismiss();
            return Err(refusal);
        }
        let channel = self.channels.get_mut(&id).ok_or("the session has closed")?;
        match self.login.grant.command.clone().map_or(command, Ok)? {
            RemoteCommand::Ask(query) => {
                let records = Records {
                    scores: server.arcade.bulletin().scores.clone(),
                    ..Records::default()
                };
                return Ok(Some(answer(&query, &records, &server.library())));
            }
            RemoteCommand::Replay(_) if channel.has_terminal() => return Err(NOT_TEXT.into()),
            RemoteCommand::Replay(game) => {
                let output = channel.take_output().ok_or("the session has begun")?;
                tokio::spawn(send_replay(Arc::clone(server), game, output, self.book_visit()?));
            }
            _ if !self.login.grant.allows_terminal => {
                return Err("playing needs a terminal, which this key is not allowed here".into());
            }
            command => {
                let terminal = channel
                    .take_terminal()
                    .ok_or("playing needs a terminal; connect with `ssh -t`")?;
                let (start_time, guard) = self.book_visit()?;
                let arrival = Arrival { peer, identity, command, terminal, start_time, guard };
                tokio::spawn(visitor::attend(Arc::clone(server), arrival));
            }
        }
        Ok(None)
    }

    /// Counts a visit, and tells when it may start.
    fn book_visit(&self) -> Result<(Duration, VisitGuard), &'static str> {
        let (server, address) = (&self.server, self.peer.ip());
        let admit = || server.admission.admit_further(address, server.objection(address));
        let (guard, now) = (self.activity.begin_visit(admit)?, server.start.elapsed());
        // The first session has waited its turn already, as a connection.
        let is_first = self.sessions_opened == 1;
        Ok((if is_first { now } else { server.admission.start_time(address, now) }, guard))
    }
}

impl Handler for Client {
    type Error = Error;

    async fn authentication_banner(&mut self) -> Result<Option<String>, Error> {
        Ok(self.login.banner())
    }

    async fn auth_none(&mut self, user: &str) -> Result<Auth, Error> {
        Ok(self.login.with_nothing(user))
    }

    async fn auth_publickey_offered(
        &mut self,
        _: &str,
        offer: PublicKeyOffer<'_>,
    ) -> Result<Auth, Error> {
        Ok(self.login.consider(offer.public_key).await)
    }

    async fn auth_publickey(&mut self, _: &str, key: VerifiedPublicKey<'_>) -> Result<Auth, Error> {
        Ok(self.login.with_key(key.public_key).await)
    }

    async fn auth_keyboard_interactive<'a>(
        &'a mut self,
        _: &str,
        _: &str,
        _: Option<Response<'a>>,
    ) -> Result<Auth, Error> {
        Ok(self.login.as_guest())
    }

    async fn auth_succeeded(&mut self, _: &mut Session) -> Result<(), Error> {
        self.activity.hear(self.server.start.elapsed());
        self.activity.status.send_modify(|status| status.is_logged_in = true);
        Ok(())
    }

    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<(), Error> {
        self.channels.retain(|_, channel| !channel.is_over());
        if self.channels.len() < MOST_SESSIONS && self.sessions_opened < MOST_SESSIONS_EVER {
            self.sessions_opened += 1;
            // The reading half is dropped: kept but not read, it would stall the connection.
            self.channels.insert(channel.id(), SessionChannel::new(channel.split().1));
            reply.accept().await;
        } else {
            // OpenSSH then opens a connection of its own for the session.
            reply.reject(ChannelOpenFailure::ResourceShortage).await;
        }
        Ok(())
    }

    async fn pty_request(
        &mut self,
        id: ChannelId,
        term: &str,
        width: u32,
        height: u32,
        pixel_width: u32,
        pixel_height: u32,
        _: &[(Pty, u32)],
        session: &mut Session,
    ) -> Result<(), Error> {
        match self.channels.get_mut(&id).filter(|_| self.login.grant.allows_terminal) {
            Some(channel) => {
                channel.add_terminal(term, [width, height], [pixel_width, pixel_height])
            }
            None => return session.channel_failure(id),
        }
        session.channel_success(id)
    }

    async fn env_request(
        &mut self,
        id: ChannelId,
        name: &str,
        value: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        if let Some(channel) = self.channels.get_mut(&id) {
            channel.set_variable(name, value);
        }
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
    ) -> Result<(), Error> {
        session.channel_failure(id)
    }

    async fn shell_request(&mut self, id: ChannelId, session: &mut Session) -> Result<(), Error> {
        self.begin(id, Ok(RemoteCommand::Menu), session)
    }

    async fn exec_request(
        &mut self,
        id: ChannelId,
        line: &[u8],
        session: &mut Session,
    ) -> Result<(), Error> {
        let command = RemoteCommand::parse(&String::from_utf8_lossy(line), &self.server.library());
        self.begin(id, command, session)
    }

    async fn subsystem_request(
        &mut self,
        id: ChannelId,
        _: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        let cause = "this is a game, and has no files or subsystems; connect with plain `ssh`";
        self.begin(id, Err(cause.into()), session)
    }

    async fn window_change_request(
        &mut self,
        id: ChannelId,
        width: u32,
        height: u32,
        pixel_width: u32,
        pixel_height: u32,
        _: &mut Session,
    ) -> Result<(), Error> {
        if let Some(channel) = self.channels.get(&id) {
            channel.resize([width, height], [pixel_width, pixel_height]);
        }
        Ok(())
    }

    async fn data(&mut self, id: ChannelId, bytes: &[u8], _: &mut Session) -> Result<(), Error> {
        let now = self.server.start.elapsed();
        self.activity.hear(now);
        if let Some(channel) = self.channels.get_mut(&id) {
            channel.pass_on(bytes, now);
        }
        Ok(())
    }

    async fn window_adjusted(
        &mut self,
        _: ChannelId,
        _: u32,
        _: &mut Session,
    ) -> Result<(), Error> {
        self.activity.hear(self.server.start.elapsed());
        Ok(())
    }

    async fn channel_close(&mut self, id: ChannelId, _: &mut Session) -> Result<(), Error> {
        self.channels.remove(&id);
        Ok(())
    }
}
