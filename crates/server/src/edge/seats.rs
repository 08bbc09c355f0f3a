//! Who holds the connections, and whose gives way when all are taken.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard},
    time::{Duration, Instant},
};

use attesta_domain::Tenant;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio_util::sync::CancellationToken;

/// Time enough for a client that has just connected to say who it is.
const GRACE: Duration = Duration::from_secs(1);

pub(super) struct Seats {
    free: Arc<Semaphore>,
    taken: Mutex<HashMap<u64, Arc<Seat>>>,
}

pub(super) struct Seat {
    /// The tenant whose request is in hand, if any, and since when that has been so.
    state: Mutex<(Option<Tenant>, Instant)>,
    pub evicted: CancellationToken,
}

/// Frees its seat when dropped.
pub(super) struct Ticket {
    pub seat: Arc<Seat>,
    seats: Arc<Seats>,
    number: u64,
    _permit: OwnedSemaphorePermit,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("nothing panics under this lock")
}

impl Seat {
    pub fn serves(&self, tenant: Option<&Tenant>) {
        *locked(&self.state) = (tenant.cloned(), Instant::now());
    }
}

impl Seats {
    pub fn new(count: usize) -> Arc<Self> {
        Arc::new(Self { free: Arc::new(Semaphore::new(count)), taken: Mutex::default() })
    }

    /// A newcomer always gets one. Turning it away would let whoever came first shut out the rest,
    /// and the health check with them.
    pub async fn take(self: &Arc<Self>, number: u64) -> Ticket {
        if self.free.available_permits() == 0 {
            self.evict();
        }
        let _permit = self.free.clone().acquire_owned().await.expect("it is never closed");
        let state = Mutex::new((None, Instant::now()));
        let seat = Arc::new(Seat { state, evicted: CancellationToken::new() });
        locked(&self.taken).insert(number, seat.clone());
        Ticket { seat, seats: self.clone(), number, _permit }
    }

    /// The connection that has been idle for longest, or else the oldest of whoever has the most.
    fn evict(&self) {
        let taken = locked(&self.taken);
        let mut holders = HashMap::<_, (usize, Instant, &Seat)>::new();
        for seat in taken.values() {
            let (tenant, since) = locked(&seat.state).clone();
            let (count, earliest, oldest) = holders.entry(tenant).or_insert((0, since, seat));
            *count += 1;
            if since < *earliest {
                (*earliest, *oldest) = (since, seat);
            }
        }
        let idle = holders.get(&None).filter(|(_, since, _)| since.elapsed() > GRACE);
        if let Some((.., seat)) = idle.or(holders.values().max_by_key(|(count, ..)| *count)) {
            seat.evicted.cancel();
        }
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        locked(&self.seats.taken).remove(&self.number);
    }
}
