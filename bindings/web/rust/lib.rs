//! nextpiece for JavaScript. The TypeScript in `../src` gives these calls their types.

#[cfg(feature = "analysis")]
mod ask;
mod dealer;
mod error;
#[cfg(feature = "analysis")]
mod tracker;
#[cfg(feature = "analysis")]
mod views;
mod wording;
