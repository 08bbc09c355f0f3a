//! Decisions only: nothing here resolves a name or opens a connection.

use super::{example, verdict};
use crate::{
    Denial,
    bundle::File,
    network::{Allowlist, Reach},
};

fn reach(rule: &str) -> Reach {
    Allowlist::load(&File { path: "list".into(), text: format!("t: {rule}") }).unwrap().reach("t")
}

#[test]
fn a_tool_reaches_only_its_listed_hosts() {
    let policy = example();
    let urls = [
        ("oncall_tool", "http://localhost:9102/health"),
        ("oncall_tool", "http://evil.com/steal"),
        ("oncall_tool", "HTTP://LocalHost./"),
        ("oncall_tool", "http://localhost@evil.com/"),
        ("oncall_tool", "http://localhost.evil.com/"),
        ("oncall_tool", "file://localhost/notes"),
        ("oncall_tool", "localhost/health"),
        ("observability_tool", "https://metrics.example.com:9090"),
        ("observability_tool", "https://metrics.example.com"),
        ("observability_tool", "https://eu.logs.example.com"),
        ("observability_tool", "https://catalogs.example.com"),
        ("repo_tool", "https://example.com"),
    ];
    let lines = urls.map(|(tool, url)| format!("{url} {}", verdict(policy.check_url(tool, url))));
    insta::assert_snapshot!(lines.join("\n"), @"
    http://localhost:9102/health allowed
    http://evil.com/steal Host 'evil.com' not in allowlist for tool 'oncall_tool'
    HTTP://LocalHost./ allowed
    http://localhost@evil.com/ Host 'evil.com' not in allowlist for tool 'oncall_tool'
    http://localhost.evil.com/ Host 'localhost.evil.com' not in allowlist for tool 'oncall_tool'
    file://localhost/notes Scheme 'file' is not allowed; use http or https
    localhost/health Not a valid URL: relative URL without a base
    https://metrics.example.com:9090 allowed
    https://metrics.example.com Host 'metrics.example.com:443' not in allowlist for tool 'observability_tool'
    https://eu.logs.example.com allowed
    https://catalogs.example.com Host 'catalogs.example.com' not in allowlist for tool 'observability_tool'
    https://example.com Host 'example.com' not in allowlist for tool 'repo_tool'
    ");
}

#[test]
fn any_public_host_means_no_private_one_in_any_spelling() {
    let private = "localhost LOCALHOST. app.localhost intranet db.internal printer.local 127.0.0.1 \
        127.1 2130706433 0x7f000001 0177.0.0.1 %31%32%37.0.0.1 １２７.０.０.１ 0 0.0.0.0 10.1.2.3 \
        172.16.0.1 172.31.255.255 192.168.1.1 169.254.1.1 100.64.0.1 198.18.0.1 224.0.0.1 \
        255.255.255.255 [::] [::1] [::ffff:127.0.0.1] [::ffff:a00:1] [::10.0.0.1] [64:ff9b::a00:1] \
        [2002:c0a8:101::] [2001::1] [fc00::1] [fd12::1] [fe80::1] [fec0::1] [ff02::1]";
    let public = "example.com 11.0.0.1 172.15.0.1 172.32.0.1 100.128.0.1 [2600::1] [::ffff:b00:1]";
    let policy = example();
    for tool in ["web_extract", "crawl4ai_scrape"] {
        let check = |host| policy.check_url(tool, &format!("http://{host}/"));
        for host in private.split(' ') {
            assert!(matches!(check(host), Err(Denial::HostNotPublic { .. })), "{host}");
        }
        for host in public.split(' ') {
            assert_eq!(check(host), Ok(()), "{host}");
        }
    }
}

#[test]
fn only_a_listed_name_may_resolve_into_a_private_network() {
    let reach = reach("{hosts: [wiki.example.com], allow_any_public: true}");
    let allows = |name, address: &str| reach.check_address(name, address.parse().unwrap()).is_ok();
    assert!(allows("other.example.com", "11.0.0.1"));
    assert!(!allows("other.example.com", "10.0.0.1"));
    assert!(!allows("other.example.com", "::ffff:127.0.0.1"));
    assert!(allows("wiki.example.com", "10.0.0.1"));
    assert!(!allows("wiki.example.com", "169.254.1.1"));
    assert!(!allows("wiki.example.com", "::ffff:169.254.1.1"));
}
