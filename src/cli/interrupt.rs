//! Ctrl-C stops a long scan, which then reports what it has found.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, Once, PoisonError};

use super::console::{Console, Status};
use crate::api::{Context, Request};
use crate::error::Result;
use crate::progress::Progress;

/// The job that the next Ctrl-C stops. With none, as after the first, it ends the program.
static STOPPABLE: Mutex<Option<Progress>> = Mutex::new(None);

fn replace_stoppable(job: Option<Progress>) -> Option<Progress> {
    std::mem::replace(&mut STOPPABLE.lock().unwrap_or_else(PoisonError::into_inner), job)
}

impl Console {
    /// As [`run`](Self::run), and Ctrl-C cancels the job's progress.
    pub(super) fn run_until_interrupt<R: Request>(
        &self,
        label: &str,
        request: R,
        context: &Context,
    ) -> Result<R::Answer> {
        static HANDLER: Once = Once::new();
        replace_stoppable(Some(context.progress.clone()));
        // If no handler can be set, Ctrl-C still ends the program.
        HANDLER.call_once(|| drop(ctrlc::set_handler(interrupt)));
        let result = self.run(label, request, context);
        replace_stoppable(None);
        result
    }

    /// Prints a line of the result while a progress bar may be showing.
    pub(super) fn found(&self, line: impl Display) -> io::Result<()> {
        // The bar would run into the line. It is drawn again below.
        let clear =
            if io::stderr().is_terminal() && io::stdout().is_terminal() { "\r\x1b[K" } else { "" };
        writeln!(self.out(), "{clear}{line}")
    }
}

fn interrupt() {
    match replace_stoppable(None) {
        Some(progress) => progress.cancel(),
        None => std::process::exit(Status::Interrupted as i32),
    }
}
