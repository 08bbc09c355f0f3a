//! The queues of the local profile, within one process.

use std::{
    collections::{HashMap, HashSet, VecDeque},
    sync::{Mutex, MutexGuard},
};

use attesta_domain::Tenant;
use futures::{StreamExt, stream::BoxStream};
use tokio::sync::Notify;

use super::{Delivery, Task};
use crate::Result;

#[derive(Default)]
pub(crate) struct Queues {
    waiting: Mutex<HashMap<Tenant, Queue>>,
    pub offered: Notify,
}

#[derive(Default)]
struct Queue {
    order: VecDeque<Task>,
    known: HashSet<Task>,
}

impl Queues {
    fn waiting(&self) -> MutexGuard<'_, HashMap<Tenant, Queue>> {
        self.waiting.lock().expect("nothing panics under this lock")
    }

    pub fn offer(&self, task: Task) {
        let mut waiting = self.waiting();
        let queue = waiting.entry(task.tenant.clone()).or_default();
        if queue.known.insert(task.clone()) {
            queue.order.push_back(task);
            self.offered.notify_one();
        }
    }

    pub fn tenants(&self) -> Vec<Tenant> {
        let mut waiting = self.waiting();
        waiting.retain(|_, queue| !queue.order.is_empty());
        waiting.keys().cloned().collect()
    }

    pub fn tasks(&self, tenant: Tenant) -> BoxStream<'_, Result<Delivery>> {
        let pop = move || {
            let mut waiting = self.waiting();
            let queue = waiting.get_mut(&tenant)?;
            let task = queue.known.take(&queue.order.pop_front()?)?;
            Some(Ok(Delivery { task, message: None }))
        };
        futures::stream::iter(std::iter::from_fn(pop)).boxed()
    }
}
