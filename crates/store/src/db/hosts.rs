//! The hosts of a URL, and finding the one that takes writes.

use std::time::Duration;

use futures::{StreamExt, stream::FuturesUnordered};
use sqlx::{ConnectOptions, Executor, PgConnection, Row, postgres::PgConnectOptions};

use crate::{Result, StoreError};

pub(super) const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
/// How long a host has to itself, so that a silent one does not hold up the next.
const HEAD_START: Duration = Duration::from_millis(200);

/// A frozen or vanished process must not hold a lock or a connection for long, the sequencer must
/// see others' commits, and what is acknowledged must be on disk. Every frequent query has an index
/// made for it, so it is planned once, and not for the size that its table has at that moment.
/// These are statements, since a pooler refuses them at connecting.
const SESSION: &str = "
    SET statement_timeout = '2min';
    SET lock_timeout = '15s';
    SET idle_in_transaction_session_timeout = '5s';
    SET tcp_keepalives_idle = 15;
    SET tcp_keepalives_interval = 5;
    SET tcp_keepalives_count = 3;
    SET tcp_user_timeout = '30s';
    SET jit = off;
    SET enable_seqscan = off;
    SET enable_bitmapscan = off;
    SET plan_cache_mode = force_generic_plan;
    SET default_transaction_isolation = 'read committed';
    SELECT set_config('idle_session_timeout', '30min', false)
    WHERE current_setting('idle_session_timeout', true) = '0';
    SELECT set_config('synchronous_commit', 'on', false)
    WHERE current_setting('synchronous_commit') = 'off'";

const IDENTITY: &str = "SELECT extract(epoch FROM pg_postmaster_start_time())::text, \
                        pg_is_in_recovery(), current_setting('transaction_read_only') = 'on'";

#[derive(Clone)]
pub(super) struct Server {
    /// Tells one running server from any other, and from itself after a restart.
    pub started: String,
    is_standby: bool,
    is_read_only: bool,
}

impl Server {
    /// Sets a new connection up, and says where it leads.
    pub async fn greet(connection: &mut PgConnection) -> sqlx::Result<Self> {
        connection.execute(SESSION).await?;
        let row = connection.fetch_one(IDENTITY).await?;
        Ok(Self {
            started: row.try_get(0)?,
            is_standby: row.try_get(1)?,
            is_read_only: row.try_get(2)?,
        })
    }
}

pub(super) struct Reached {
    pub connection: PgConnection,
    pub options: PgConnectOptions,
    pub server: Server,
}

pub(super) async fn reach(options: &PgConnectOptions) -> sqlx::Result<Reached> {
    let reaching = async {
        let mut connection = options.connect().await?;
        let server = Server::greet(&mut connection).await?;
        Ok(Reached { connection, options: options.clone(), server })
    };
    tokio::time::timeout(CONNECT_TIMEOUT, reaching).await.map_err(std::io::Error::from)?
}

pub(super) fn address(options: &PgConnectOptions) -> String {
    format!("{}:{}", options.get_host(), options.get_port())
}

pub(super) struct Hosts(Vec<PgConnectOptions>);

impl Hosts {
    /// `name` marks this process's connections, so that others can tell when it has died.
    pub fn parse(url: &str, name: &str) -> Result<Self> {
        let parse = |url: String| {
            let options = url.parse::<PgConnectOptions>()?.application_name(name);
            Ok(options.extra_float_digits(None).disable_statement_logging())
        };
        one_url_each(url)?.into_iter().map(parse).collect::<Result<_>>().map(Self)
    }

    /// The first that takes writes, asking the one at the address `last` before the others.
    /// Failing that, a read-only one serves for reading, but never a standby of another: that may
    /// not have heard of a revocation yet.
    pub async fn primary(&self, last: Option<&str>) -> Result<Reached> {
        let mut hosts = Vec::from_iter(&self.0);
        hosts.sort_by_key(|options| Some(&*address(options)) != last);
        let mut asked = FuturesUnordered::new();
        for (nth, options) in (0..).zip(hosts) {
            asked.push(async move {
                if nth > 0 {
                    tokio::time::sleep(HEAD_START * nth).await;
                }
                (address(options), reach(options).await)
            });
        }
        let (mut read_only, mut faults) = (None, Vec::new());
        while let Some((address, reached)) = asked.next().await {
            match reached {
                Ok(reached) if !reached.server.is_read_only => return Ok(reached),
                Ok(reached) if reached.server.is_standby && self.0.len() > 1 => {
                    faults.push(format!("{address} is a standby"));
                }
                Ok(reached) => read_only = read_only.or(Some(reached)),
                Err(error) if self.0.len() == 1 => return Err(error.into()),
                Err(error) => faults.push(format!("{address}: {error}")),
            }
        }
        let none = || format!("no host takes writes ({})", faults.join("; "));
        read_only.ok_or_else(|| StoreError::Unavailable(none()))
    }
}

/// libpq takes lists of hosts, before the path or as `host` and `port`. sqlx takes one host.
fn one_url_each(url: &str) -> Result<Vec<String>> {
    let invalid = |fault: &str| Err(StoreError::Unavailable(fault.into()));
    let Some((scheme, rest)) = url.split_once("://") else { return Ok(vec![url.into()]) };
    let (rest, query) = rest.split_once('?').unwrap_or((rest, ""));
    let (authority, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
    let (user, hosts) = authority.split_at(authority.rfind('@').map_or(0, |at| at + 1));
    let (hosts, mut settings) = (Vec::from_iter(hosts.split(',')), Vec::new());
    for setting in query.split('&').filter(|setting| !setting.is_empty()) {
        match setting.split_once('=') {
            Some(("target_session_attrs", "read-write" | "primary" | "any")) => {}
            Some(("target_session_attrs", _)) => {
                return invalid("target_session_attrs must be read-write, or left out");
            }
            Some((name @ ("host" | "hostaddr" | "port"), list)) => {
                settings.push(list.split(',').map(|value| format!("{name}={value}")).collect());
            }
            _ => settings.push(vec![setting.to_owned()]),
        }
    }
    let lengths = || settings.iter().map(Vec::len).chain([hosts.len()]);
    let count = lengths().max().unwrap_or(1);
    if lengths().any(|length| length != 1 && length != count) {
        return invalid("the URL must have one port, or one for each host");
    }
    let url = |nth: usize| {
        let query = Vec::from_iter(settings.iter().map(|values| &*values[nth % values.len()]));
        format!("{scheme}://{user}{}{path}?{}", hosts[nth % hosts.len()], query.join("&"))
    };
    Ok((0..count).map(url).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hosts(url: &str) -> Result<Vec<String>> {
        let describe = |it: &PgConnectOptions| {
            let (user, database) = (it.get_username(), it.get_database().unwrap());
            format!("{user} {} {database} {:?}", address(it), it.get_ssl_mode())
        };
        Ok(Hosts::parse(url, "test")?.0.iter().map(describe).collect())
    }

    #[test]
    fn each_host_of_a_url_gets_all_its_settings() {
        let listed = "postgres://me:p,w%40@a:1,[::1]:2/db\
                      ?target_session_attrs=read-write&sslmode=require";
        assert_eq!(hosts(listed).unwrap(), ["me a:1 db Require", "me [::1]:2 db Require"]);
        let named = "postgresql:///db?user=me&sslmode=disable&host=a,b&port=";
        let named = |ports| hosts(&format!("{named}{ports}"));
        assert_eq!(named("1,2").unwrap(), ["me a:1 db Disable", "me b:2 db Disable"]);
        assert_eq!(named("7").unwrap(), ["me a:7 db Disable", "me b:7 db Disable"]);
        assert!(named("1,2,3").unwrap_err().to_string().contains("one for each host"));
        assert!(named("1&target_session_attrs=standby").is_err());
    }
}
