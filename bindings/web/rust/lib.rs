//! nextpiece for JavaScript. The TypeScript in `../src` gives these calls their types.

#[cfg(feature = "analysis")]
mod analysis;
mod dealer;
#[cfg(feature = "analysis")]
mod options;
#[cfg(feature = "analysis")]
mod recording;
#[cfg(feature = "analysis")]
mod views;

type Result<T> = std::result::Result<T, wasm_bindgen::JsError>;
