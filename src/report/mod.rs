//! Results as people read them. Each file gives one kind of result its `Display`.

mod audit;
mod catalog;
mod chart;
mod claims;
mod deal;
mod design;
mod figure;
mod histogram;
pub mod html;
mod identification;
mod luck;
mod odds;
mod recording;
mod recover;
mod search;
mod stats;
mod stats_csv;
mod table;

pub use chart::Chart;
