//! A server to measure, on loopback. Its use of the machine is read from `/proc`, so it needs Linux.

use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;

use crate::visitor::Result;

pub const CAROM: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../target/release/carom");

/// The flagship, with a kicker across its drain and its saucers off, so the ball always moves.
const ENDLESS: &str = concat!(
    include_str!("../../../tables/nova.toml"),
    "[[slingshot]]\npoints = [[250, 925], [570, 935], [410, 958]]\nkick = 1000\n",
    "[[rule]]\nwhen = \"game\"\ndo = [\"off core\", \"off wormhole\"]\n"
);

pub const PLAY: &str = "play endless";

pub struct Server {
    process: Child,
    pub address: SocketAddr,
    home: TempDir,
}

const ROOMY: &[&str] = &["--max-players=2000", "--max-per-address=2000"];

impl Server {
    /// The release build of `carom serve`.
    pub fn start() -> Result<Self> {
        Self::hosting(tempfile::tempdir()?, &[])
    }

    /// `tables` are hosted too, each given by its name and its text.
    pub fn hosting(home: TempDir, tables: &[(&str, &str)]) -> Result<Self> {
        Self::start_with(home, ROOMY, tables)
    }

    pub fn start_with(home: TempDir, flags: &[&str], tables: &[(&str, &str)]) -> Result<Self> {
        let folder = home.path().join("hosted");
        std::fs::create_dir(&folder)?;
        for (name, text) in [("endless", ENDLESS)].iter().chain(tables) {
            std::fs::write(folder.join(format!("{name}.toml")), text)?;
        }
        let mut command = Command::new(CAROM);
        command.args(["serve", "--listen=127.0.0.1:0", "--tables"]).arg(folder).args(flags);
        Self::run(&mut command, home)
    }

    /// Starts any program whose first line says where it is listening.
    pub fn run(command: &mut Command, home: TempDir) -> Result<Self> {
        let log = std::fs::File::create(home.path().join("log"))?;
        let spawned =
            command.env("CAROM_HOME", home.path()).stdout(Stdio::piped()).stderr(log).spawn();
        let mut process =
            spawned.map_err(|error| format!("run `cargo build --release` first: {error}"))?;
        let first_line = BufReader::new(process.stdout.take().ok_or("no output")?)
            .lines()
            .next()
            .ok_or("the server did not start")??;
        Ok(Self { process, address: first_line.trim_start_matches("Listening on ").parse()?, home })
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    /// Tells whether it saved everything.
    pub async fn stop(&mut self) -> Result<bool> {
        kill_process(Pid::from_child(&self.process), Signal::TERM)?;
        loop {
            match self.process.try_wait()? {
                Some(status) => return Ok(status.success()),
                None => tokio::time::sleep(std::time::Duration::from_millis(50)).await,
            }
        }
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
