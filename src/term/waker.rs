use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::sync::{Arc, OnceLock};

use super::events::Event;

/// Wakes a sleeping program from another thread, with [`Input::Woken`](super::Input::Woken).
#[derive(Clone, Debug, Default)]
pub struct Waker(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    is_pending: AtomicBool,
    queue: OnceLock<Sender<Event>>,
}

impl Waker {
    /// Wakes the top scene. Calls that come close together may wake it only once.
    pub fn wake(&self) {
        self.0.is_pending.store(true, Ordering::SeqCst);
        if let Some(queue) = self.0.queue.get() {
            let _ = queue.send(Event::Woken);
        }
    }

    pub(super) fn connect(&self, queue: Sender<Event>) {
        // Passes on any call that came before there was a queue.
        let _ = self.0.queue.get_or_init(|| queue).send(Event::Woken);
    }

    pub(super) fn take(&self) -> bool {
        self.0.is_pending.swap(false, Ordering::SeqCst)
    }
}
