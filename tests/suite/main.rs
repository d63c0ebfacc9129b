//! The integration tests, as one program so that they are linked once.

mod deal;
mod dealer;
mod odds;
mod peers;
mod program;
mod recover;
mod rule_files;
mod read;
mod stats;
mod support;
mod tracker;
