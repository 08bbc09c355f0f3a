use std::{fs, thread, time::Duration};

use super::folder;
use crate::LivePolicy;

fn eventually(holds: impl Fn() -> bool) {
    let waits = (0..3000).map(|_| thread::sleep(Duration::from_millis(10)));
    assert!(waits.into_iter().any(|()| holds()), "the change was never picked up");
}

#[test]
fn an_edit_is_picked_up_and_a_broken_one_changes_nothing() {
    let dir = folder(&[("tools_rollout.yml", "standard_stack: [first]")]);
    let write = |name: &str, text: &str| fs::write(dir.path().join(name), text).unwrap();
    let live = LivePolicy::new(Some(dir.path())).unwrap();
    let held = live.current();
    live.watch();

    write("tools_rollout.yml", "standard_stack: [second]");
    eventually(|| live.current().tools_of("a") == ["second"]);
    assert_eq!(held.tools_of("a"), ["first"]);

    write("tool_limits.yml", "t:\n  timeout: 1");
    eventually(|| live.last_error().is_some());
    write("tools_rollout.yml", "standard_stack: [third]");
    assert_eq!(live.reload().unwrap_err().line, Some(2));
    assert_eq!(live.current().tools_of("a"), ["second"]);

    write("tool_limits.yml", "t:\n  timeout_ms: 1");
    eventually(|| live.last_error().is_none() && live.current().tools_of("a") == ["third"]);
}

#[test]
fn files_that_never_loaded_grant_nothing() {
    let dir = folder(&[("tool_limits.yml", "t:\n  timeout: 1")]);
    assert_eq!(LivePolicy::new(Some(dir.path())).unwrap_err().line, Some(2));
    let (shipped, closed) =
        (LivePolicy::new(None).unwrap(), LivePolicy::or_closed(Some(dir.path())));
    let may = |live: &LivePolicy| {
        let policy = live.current();
        let call = policy.check("gap_analyst", "assessment_state_read", "read");
        [call.is_ok(), !policy.tools_of("anybody").is_empty()]
    };
    assert_eq!([may(&shipped), may(&closed)], [[true; 2], [false; 2]]);
    assert!(closed.current().check_url(crate::DOCUMENT_FETCH, "https://example.com").is_err());
}
