use std::{
    io::{Read, Write},
    net::{Shutdown, TcpListener, TcpStream},
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, AtomicU64, Ordering::SeqCst},
    },
    thread,
};

use crate::free_port;

/// Forwards one loopback port to another, and can forget its connections as a firewall does.
pub struct Proxy {
    pub port: u16,
    shared: Arc<Shared>,
}

#[derive(Default)]
struct Shared {
    silences: AtomicU64,
    /// Kept open, so that neither end hears that they are gone.
    forgotten: Mutex<Vec<Arc<TcpStream>>>,
    is_stopped: AtomicBool,
}

impl Proxy {
    pub fn to(target: u16) -> Self {
        let (port, shared) = (free_port(), Arc::<Shared>::default());
        let (listener, own) =
            (TcpListener::bind(("127.0.0.1", port)).expect("a port"), shared.clone());
        thread::spawn(move || {
            for client in listener.incoming().flatten().take_while(|_| !own.is_stopped.load(SeqCst))
            {
                let Ok(server) = TcpStream::connect(("127.0.0.1", target)) else { continue };
                let (client, server, born) =
                    (Arc::new(client), Arc::new(server), own.silences.load(SeqCst));
                for ends in [[client.clone(), server.clone()], [server, client]] {
                    let own = own.clone();
                    thread::spawn(move || own.forward(ends, born));
                }
            }
        });
        Self { port, shared }
    }

    /// Nothing more passes on the connections that are open now. New ones work.
    pub fn silence(&self) {
        self.shared.silences.fetch_add(1, SeqCst);
    }
}

impl Shared {
    fn forward(&self, [from, to]: [Arc<TcpStream>; 2], born: u64) {
        // Errors here only mean that an end has gone.
        let (_, mut buffer) = (to.set_nodelay(true), vec![0; 64 << 10]);
        loop {
            let length = (&*from).read(&mut buffer).unwrap_or(0);
            if self.silences.load(SeqCst) != born {
                return self.forgotten.lock().expect("nothing panics here").extend([from, to]);
            }
            if length == 0 || (&*to).write_all(&buffer[..length]).is_err() {
                return drop(to.shutdown(Shutdown::Both));
            }
        }
    }
}

impl Drop for Proxy {
    fn drop(&mut self) {
        self.shared.is_stopped.store(true, SeqCst);
        // This wakes the thread that listens.
        drop(TcpStream::connect(("127.0.0.1", self.port)));
    }
}
