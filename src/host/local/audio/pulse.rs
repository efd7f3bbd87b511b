//! Plays through PulseAudio, or through PipeWire, which speaks the same protocol.

use std::ffi::OsString;
use std::io::{BufReader, ErrorKind, Read, Write};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::time::Duration;

use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{self as wire, Command, Prop, Props, ProtocolError, PulseError};

use super::source::SharedSource;
use crate::sound::{Frame, SAMPLE_RATE};

/// The milliseconds of sound that the server holds, its device's buffer included. Each time that it
/// runs dry it is asked to hold more, up to a limit: late sound is better than broken sound.
const FIRST_DELAY: u32 = 30;
const DELAY_STEP: u32 = 10;
const LONGEST_DELAY: u32 = 100;

/// The server asks for no fewer milliseconds than this at a time.
const LEAST_REQUEST: u32 = 7;

const FRAME_BYTES: usize = size_of::<Frame>();
const BYTES_A_MILLISECOND: u32 = SAMPLE_RATE / 1_000 * FRAME_BYTES as u32;

/// A cookie of any other length is refused, even where none is needed.
const COOKIE_BYTES: usize = 256;

/// No message or request from a working server is larger than this.
const MOST_BYTES: u32 = 1 << 20;

/// Plays until the source is idle. `works` is called whenever the server shows that it does.
pub fn play(source: &SharedSource, patience: Duration, works: impl FnMut()) -> Result<(), String> {
    let path = socket_path(std::env::var_os)?;
    let socket = UnixStream::connect(&path).map_err(|error| match error.kind() {
        ErrorKind::NotFound | ErrorKind::ConnectionRefused => NO_SERVER.into(),
        kind => format!("The sound server cannot be reached: {kind}"),
    })?;
    Server::greet(socket, patience).and_then(|server| server.play(source, works)).map_err(cause)
}

const NO_SERVER: &str = "No PulseAudio or PipeWire is running";

/// Where the server listens, given the environment. `PULSE_SERVER` is a list of addresses, each
/// perhaps after a machine's name in braces.
fn socket_path(
    variable: impl Fn(&'static str) -> Option<OsString>,
) -> Result<PathBuf, &'static str> {
    let path = |name| variable(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let Some(servers) = path("PULSE_SERVER") else {
        let usual = || Some(path("XDG_RUNTIME_DIR")?.join("pulse"));
        return Ok(path("PULSE_RUNTIME_PATH").or_else(usual).ok_or(NO_SERVER)?.join("native"));
    };
    let local = |address: &str| {
        let address = address.split_once('}').map_or(address, |(_, rest)| rest);
        address
            .strip_prefix("unix:")
            .or(address.starts_with('/').then_some(address))
            .map(PathBuf::from)
    };
    let found = servers.to_string_lossy().split_whitespace().find_map(local);
    found.ok_or("PULSE_SERVER names no socket on this machine")
}

fn cause(error: ProtocolError) -> String {
    match error {
        ProtocolError::Io(error) => match error.kind() {
            ErrorKind::WouldBlock | ErrorKind::TimedOut => "The sound server is not answering",
            _ => "The sound server has gone",
        },
        ProtocolError::ServerError(PulseError::AccessDenied) => "The sound server denies access",
        ProtocolError::ServerError(PulseError::NoEntity) => "The sound server has no output",
        ProtocolError::ServerError(code) => return format!("The sound server refuses: {code:?}"),
        _ => "The sound server's answer makes no sense",
    }
    .into()
}

fn buffer(delay: u32) -> BufferAttr {
    BufferAttr {
        target_length: delay * BYTES_A_MILLISECOND,
        minimum_request_length: LEAST_REQUEST * BYTES_A_MILLISECOND,
        ..BufferAttr::default()
    }
}

struct Server {
    socket: BufReader<UnixStream>,
    /// Of the protocol.
    version: u16,
}

impl Server {
    fn greet(socket: UnixStream, patience: Duration) -> Result<Self, ProtocolError> {
        socket.set_read_timeout(Some(patience))?;
        socket.set_write_timeout(Some(patience))?;
        let mut server = Self { socket: BufReader::new(socket), version: wire::MAX_VERSION };
        let cookie = pulseaudio::cookie_path_from_env().and_then(|path| std::fs::read(path).ok());
        let mut cookie = cookie.unwrap_or_default();
        cookie.resize(COOKIE_BYTES, 0);
        let login = wire::AuthParams { version: server.version, cookie, ..Default::default() };
        let reply: wire::AuthReply = server.ask(&Command::Auth(login))?;
        server.version = server.version.min(reply.version);
        let mut about = Props::new();
        about.set(Prop::ApplicationName, c"carom");
        server.ask::<wire::SetClientNameReply>(&Command::SetClientName(about))?;
        Ok(server)
    }

    fn play(mut self, source: &SharedSource, mut works: impl FnMut()) -> Result<(), ProtocolError> {
        let mut delay = FIRST_DELAY;
        let stream = self.open_stream(delay)?;
        self.write(stream.channel, stream.requested_bytes, source)?;
        while !source.lock().is_idle() {
            let message = self.receive()?;
            match wire::read_command_message(&mut &message[..], self.version).map(|it| it.1) {
                Ok(Command::Request(request)) => {
                    self.write(stream.channel, request.length, source)?;
                    works();
                }
                Ok(Command::Underflow(_)) if delay < LONGEST_DELAY => {
                    delay += DELAY_STEP;
                    let longer = wire::SetPlaybackStreamBufferAttrParams {
                        index: stream.channel,
                        buffer_attr: buffer(delay),
                        adjust_latency: true,
                        early_requests: false,
                    };
                    self.send(&Command::SetPlaybackStreamBufferAttr(longer))?;
                }
                Ok(Command::PlaybackStreamKilled(_)) => {
                    return Err(ProtocolError::ServerError(PulseError::NoEntity));
                }
                // Nothing else calls for an answer, whether or not it can be read.
                _ => {}
            }
        }
        Ok(())
    }

    fn open_stream(
        &mut self,
        delay: u32,
    ) -> Result<wire::CreatePlaybackStreamReply, ProtocolError> {
        let mut props = Props::new();
        props.set(Prop::MediaName, c"carom");
        props.set(Prop::MediaRole, c"game");
        let format = wire::SampleFormat::S16Le;
        self.ask(&Command::CreatePlaybackStream(wire::PlaybackStreamParams {
            sample_spec: wire::SampleSpec { format, channels: 2, sample_rate: SAMPLE_RATE },
            channel_map: wire::ChannelMap::stereo(),
            buffer_attr: buffer(delay),
            flags: StreamFlags { adjust_latency: true, ..StreamFlags::default() },
            props,
            ..Default::default()
        }))
    }

    fn write(
        &mut self,
        channel: u32,
        bytes: u32,
        source: &SharedSource,
    ) -> Result<(), ProtocolError> {
        let count = bytes.min(MOST_BYTES) as usize / FRAME_BYTES;
        let samples: Vec<u8> =
            source.lock().frames().take(count).flatten().flat_map(i16::to_le_bytes).collect();
        // An empty block would be a breach of the protocol.
        if !samples.is_empty() {
            let mut message = Vec::with_capacity(wire::DESCRIPTOR_SIZE + samples.len());
            wire::write_memblock(&mut message, channel, &samples, 0)?;
            self.socket.get_mut().write_all(&message)?;
        }
        Ok(())
    }

    /// Only one question is ever open, so they all have the same number.
    fn send(&mut self, command: &Command) -> Result<(), ProtocolError> {
        let mut message = Vec::new();
        wire::write_command_message(&mut message, 0, command, self.version)?;
        Ok(self.socket.get_mut().write_all(&message)?)
    }

    fn ask<T: wire::CommandReply>(&mut self, command: &Command) -> Result<T, ProtocolError> {
        self.send(command)?;
        loop {
            match wire::read_reply_message(&mut &self.receive()?[..], self.version) {
                Err(ProtocolError::UnexpectedCommand(_)) => {}
                reply => return reply.map(|(_, reply)| reply),
            }
        }
    }

    /// One whole message, so that what is left unread of it cannot be taken for the next.
    fn receive(&mut self) -> Result<Vec<u8>, ProtocolError> {
        let mut message = vec![0; wire::DESCRIPTOR_SIZE];
        self.socket.read_exact(&mut message)?;
        let length = wire::read_descriptor(&mut &message[..])?.length;
        if length > MOST_BYTES {
            return Err(ProtocolError::Invalid("the message is too long".into()));
        }
        message.resize(wire::DESCRIPTOR_SIZE + length as usize, 0);
        self.socket.read_exact(&mut message[wire::DESCRIPTOR_SIZE..])?;
        Ok(message)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_socket_is_found_where_the_environment_says() {
        for (name, value, expected) in [
            ("PULSE_SERVER", "", Some("/run/me/pulse/native")),
            ("PULSE_RUNTIME_PATH", "/own", Some("/own/native")),
            ("PULSE_SERVER", "unix:/mnt/wslg/PulseServer", Some("/mnt/wslg/PulseServer")),
            ("PULSE_SERVER", "/bare", Some("/bare")),
            ("PULSE_SERVER", "tcp:far:4713 {1f2e}unix:/near", Some("/near")),
            ("PULSE_SERVER", "tcp:far", None),
        ] {
            let set = [(name, value), ("XDG_RUNTIME_DIR", "/run/me")];
            let path = socket_path(|name| Some(set.iter().find(|it| it.0 == name)?.1.into()));
            assert_eq!(path.ok(), expected.map(PathBuf::from), "{value}");
        }
        assert_eq!(socket_path(|_| None), Err(NO_SERVER));
    }
}
