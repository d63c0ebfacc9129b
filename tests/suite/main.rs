//! The integration tests, as one program so that they are linked once.

mod deal;
mod dealer;
mod peers;
mod program;
mod recover;
mod rule_files;
mod read;
mod support;
mod tracker;
