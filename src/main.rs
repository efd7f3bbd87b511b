//! The `carom` program.

fn main() -> std::process::ExitCode {
    carom::run()
}
