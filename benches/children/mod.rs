//! The CPU time of the programs that a benchmark has run.

#[cfg(unix)]
pub fn seconds() -> f64 {
    use nix::sys::resource::{UsageWho, getrusage};
    use nix::sys::time::TimeValLike;
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN).unwrap();
    (usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6
}

#[cfg(not(unix))]
pub fn seconds() -> f64 {
    panic!("this comparison runs on Unix only")
}
