//! `nextpiece-glue MODULE.wasm FOLDER NAME` does the job of the `wasm-bindgen` program.
//!
//! That program must have exactly the version that the module was built with. As a library it
//! comes from the same lock file, so there is nothing to install or to keep in step.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder, name] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: nextpiece-glue MODULE.wasm FOLDER NAME".into());
    };
    Bindgen::new()
        .input_path(module)
        .out_name(name)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)?;
    Ok(())
}
