//! The build script. It lists `tables/*.toml` for `library.rs`, so that a new table needs no Rust.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=tables");
    let mut entries = Vec::new();
    for entry in fs::read_dir("tables")? {
        let file = entry?.file_name();
        if let Some(name) = file
            .to_str()
            .and_then(|file| file.strip_suffix(".toml"))
            .filter(|name| !name.starts_with('.'))
        {
            let path = format!("/tables/{name}.toml");
            entries.push(format!(
                "({name:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {path:?})))"
            ));
        }
    }
    entries.sort();
    Ok(fs::write(
        Path::new(&env::var("OUT_DIR")?).join("tables.rs"),
        format!("&[{}]", entries.join(",\n")),
    )?)
}
