//! Jobs in the pool of workers that `web/site/jobs.js` keeps.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, sync_channel};

use bevy::platform::cell::SyncCell;
use wasm_bindgen::prelude::wasm_bindgen;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use super::job::Job;
use super::message::{decode, encode, name_of};

mod js {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen(raw_module = "./jobs.js")]
    extern "C" {
        pub fn submit(id: u32, name: &str, input: &str, is_part: bool) -> js_sys::Promise;
        pub fn cancel(id: u32);
        #[wasm_bindgen(js_name = partCount)]
        pub fn part_count() -> usize;
        #[wasm_bindgen(js_name = letPageRun)]
        pub async fn let_page_run();
        #[wasm_bindgen(js_name = reportFailure)]
        pub fn report_failure(cause: &str);
    }
}

/// Each worker calls this before its first job.
#[wasm_bindgen(js_name = reportPanicsToPage)]
pub fn report_panics_to_page() {
    std::panic::set_hook(Box::new(|panic| js::report_failure(&panic.to_string())));
}

/// Cancels the job with this id when it is dropped, unless the job has ended.
struct CancelOnDrop(u32);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        js::cancel(self.0);
    }
}

/// Sends a job to the pool. The future gives `None` if the job is cancelled.
fn submit<J: Job>(
    job: J,
    is_part: bool,
) -> (CancelOnDrop, impl Future<Output = Option<J::Output>>) {
    static NEXT_ID: AtomicU32 = AtomicU32::new(0);
    let id = NEXT_ID.fetch_add(1, Relaxed);
    let promise = js::submit(id, name_of::<J>(), &encode(&job), is_part);
    let output = async move { Some(decode(&JsFuture::from(promise).await.ok()?.as_string()?)) };
    (CancelOnDrop(id), output)
}

pub struct Pending<Output> {
    receiver: SyncCell<Receiver<Output>>,
    _job: Option<CancelOnDrop>,
}

impl<Output: 'static> Pending<Output> {
    fn new(
        job: Option<CancelOnDrop>,
        output: impl Future<Output = Option<Output>> + 'static,
        wake: impl FnOnce() + 'static,
    ) -> Self {
        let (sender, receiver) = sync_channel(1);
        spawn_local(async move {
            if (output.await).is_some_and(|output| sender.try_send(output).is_ok()) {
                wake();
            }
        });
        Self {
            receiver: SyncCell::new(receiver),
            _job: job,
        }
    }

    pub fn take(&mut self) -> Option<Output> {
        self.receiver.get().try_recv().ok()
    }

    pub fn take_after_short_wait(&mut self) -> Option<Output> {
        self.take()
    }
}

pub fn start<J: Job>(job: J, wake: impl FnOnce() + Send + 'static) -> Pending<J::Output> {
    let (job, output) = submit(job, false);
    Pending::new(Some(job), output, wake)
}

pub fn coordinate<Output: Send + 'static>(
    work: impl AsyncFnOnce() -> Output + Send + 'static,
    wake: impl FnOnce() + Send + 'static,
) -> Pending<Output> {
    Pending::new(None, async move { Some(work().await) }, wake)
}

pub fn part_count() -> Option<NonZeroUsize> {
    NonZeroUsize::new(js::part_count())
}

pub async fn run_part<J: Job>(part: J) -> J::Output {
    let (_job, output) = submit(part, true);
    let output = output.await;
    output.expect("a part is cancelled only when this future is dropped")
}

pub async fn let_page_run() {
    js::let_page_run().await;
}
