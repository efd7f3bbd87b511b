//! `carom serve` and `carom kiosk`, with the real OpenSSH client, on loopback.

mod hosting;
mod logins;
mod saving;
mod server;
mod visits;
