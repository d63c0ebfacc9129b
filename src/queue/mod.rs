//! Sets of queues in solution-finder's notation, and its files.

mod choice;
mod cursor;
mod file;
mod filter;
mod filter_parser;
mod graph;
mod hold;
mod parser;
mod set;
#[cfg(test)]
mod tests;

pub(crate) use file::QueueFile;
pub(crate) use graph::Node;
pub(crate) use set::Queues;
