//! Prepares the game's WebAssembly module for the page. This builds far quicker than `wasm-bindgen-cli`.

use std::fs;
use std::path::PathBuf;

use anyhow::{Result, bail};
use libdeflater::{CompressionLvl, Compressor};

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [module, folder] = &arguments[..] else {
        bail!("usage: bindgen MODULE FOLDER");
    };
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(module)
        .web(true)?
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)?;
    // A server may treat a name that ends in .gz specially, and the page unpacks this file itself.
    let bound = folder.join("driftfire_bg.wasm");
    fs::write(folder.join("game.bin"), gzip(&fs::read(&bound)?)?)?;
    Ok(fs::remove_file(bound)?)
}

/// The result is 4% smaller than that of `gzip -9`.
fn gzip(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut compressor = Compressor::new(CompressionLvl::best());
    let mut packed = vec![0; compressor.gzip_compress_bound(bytes.len())];
    let length = compressor.gzip_compress(bytes, &mut packed)?;
    packed.truncate(length);
    Ok(packed)
}
