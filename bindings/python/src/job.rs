//! Long calls. They run on other threads, so that the caller can let go of the GIL and answer Ctrl-C.

use std::cell::OnceCell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use nextpiece::{Progress, wording};
use pyo3::exceptions::{PyKeyboardInterrupt, PyOSError};
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::error::catching;
use crate::wording::as_keywords;

const POLL: Duration = Duration::from_millis(50);
/// How long a cancelled job is waited for. After that it is left to end by itself.
const TIME_TO_STOP: Duration = Duration::from_millis(800);
/// What Python itself gives a thread on Linux. A rule may recurse as deep here as anywhere.
const STACK_BYTES: usize = 8 << 20;

thread_local! {
    /// The job of a thread that runs a Python rule.
    static JOB: OnceCell<Progress> = const { OnceCell::new() };
}

/// Fails on the thread of a job whose caller has gone.
pub fn check_wanted() -> PyResult<()> {
    match JOB.with(|job| job.get().is_some_and(Progress::is_cancelled)) {
        true => Err(PyKeyboardInterrupt::new_err(())),
        false => Ok(()),
    }
}

/// Runs a job, and calls `attend` while it waits and at the end.
///
/// Ctrl-C, or a failure of `attend`, cancels it. What it has found by then goes with the exception.
pub fn run_attending<T: for<'py> IntoPyObject<'py> + Send + 'static>(
    py: Python<'_>,
    calls_python: bool,
    attend: impl Fn() -> PyResult<()>,
    job: impl FnOnce(&Progress) -> PyResult<T> + Send + 'static,
) -> PyResult<T> {
    // With more than one thread, a Python rule would spend its time handing the GIL around.
    let pool = if calls_python { Arc::new(new_pool(1)?) } else { shared_pool()? };
    let (progress, (sender, mut receiver)) = (Progress::new(), channel());
    let watched = progress.clone();
    pool.spawn(move || {
        let work = || catching(|| job(&progress));
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            if !calls_python {
                return work();
            }
            JOB.with(|job| _ = job.set(progress.clone()));
            // This keeps Python's record of the thread, which each call would otherwise make anew.
            Python::attach(|py| py.detach(work))
        }));
        _ = sender.send(outcome);
    });
    let mut wait = |time| {
        let receiver = &mut receiver;
        py.detach(move || receiver.recv_timeout(time))
    };
    loop {
        let received = wait(POLL);
        if let Err(exception) = attend().and_then(|()| py.check_signals()) {
            watched.cancel();
            if let Ok(Ok(Ok(Ok(partial)))) = received.or_else(|_| wait(TIME_TO_STOP)) {
                exception.value(py).setattr("_partial", partial)?;
            }
            return Err(exception);
        }
        match received {
            Ok(Ok(outcome)) => return outcome?,
            Ok(Err(panic)) => resume_unwind(panic),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => unreachable!("a job sends its outcome"),
        }
    }
}

/// A pool of this many threads; 0 is one a core, or `RAYON_NUM_THREADS`.
fn new_pool(threads: usize) -> PyResult<ThreadPool> {
    let pool = ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES);
    let pool = pool.start_handler(|_| _ = wording::set(as_keywords)).build();
    pool.map_err(|error| PyOSError::new_err(format!("cannot start a thread: {error}")))
}

/// Rayon's global pool would hang in a child of `multiprocessing`, as a fork copies no threads.
fn shared_pool() -> PyResult<Arc<ThreadPool>> {
    static POOL: Mutex<Option<(u32, Arc<ThreadPool>)>> = Mutex::new(None);
    let mut slot = POOL.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, pool)) = slot.as_ref().filter(|(owner, _)| *owner == std::process::id()) {
        return Ok(pool.clone());
    }
    let pool = Arc::new(new_pool(0)?);
    // Dropping the parent's pool would wait on locks that no thread of this process will release.
    std::mem::forget(slot.replace((std::process::id(), pool.clone())));
    Ok(pool)
}
