//! The policy in force, swapped whole when its files change.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Once},
    thread,
    time::Duration,
};

use arc_swap::{ArcSwap, ArcSwapOption};

use crate::{Policy, PolicyError, bundle::Bundle};

const POLL: Duration = Duration::from_millis(200);

#[derive(Debug)]
pub struct LivePolicy {
    dir: Option<PathBuf>,
    current: ArcSwap<Policy>,
    last_error: ArcSwapOption<PolicyError>,
    watching: Once,
}

impl LivePolicy {
    pub fn new(dir: Option<&Path>) -> Result<Arc<Self>, PolicyError> {
        let live = Self::or_closed(dir);
        live.last_error().map_or(Ok(live), Err)
    }

    /// If the files are bad nothing is granted, and [`Self::last_error`] says why.
    pub fn or_closed(dir: Option<&Path>) -> Arc<Self> {
        let loaded = Policy::load(dir);
        let closed = |_| Policy::of(&Bundle::closed()).expect("the closed policy is tested");
        Arc::new(Self {
            dir: dir.map(Path::to_owned),
            last_error: ArcSwapOption::from_pointee(loaded.as_ref().err().cloned()),
            current: ArcSwap::from_pointee(loaded.unwrap_or_else(closed)),
            watching: Once::new(),
        })
    }

    pub fn current(&self) -> Arc<Policy> {
        self.current.load_full()
    }

    /// Why the files, as they were last read, are not in force.
    pub fn last_error(&self) -> Option<PolicyError> {
        self.last_error.load().as_deref().cloned()
    }

    /// Reads the files now. If they are bad, the last good bundle stays in force.
    pub fn reload(&self) -> Result<(), PolicyError> {
        self.adopt(Bundle::read(self.dir.as_deref()))
    }

    /// Picks up changes from now on, for as long as this policy lives.
    ///
    /// It compares contents, since file notifications miss network mounts and swapped symlinks.
    /// A change must hold for two readings, so that a half-saved file never comes into force.
    pub fn watch(self: &Arc<Self>) {
        let Some(dir) = self.dir.clone() else { return };
        let this = Arc::downgrade(self);
        self.watching.call_once(|| {
            thread::spawn(move || {
                let (mut previous, mut adopted) = (None, None);
                while let Some(live) = this.upgrade() {
                    let read = Bundle::read(Some(&dir));
                    if previous.as_ref() == Some(&read) && adopted != previous {
                        if let Err(error) = live.adopt(read.clone()) {
                            tracing::error!(%error, "policy refused; the last good one stays");
                        }
                        adopted = previous;
                    }
                    previous = Some(read);
                    drop(live);
                    thread::sleep(POLL);
                }
            });
        });
    }

    fn adopt(&self, read: Result<Bundle, PolicyError>) -> Result<(), PolicyError> {
        let outcome = read.and_then(|bundle| Policy::of(&bundle)).map(|policy| {
            if policy.hash() != self.current.load().hash() {
                tracing::info!(hash = %policy.hash(), "policy reloaded");
                self.current.store(Arc::new(policy));
            }
        });
        self.last_error.store(outcome.clone().err().map(Arc::new));
        outcome
    }
}
