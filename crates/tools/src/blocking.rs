//! Blocking work that stops when its call does.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use attesta_domain::tools::{ToolError, ToolErrorCode};

/// A thread cannot be killed, so `work` is handed a flag that rises once nobody awaits it.
pub(crate) async fn blocking<T: Send + 'static>(
    work: impl FnOnce(&AtomicBool) -> T + Send + 'static,
) -> Result<T, ToolError> {
    let waiter = Waiter(Arc::default());
    let abandoned = waiter.0.clone();
    let work = move || (!abandoned.load(Ordering::Relaxed)).then(|| work(&abandoned));
    let done = tokio::task::spawn_blocking(work).await.ok().flatten();
    done.ok_or_else(|| ToolError::new(ToolErrorCode::ToolFailed, "Searching the documents failed"))
}

struct Waiter(Arc<AtomicBool>);

impl Drop for Waiter {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}
