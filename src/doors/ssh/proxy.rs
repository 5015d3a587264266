//! The PROXY protocol, versions 1 and 2: how a trusted load balancer passes on the real address.

use std::net::IpAddr;

use anyhow::{Result, anyhow, ensure};
use ppp::{v1, v2};
use tokio::io::AsyncReadExt;
use tokio::net::TcpStream;

const V1_MAX_BYTES: usize = 107;
const V2_FIXED_BYTES: usize = 16;
/// The version, and the command that says that the proxy itself is calling.
const V2_LOCAL: u8 = 0x20;
const V2_MAX_EXTRA_BYTES: usize = 2048;

/// Reads exactly the header, and nothing of the SSH that follows. None for the proxy's own health check.
pub async fn read_source(stream: &mut TcpStream) -> Result<Option<IpAddr>> {
    let mut header = vec![0; v1::PROTOCOL_PREFIX.len()];
    stream.read_exact(&mut header).await?;
    let source = if header == v1::PROTOCOL_PREFIX.as_bytes() {
        while !header.ends_with(b"\n") && header.len() < V1_MAX_BYTES {
            header.push(stream.read_u8().await?);
        }
        match v1::Header::try_from(&header[..]).map_err(|error| anyhow!("{error}"))?.addresses {
            v1::Addresses::Tcp4(addresses) => Some(addresses.source_address.into()),
            v1::Addresses::Tcp6(addresses) => Some(addresses.source_address.into()),
            v1::Addresses::Unknown => None,
        }
    } else {
        ensure!(v2::PROTOCOL_PREFIX.starts_with(&header), "it sent none");
        read_up_to(stream, &mut header, V2_FIXED_BYTES).await?;
        let extra = usize::from(u16::from_be_bytes([header[V2_FIXED_BYTES - 2], header[V2_FIXED_BYTES - 1]]));
        ensure!(extra <= V2_MAX_EXTRA_BYTES, "it is too long");
        read_up_to(stream, &mut header, V2_FIXED_BYTES + extra).await?;
        if header.strip_prefix(v2::PROTOCOL_PREFIX).is_some_and(|rest| rest.starts_with(&[V2_LOCAL])) {
            // The rest of such a header is to be ignored, but ppp wants the addresses of whatever family it names.
            return Ok(None);
        }
        match v2::Header::try_from(&header[..]).map_err(|error| anyhow!("{error}"))?.addresses {
            v2::Addresses::IPv4(addresses) => Some(addresses.source_address.into()),
            v2::Addresses::IPv6(addresses) => Some(addresses.source_address.into()),
            _ => None,
        }
    };
    Ok(source.map(|address: IpAddr| address.to_canonical()))
}

async fn read_up_to(stream: &mut TcpStream, header: &mut Vec<u8>, length: usize) -> std::io::Result<()> {
    let start = header.len();
    header.resize(length, 0);
    stream.read_exact(&mut header[start..]).await.map(drop)
}
