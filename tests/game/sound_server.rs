//! A PulseAudio of our own, on a private socket, whose only output is a null sink. The benchmarks
//! use it too.

use std::io::Read;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

pub const SAMPLE_RATE: usize = 48_000;

/// A child that ends when it is dropped.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub struct SoundServer {
    pub process: Process,
    /// What the sink has played, with the time at which that was told. Each frame has two samples.
    pub played: Receiver<(Instant, Vec<[i16; 2]>)>,
    _recorder: Process,
}

/// A program that knows only of the server in `folder`.
fn command(program: &str, folder: &Path) -> Command {
    let mut command = Command::new(program);
    command.env_clear().env("PATH", std::env::var_os("PATH").unwrap_or_default());
    command.env("HOME", folder).env("XDG_RUNTIME_DIR", folder);
    command.env("PULSE_SERVER", folder.join("pulse/native"));
    command.env("DBUS_SESSION_BUS_ADDRESS", "disabled:");
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null());
    command
}

impl SoundServer {
    /// A game finds it if `folder` is its `XDG_RUNTIME_DIR`. What is played is told within about
    /// `delay`; a very short one would make the sink's own delay shorter than the game has asked for.
    pub fn start(folder: &Path, delay: Duration) -> Self {
        let process = command("pulseaudio", folder)
            .args(["-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no"])
            .args(["--realtime=no", "--high-priority=no", "--disable-shm=yes"])
            .arg(format!("--load=module-null-sink rate={SAMPLE_RATE}"))
            .arg("--load=module-native-protocol-unix")
            .spawn();
        let (process, start) = (Process(process.unwrap()), Instant::now());
        while !command("pactl", folder).arg("info").output().unwrap().status.success() {
            assert!(start.elapsed() < Duration::from_secs(30), "pulseaudio did not start");
            std::thread::sleep(Duration::from_millis(20));
        }
        let recorder = command("parec", folder)
            .args(["--device=null.monitor", "--format=s16le", "--channels=2"])
            .args([
                format!("--rate={SAMPLE_RATE}"),
                format!("--latency-msec={}", delay.as_millis()),
            ])
            .spawn();
        let mut recorder = Process(recorder.unwrap());
        let (mut pipe, (sender, played)) = (recorder.0.stdout.take().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            let (mut bytes, mut left_over) = (vec![0; 1 << 16], 0);
            while let Ok(count @ 1..) = pipe.read(&mut bytes[left_over..]) {
                let (now, end) = (Instant::now(), left_over + count);
                let frame = |&[a, b, c, d]: &[u8; 4]| [[a, b], [c, d]].map(i16::from_le_bytes);
                _ = sender.send((now, bytes[..end].as_chunks().0.iter().map(frame).collect()));
                left_over = end % 4;
                bytes.copy_within(end - left_over..end, 0);
            }
        });
        Self { process, played, _recorder: recorder }
    }
}
