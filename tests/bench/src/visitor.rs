//! A server to measure, and a light SSH client that plays on it. Everything is on loopback.

use std::error::Error;
use std::io::{BufRead, BufReader};
use std::net::{Shutdown, SocketAddr};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;

use russh::client::{self, Handle, Msg};
use russh::keys::PublicKeyOrCertificate;
use russh::{Channel, ChannelMsg};
use tempfile::TempDir;

pub type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

pub const CAROM: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../target/release/carom");

/// The flagship, with a kicker across its drain and its saucers off, so the ball always moves.
const ENDLESS: &str = concat!(
    include_str!("../../../tables/nova.toml"),
    "[[slingshot]]\npoints = [[250, 925], [570, 935], [410, 958]]\nkick = 1000\n",
    "[[rule]]\nwhen = \"game\"\ndo = [\"off core\", \"off wormhole\"]\n"
);

pub const PLAY: &str = "play endless";

/// The release build of `carom serve`.
pub struct Server {
    process: Child,
    pub address: SocketAddr,
    _home: TempDir,
}

impl Server {
    pub fn start() -> Result<Self> {
        Self::start_with(&["--max-players=2000", "--max-per-address=2000"], &[])
    }

    /// `tables` are hosted too, each given by its name and its text.
    pub fn start_with(flags: &[&str], tables: &[(&str, &str)]) -> Result<Self> {
        let home = tempfile::tempdir()?;
        for (name, text) in [("endless", ENDLESS)].iter().chain(tables) {
            std::fs::write(home.path().join(format!("{name}.toml")), text)?;
        }
        let mut command = Command::new(CAROM);
        command.args(["serve", "--listen=127.0.0.1:0", "--tables"]).arg(home.path()).args(flags);
        let spawned = command
            .env("CAROM_HOME", home.path())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn();
        let mut process =
            spawned.map_err(|error| format!("run `cargo build --release` first: {error}"))?;
        let first_line = BufReader::new(process.stdout.take().ok_or("no output")?)
            .lines()
            .next()
            .ok_or("the server did not start")??;
        Ok(Self {
            process,
            address: first_line.trim_start_matches("Listening on ").parse()?,
            _home: home,
        })
    }

    pub fn cpu_seconds(&self) -> Result<f64> {
        cpu_seconds(self.process.id())
    }

    pub fn resident_megabytes(&self) -> Result<f64> {
        resident_megabytes(self.process.id())
    }

    pub fn open_files(&self) -> Result<usize> {
        Ok(std::fs::read_dir(format!("/proc/{}/fd", self.process.id()))?.count())
    }
}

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

/// It includes threads that have ended.
pub fn cpu_seconds(process: u32) -> Result<f64> {
    /// The unit of times in `/proc`, on every architecture that is still in use.
    const TICKS_PER_SECOND: f64 = 100.0;
    let status = std::fs::read_to_string(format!("/proc/{process}/stat"))?;
    // The user and system times are fields 14 and 15, and the name in brackets is field 2.
    let times = status.rsplit(") ").next().unwrap_or_default().split(' ').skip(11).take(2);
    Ok(times.map(|time| Ok(time.parse::<f64>()?)).sum::<Result<f64>>()? / TICKS_PER_SECOND)
}

pub fn resident_megabytes(process: u32) -> Result<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status"))?;
    let line = status.lines().find(|line| line.starts_with("VmRSS")).ok_or("no VmRSS")?;
    Ok(line.split_whitespace().nth(1).unwrap_or_default().parse::<f64>()? / 1024.0)
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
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

/// A guest at 80×24 in true colour, in a game.
pub struct Visitor {
    channel: Channel<Msg>,
    socket: std::net::TcpStream,
    _session: Handle<Trusting>,
}

fn count(bytes: &[u8], wanted: &[u8]) -> usize {
    bytes.windows(wanted.len()).filter(|window| *window == wanted).count()
}

pub fn count_frames(output: &[u8]) -> usize {
    count(output, b"\x1b[?2026l")
}

impl Visitor {
    pub async fn connect(address: SocketAddr, command: &str) -> Result<Self> {
        let socket = tokio::net::TcpStream::connect(address).await?.into_std()?;
        socket.set_nodelay(true)?;
        let mut session = client::connect_stream(
            Arc::default(),
            tokio::net::TcpStream::from_std(socket.try_clone()?)?,
            Trusting,
        )
        .await?;
        session.authenticate_keyboard_interactive_start("guest", None).await?;
        let channel = session.channel_open_session().await?;
        channel.request_pty(false, "xterm-direct", 80, 24, 0, 0, &[]).await?;
        channel.exec(false, command).await?;
        Ok(Self { channel, socket, _session: session })
    }

    pub async fn press(&self, keys: &'static str) -> Result<()> {
        Ok(self.channel.data_bytes(keys).await?)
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
        for _ in 0..count(output, b"\x1b[6n") {
            self.press("\x1b[1;1R").await?;
        }
        Ok(count_frames(output))
    }

    /// Goes with no goodbye.
    pub fn vanish(self) {
        _ = self.socket.shutdown(Shutdown::Both);
    }
}
