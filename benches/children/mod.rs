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

/// The most memory that any of them has held.
#[cfg(unix)]
#[allow(dead_code)] // Not every benchmark asks.
pub fn peak_mib() -> f64 {
    use nix::sys::resource::{UsageWho, getrusage};
    let unit = if cfg!(target_os = "macos") { 1.0 } else { 1024.0 };
    getrusage(UsageWho::RUSAGE_CHILDREN).unwrap().max_rss() as f64 * unit / 1_048_576.0
}

#[cfg(not(unix))]
#[allow(dead_code)] // Not every benchmark asks.
pub fn peak_mib() -> f64 {
    panic!("this comparison runs on Unix only")
}
