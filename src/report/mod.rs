//! Results as people read them. Each file gives one kind of result its `Display`.

mod recording;
mod table;
