//! Results as people read them. Each file gives one kind of result its `Display`.

mod audit;
mod catalog;
mod claims;
mod deal;
mod figure;
mod histogram;
mod identification;
mod odds;
mod recording;
mod recover;
mod search;
mod stats;
mod stats_csv;
mod table;
