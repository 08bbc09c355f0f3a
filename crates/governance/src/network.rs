//! `network_allowlist.yml`: where each tool may connect. These are decisions only, with no I/O.

use std::{collections::HashMap, net::IpAddr};

use serde::Deserialize;
use url::{Host, Url};

use crate::{
    Denial, address,
    bundle::{File, PolicyError},
    yaml::{Entries, Name, OrEmpty},
};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Written {
    hosts: OrEmpty<Vec<Name>>,
    allow_any_public: bool,
}

pub(crate) struct Allowlist(pub HashMap<String, Reach>);

impl Allowlist {
    pub fn load(file: &File) -> Result<Self, PolicyError> {
        let listed = |name: &Name| {
            Listed::parse(&name.value)
                .ok_or_else(|| file.error_at(name, "write `host`, `host:port` or `*.domain`"))
        };
        let entries = file.parse::<Entries<OrEmpty<Written>>>()?.0.into_iter().map(
            |(tool, OrEmpty(written))| {
                let hosts = written.hosts.0.iter().map(listed).collect::<Result<_, _>>()?;
                let any_public = written.allow_any_public;
                Ok((tool.value.clone(), Reach { tool: tool.value, hosts, any_public }))
            },
        );
        entries.collect::<Result<_, _>>().map(Self)
    }

    pub fn reach(&self, tool: &str) -> Reach {
        let nowhere = || Reach { tool: tool.into(), hosts: Vec::new(), any_public: false };
        self.0.get(tool).cloned().unwrap_or_else(nowhere)
    }
}

/// Where one tool may connect.
#[derive(Clone, Debug)]
pub(crate) struct Reach {
    tool: String,
    hosts: Vec<Listed>,
    any_public: bool,
}

impl Reach {
    /// The host and port of `url`, and nothing else.
    pub fn only(tool: &str, url: &Url) -> Self {
        let port = url.port_or_known_default();
        let listed = url.host().map(|host| Listed { host: plain(host), subdomains: false, port });
        Self { tool: tool.into(), hosts: listed.into_iter().collect(), any_public: false }
    }

    pub fn check_url(&self, url: &Url) -> Result<(), Denial> {
        let host = url.host().filter(|_| matches!(url.scheme(), "http" | "https"));
        let host = plain(host.ok_or_else(|| Denial::SchemeNotAllowed(url.scheme().into()))?);
        if self.lists(&host, url.port_or_known_default()) {
            return Ok(());
        }
        let public = match &host {
            Host::Domain(name) => address::may_be_public(name),
            Host::Ipv4(v4) => address::is_public((*v4).into()),
            Host::Ipv6(v6) => address::is_public((*v6).into()),
        };
        // A name that is listed for another port resolves as a listed one, so it may be private.
        let other_port = self.lists(&host, None);
        let port = url.port_or_known_default().filter(|_| other_port);
        let host = port.map_or_else(|| host.to_string(), |port| format!("{host}:{port}"));
        let tool = self.tool.clone();
        match (self.any_public && !other_port, public) {
            (true, true) => Ok(()),
            (true, false) => Err(Denial::HostNotPublic { host, tool }),
            (false, _) => Err(Denial::HostNotAllowed { host, tool }),
        }
    }

    /// A listed name may lead into a private network, but never to a link-local address.
    pub fn check_address(&self, name: &str, address: IpAddr) -> Result<(), Denial> {
        let allowed = if self.lists(&plain(Host::Domain(name)), None) {
            !address::is_link_local(address)
        } else {
            self.any_public && address::is_public(address)
        };
        allowed.then_some(()).ok_or_else(|| Denial::AddressNotAllowed {
            host: name.into(),
            address,
            tool: self.tool.clone(),
        })
    }

    /// With no `port`, on any port.
    fn lists(&self, host: &Host, port: Option<u16>) -> bool {
        let on_port = |listed: &Listed| listed.port.zip(port).is_none_or(|(a, b)| a == b);
        self.hosts.iter().any(|listed| listed.covers(host) && on_port(listed))
    }
}

#[derive(Clone, Debug)]
struct Listed {
    host: Host,
    subdomains: bool,
    port: Option<u16>,
}

impl Listed {
    fn parse(text: &str) -> Option<Self> {
        if let Ok(v6) = text.parse() {
            return Some(Self { host: Host::Ipv6(v6), subdomains: false, port: None });
        }
        let (text, port) = match text.rsplit_once(':') {
            Some((host, port)) if !text.ends_with(']') => (host, Some(port.parse().ok()?)),
            _ => (text, None),
        };
        let parent = text.strip_prefix("*.");
        let name = Some(parent.unwrap_or(text)).filter(|name| !name.contains('*'))?;
        let host = Host::parse(name.trim_end_matches('.')).ok()?;
        Some(Self { host, subdomains: parent.is_some(), port })
    }

    fn covers(&self, host: &Host) -> bool {
        match (&self.host, host) {
            (Host::Domain(parent), Host::Domain(name)) if self.subdomains => {
                name.strip_suffix(parent).is_some_and(|child| child.ends_with('.'))
            }
            (listed, host) => listed == host,
        }
    }
}

/// `example.com.` is `example.com`.
fn plain(host: Host<&str>) -> Host {
    match host {
        Host::Domain(name) => Host::Domain(name.trim_end_matches('.').into()),
        address => address.to_owned(),
    }
}
