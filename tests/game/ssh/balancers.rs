//! Servers behind HAProxy, set up as the manual says. Only Linux has all of 127.0.0.0/8 on loopback.
#![cfg(target_os = "linux")]

use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use super::server::{Server, assert_refused, home_with_keys};
use crate::programs::is_installed;
use crate::pty::Kind;

struct Balancer(Child);

impl Drop for Balancer {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// The manual's configuration, on these ports.
fn balance(servers: &[Server; 2]) -> (Balancer, String) {
    let free = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let manual = include_str!("../../../docs/hosting.md");
    let recipe = manual.split("```haproxy").nth(1).unwrap().split("```").next().unwrap();
    let recipe = (recipe.replace("bind :2222", &format!("bind {free}")))
        .replace(":2223 ", &format!(":{} ", servers[0].port))
        .replace(":2224 ", &format!(":{} ", servers[1].port));
    std::fs::write(servers[0].path("haproxy.cfg"), recipe).unwrap();
    let mut haproxy = Command::new("haproxy");
    haproxy.arg("-f").arg(servers[0].path("haproxy.cfg")).stderr(Stdio::null());
    let balancer = Balancer(haproxy.spawn().unwrap());
    let is_up = |_| {
        TcpStream::connect(free).map_err(|_| std::thread::sleep(Duration::from_millis(20))).is_ok()
    };
    assert!((0..1_000).any(is_up));
    (balancer, free.port().to_string())
}

#[test]
fn limits_and_bans_see_the_real_addresses_on_two_servers() {
    let start =
        |home| Server::start_in(home, "", &["--proxy-from=127.0.0.1", "--max-per-address=1"]);
    let Some(homes) = home_with_keys().zip(home_with_keys()).filter(|_| is_installed("haproxy"))
    else {
        return;
    };
    let servers = [homes.0, homes.1].map(start);
    let (_balancer, port) = balance(&servers);
    let addresses: Vec<String> = (2..10).map(|host| format!("127.0.0.{host}")).collect();
    let mut visitors: Vec<_> = (addresses.iter())
        .map(|address| {
            servers[0].visit_with("", &["-t", "-p", &port, "-b", address], &[], Kind::Unattended)
        })
        .collect();
    visitors.iter_mut().for_each(|visitor| _ = visitor.sees("Play Nova"));
    let seen = servers.each_ref().map(|server| server.operator(&["arcade", "status"]));
    assert!(seen.iter().all(|seen| seen.contains("127.0.0.")), "{seen:?}");
    assert!(addresses.iter().all(|address| seen.concat().contains(address)), "{seen:?}");

    let ask = |address| servers[0].ask("", &["-p", &port, "-b", address], &["scores"]);
    assert_refused(&ask("127.0.0.9"), "from your address");
    servers.iter().for_each(|server| _ = server.operator(&["arcade", "ban", "127.0.0.2/31"]));
    visitors[..2].iter_mut().for_each(|visitor| _ = visitor.sees("this address is banned"));
    assert_refused(&ask("127.0.0.3"), "banned");
    assert!(ask("127.0.0.10").status.success());
    assert!(servers.iter().all(|server| !server.log().contains("WARN")), "{}", servers[0].log());
}

#[test]
fn only_a_named_balancer_is_believed_and_it_must_send_its_header() {
    let Some(server) = Server::start(&["--proxy-from=127.0.0.2", "--verbose"]) else { return };
    assert!(server.ask("", &[], &["scores"]).status.success());
    assert!(!server.ask("", &["-b", "127.0.0.2"], &["scores"]).status.success());
    assert!(server.log().contains("sent no PROXY header"));
    let mut stranger = TcpStream::connect(format!("127.0.0.1:{}", server.port)).unwrap();
    std::io::Write::write_all(&mut stranger, b"PROXY TCP4 192.0.2.1 192.0.2.2 7 22\r\n").unwrap();
    stranger.shutdown(std::net::Shutdown::Write).unwrap();
    _ = std::io::Read::read_to_end(&mut stranger, &mut Vec::new());
    let log = || std::fs::read_to_string(server.path("log")).unwrap();
    assert!((0..1_000).any(|_| log().contains("connection lost")
        || (std::thread::sleep(Duration::from_millis(10)), false).1));
    assert!(!log().contains("192.0.2.1"));
}
