//! A light SSH client, which plays on a server on loopback.

use std::error::Error;
use std::net::{Shutdown, SocketAddr};
use std::process::{Command, Stdio};
use std::sync::Arc;

use russh::client::{self, Handle, Msg};
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{HashAlg, PrivateKey, PrivateKeyWithHashAlg, PublicKeyOrCertificate};
use russh::{Channel, ChannelMsg};

pub type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

/// The OpenSSH client, as a guest with a terminal.
pub fn openssh(address: SocketAddr, command: &str) -> Command {
    let options =
        ["StrictHostKeyChecking=no", "UserKnownHostsFile=/dev/null", "PubkeyAuthentication=no"];
    let mut ssh = Command::new("ssh");
    ssh.args(options.into_iter().flat_map(|option| ["-o", option]))
        .args(["-F", "/dev/null", "-tt", "-p", &address.port().to_string(), "127.0.0.1", command])
        .env("TERM", "xterm-256color")
        .stdout(Stdio::piped())
        .stderr(Stdio::null());
    ssh
}

pub fn block_on(benchmark: impl Future<Output = Result<()>>) {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    runtime.expect("a runtime starts").block_on(benchmark).expect("the benchmark runs");
}

/// The same key for the same number.
pub fn key(number: u64) -> PrivateKey {
    let mut seed = [0; 32];
    fastrand::Rng::with_seed(number).fill(&mut seed);
    Ed25519Keypair::from_seed(&seed).into()
}

pub fn fingerprint(key: &PrivateKey) -> String {
    key.fingerprint(HashAlg::Sha256).to_string()
}

struct Trusting;

impl client::Handler for Trusting {
    type Error = russh::Error;

    /// The server is the one that this benchmark has just started.
    async fn check_server_key(
        &mut self,
        _: &PublicKeyOrCertificate,
    ) -> std::result::Result<bool, Self::Error> {
        Ok(true)
    }
}

/// Someone at 80×24 in true colour.
pub struct Visitor {
    channel: Channel<Msg>,
    socket: std::net::TcpStream,
    _session: Handle<Trusting>,
}

fn count(bytes: &[u8], wanted: &[u8]) -> usize {
    bytes.windows(wanted.len()).filter(|window| *window == wanted).count()
}

pub const FRAME_END: &[u8] = b"\x1b[?2026l";

pub fn count_frames(output: &[u8]) -> usize {
    count(output, FRAME_END)
}

pub fn count_queries(output: &[u8]) -> usize {
    count(output, b"\x1b[6n")
}

/// Says where the cursor is.
pub const ANSWER: &str = "\x1b[1;1R";

impl Visitor {
    pub async fn connect(address: SocketAddr, command: &str) -> Result<Self> {
        Self::log_in(address, None, command).await
    }

    pub async fn log_in(
        address: SocketAddr,
        key: Option<&PrivateKey>,
        command: &str,
    ) -> Result<Self> {
        let socket = tokio::net::TcpStream::connect(address).await?.into_std()?;
        socket.set_nodelay(true)?;
        let mut session = client::connect_stream(
            Arc::default(),
            tokio::net::TcpStream::from_std(socket.try_clone()?)?,
            Trusting,
        )
        .await?;
        match key.map(|key| PrivateKeyWithHashAlg::new(Arc::new(key.clone()), None)) {
            Some(key) => _ = session.authenticate_publickey("guest", key).await?,
            None => _ = session.authenticate_keyboard_interactive_start("guest", None).await?,
        }
        let channel = session.channel_open_session().await?;
        channel.request_pty(false, "xterm-direct", 80, 24, 0, 0, &[]).await?;
        channel.exec(false, command).await?;
        Ok(Self { channel, socket, _session: session })
    }

    pub async fn press(&self, keys: &str) -> Result<()> {
        Ok(self.channel.data_bytes(keys.to_owned()).await?)
    }

    pub async fn resize(&self, width: u32, height: u32) -> Result<()> {
        Ok(self.channel.window_change(width, height, 0, 0).await?)
    }

    /// The next output. Nothing is lost if the wait is given up.
    pub async fn receive(&mut self) -> Result<Vec<u8>> {
        loop {
            if let ChannelMsg::Data { data } =
                self.channel.wait().await.ok_or("refused or cut off")?
            {
                return Ok(data.to_vec());
            }
        }
    }

    /// Answers the queries in some output as a terminal does, and tells how many frames it ended.
    pub async fn answer(&self, output: &[u8]) -> Result<usize> {
        for _ in 0..count_queries(output) {
            self.press(ANSWER).await?;
        }
        Ok(count_frames(output))
    }

    /// Goes with no goodbye.
    pub fn vanish(self) {
        _ = self.socket.shutdown(Shutdown::Both);
    }
}
