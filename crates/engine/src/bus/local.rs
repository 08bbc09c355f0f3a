//! The queue of the local profile, within one process.

use std::{
    collections::{HashSet, VecDeque},
    sync::Mutex,
};

use futures::{StreamExt, stream::BoxStream};
use tokio::sync::Notify;

use super::{Delivery, Task};
use crate::Result;

#[derive(Default)]
pub(crate) struct Queue {
    waiting: Mutex<(VecDeque<Task>, HashSet<Task>)>,
    offered: Notify,
}

impl Queue {
    pub fn offer(&self, task: Task) {
        let (order, known) = &mut *self.waiting.lock().expect("nothing panics under this lock");
        if known.insert(task.clone()) {
            order.push_back(task);
            self.offered.notify_one();
        }
    }

    fn pop(&self) -> Option<Task> {
        let (order, known) = &mut *self.waiting.lock().expect("nothing panics under this lock");
        known.take(&order.pop_front()?)
    }

    pub fn tasks(&self) -> BoxStream<'_, Result<Delivery>> {
        let take = move |()| async move {
            loop {
                match self.pop() {
                    Some(task) => return Some((Ok(Delivery { task, message: None }), ())),
                    None => self.offered.notified().await,
                }
            }
        };
        futures::stream::unfold((), take).boxed()
    }
}
