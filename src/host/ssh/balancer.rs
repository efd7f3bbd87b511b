//! Learns a client's real address from the PROXY protocol, of version 1 or 2.

use std::io;
use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use ipnet::IpNet;
use proxy_header::{Error, ParseConfig, ProxyHeader};
use tokio::io::{AsyncRead, AsyncReadExt};
use tokio::time::timeout;

/// A balancer sends its header at once. The protocol asks for at least 3 s, to cover a lost packet.
const PATIENCE: Duration = Duration::from_secs(5);

/// A header has 107 bytes at most, unless the balancer adds fields of its own.
const MOST_BYTES: usize = 4_096;

/// How many connections may be waiting for their header. Past that, the oldest is closed.
pub const MOST_PENDING: usize = 64;

pub fn is_among(balancers: &[IpNet], address: IpAddr) -> bool {
    balancers.iter().any(|network| network.contains(&address.to_canonical()))
}

/// Gives nothing for a connection that is the balancer's own, such as a health check. It reads a
/// byte at a time, since all that follows the header is SSH's.
pub async fn read_client(stream: &mut (impl AsyncRead + Unpin)) -> io::Result<Option<SocketAddr>> {
    let read = async {
        let mut bytes = Vec::new();
        while bytes.len() < MOST_BYTES {
            bytes.push(stream.read_u8().await?);
            match ProxyHeader::parse(&bytes, ParseConfig::default()) {
                Ok((header, _)) => return Ok(header.proxied_address().map(|it| it.source)),
                Err(Error::BufferTooShort) => {}
                Err(_) => break,
            }
        }
        Err(io::ErrorKind::InvalidData.into())
    };
    timeout(PATIENCE, read).await?
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The client, and what is left unread.
    fn read(mut bytes: &[u8]) -> Result<(Option<String>, &[u8]), io::ErrorKind> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap();
        let client = runtime.block_on(read_client(&mut bytes)).map_err(|error| error.kind())?;
        Ok((client.map(|it| it.to_string()), bytes))
    }

    #[test]
    fn exactly_the_header_is_read_in_either_version() {
        let second = |rest: &[u8]| [b"\r\n\r\n\0\r\nQUIT\n", rest].concat();
        for (header, client) in [
            (b"PROXY TCP4 192.0.2.1 192.0.2.2 50000 22\r\n".to_vec(), Some("192.0.2.1:50000")),
            (b"PROXY TCP6 2001:db8::1 ::1 7 22\r\n".to_vec(), Some("[2001:db8::1]:7")),
            (b"PROXY UNKNOWN\r\n".to_vec(), None),
            (
                second(&[0x21, 0x11, 0, 12, 192, 0, 2, 1, 192, 0, 2, 2, 0, 7, 0, 22]),
                Some("192.0.2.1:7"),
            ),
            (second(&[0x20, 0, 0, 0]), None),
        ] {
            let expected = Ok((client.map(String::from), &b"SSH-2.0"[..]));
            assert_eq!(read(&[&header, &b"SSH-2.0"[..]].concat()), expected, "{header:?}");
        }
        let endless = second(&[&[0x21, 0x11, 0xff, 0xff], &[0; 9_000][..]].concat());
        for bytes in
            [&b"SSH-2.0-OpenSSH\r\n"[..], b"PROXY TCP4 300.0.0.1 192.0.2.2 7 22\r\n", &endless]
        {
            assert_eq!(read(bytes), Err(io::ErrorKind::InvalidData));
        }
    }
}
