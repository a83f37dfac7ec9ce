//! Compiles the shipped lists, rulesets, books and scripts into the program, so that adding one
//! takes a file and no code.

use std::fmt::Write as _;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

const FOLDERS: [&str; 4] = ["scripts", "words/books", "words/lists", "words/rulesets"];

fn main() -> io::Result<()> {
    // Tests have the front ends in the binary, so that a change in one rebuilds nothing else.
    let has = |feature: &str| env::var_os(format!("CARGO_FEATURE_{feature}")).is_some();
    println!("cargo::rustc-check-cfg=cfg(thin_library)");
    if has("INTERNALS") && !has("EMBED") && env::var("PROFILE").is_ok_and(|it| it == "debug") {
        println!("cargo::rustc-cfg=thin_library");
    }

    let mut paths = Vec::new();
    for folder in FOLDERS {
        if Path::new(folder).is_dir() {
            collect(folder, &mut paths)?;
        }
    }
    paths.sort();

    let mut table = String::from("&[\n");
    for path in paths {
        let file = format!("concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {path:?})");
        let _ = writeln!(table, "    ({path:?}, include_str!({file})),");
    }
    table.push_str("]\n");

    println!("cargo::rerun-if-changed=words");
    if Path::new("scripts").is_dir() {
        println!("cargo::rerun-if-changed=scripts");
    }
    let out = env::var_os("OUT_DIR").ok_or_else(|| io::Error::other("OUT_DIR is not set"))?;
    fs::write(PathBuf::from(out).join("built_in.rs"), table)
}

fn collect(folder: &str, paths: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let path = format!("{folder}/{}", entry.file_name().to_string_lossy());
        if entry.file_type()?.is_dir() {
            collect(&path, paths)?;
        } else if is_shipped(&path) {
            paths.push(path);
        }
    }
    Ok(())
}

/// Editors and file managers leave backups and indexes about, and some are not text.
fn is_shipped(path: &str) -> bool {
    [".toml", ".lua", ".json", ".book"].iter().any(|ending| path.ends_with(ending))
}
