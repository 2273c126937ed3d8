//! `bindgen WASM FOLDER` does the work of the `wasm-bindgen` command. That must have the very
//! version that the engine was built with, and here `Cargo.lock` sees to it.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, wasm, folder] = &Vec::from_iter(std::env::args_os())[..] else {
        return Err("usage: bindgen WASM FOLDER".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(wasm).web(true)?.typescript(true).remove_name_section(true);
    bindgen.omit_default_module_path(true);
    Ok(bindgen.generate(folder)?)
}
