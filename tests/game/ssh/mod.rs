//! `carom serve` and `carom kiosk`, with the real OpenSSH client, on loopback.

mod balancers;
mod hosting;
mod logins;
mod operating;
mod saving;
mod server;
mod visits;
