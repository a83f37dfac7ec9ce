//! Imports run one way, in the order of the table in docs/architecture.md, and never in a ring.

use std::collections::{BTreeMap, BTreeSet};

use walkdir::WalkDir;

use crate::support::repository;

#[test]
fn a_module_imports_only_from_the_rows_above_it() {
    let page = include_str!("../../docs/architecture.md");
    let table = page.split("\n## ").find(|section| section.starts_with("Modules")).unwrap();
    let layers: Vec<&str> =
        table.lines().filter_map(|row| row.strip_prefix("| `")?.split('`').next()).collect();
    let folders = std::fs::read_dir(repository("src"))
        .unwrap()
        .filter(|it| it.as_ref().unwrap().path().is_dir());
    assert_eq!(folders.count(), layers.len(), "every module has a row");

    for (module, code) in sources() {
        let Some(row) = layers.iter().position(|it| module.first().is_some_and(|own| own == it))
        else {
            continue;
        };
        let paths = code.split("crate::").skip(1);
        for import in paths.filter_map(|path| path.split(|it: char| !it.is_alphabetic()).next()) {
            assert!(!layers[row + 1..].contains(&import), "{} imports {import}", module.join("/"));
        }
    }
}

#[test]
fn no_files_import_each_other_in_a_ring() {
    assert_eq!(files_in_rings(&sources()), Vec::<String>::new());
}

#[test]
fn a_ring_is_found_through_a_re_export() {
    let files = [
        ("a", "mod b; mod c; mod d; pub use b::B; pub use c::C;"),
        ("a/b", "use super::{C, d::{self, D}};"),
        ("a/c", "fn new() -> crate::a::B {}"),
        ("a/d", "pub struct D;"),
    ];
    let files =
        files.map(|(path, code)| (path.split('/').map(String::from).collect(), code.into()));
    assert_eq!(files_in_rings(&files.into()), ["a/b", "a/c"]);
}

/// A module or an item, from the root of the crate.
type Path = Vec<String>;

/// The code of each file, without its tests and comments.
fn sources() -> BTreeMap<Path, String> {
    let root = repository("src");
    let files = WalkDir::new(&root).into_iter().map(|file| file.unwrap().into_path());
    let files = files.filter(|file| file.extension().is_some_and(|it| it == "rs"));
    let read = |file: std::path::PathBuf| {
        let stem = file.strip_prefix(&root).unwrap().with_extension("");
        let parts = stem.iter().map(|part| part.to_string_lossy().into_owned());
        let text = std::fs::read_to_string(&file).unwrap();
        let lines = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
        let code: Vec<&str> = lines.filter_map(|line| line.split("//").next()).collect();
        // A visibility such as `pub(in crate::replay)` imports nothing.
        let code = code.join("\n").replace("(in crate::", "(in ");
        (parts.filter(|part| part != "mod" && part != "lib").collect::<Path>(), code)
    };
    files.map(read).filter(|(module, _)| !module.iter().any(|part| part == "tests")).collect()
}

fn files_in_rings(sources: &BTreeMap<Path, String>) -> Vec<String> {
    let parse =
        |(module, code): (&Path, &String)| (module.clone(), File::new(module, code, sources));
    let files: BTreeMap<Path, File> = sources.iter().map(parse).collect();
    let imports = |(module, file): (&Path, &File)| {
        let defining = file.used.iter().map(|path| defining_file(path, &files));
        (module.clone(), defining.filter(|it| it != module).collect())
    };
    let imports: BTreeMap<Path, BTreeSet<Path>> = files.iter().map(imports).collect();
    let reaches_itself = |start: &&Path| {
        let (mut seen, mut pending) = (BTreeSet::new(), vec![*start]);
        while let Some(module) = pending.pop() {
            pending.extend(imports[module].iter().filter(|&next| seen.insert(next)));
        }
        seen.contains(start)
    };
    imports.keys().filter(reaches_itself).map(|module| module.join("/")).collect()
}

fn defining_file(path: &[String], files: &BTreeMap<Path, File>) -> Path {
    let length = (0..=path.len()).rfind(|&length| files.contains_key(&path[..length]));
    let (module, item) = path.split_at(length.unwrap_or(path.len()));
    let mut imported = files[module].imported.iter();
    match imported.find(|it| it.last() == item.first() && !path.starts_with(it)) {
        Some(source) => defining_file(source, files),
        None => module.to_vec(),
    }
}

/// The paths into this crate that one file has.
#[derive(Default)]
struct File {
    /// By any `use`.
    imported: Vec<Path>,
    /// Those that its own code needs, which leaves out a bare re-export.
    used: Vec<Path>,
}

impl File {
    fn new(module: &Path, code: &str, sources: &BTreeMap<Path, String>) -> Self {
        let (mut file, mut re_exports, mut words) = (Self::default(), Vec::new(), Vec::new());
        let absolute = |text: &str| absolute(module, text, sources);
        for statement in code.split(';') {
            let start =
                statement.rfind("use ").filter(|&at| !statement[..at].ends_with(is_in_name));
            let start = start.filter(|&at| !statement[at..].contains(['"', '(']));
            let (before, tree) = statement.split_at(start.unwrap_or(statement.len()));
            words.extend(before.split(|it| !is_in_name(it) && it != ':'));
            let is_public = before.rsplit('\n').next().unwrap().trim_start().starts_with("pub");
            let paths: Vec<Path> = leaves(tree.trim_start_matches("use "))
                .iter()
                .filter_map(|it| absolute(it))
                .collect();
            file.imported.extend(paths.clone());
            if is_public { &mut re_exports } else { &mut file.used }.extend(paths);
        }
        let declared = |name: &str| code.contains(&format!("mod {name};"));
        let is_named = |name: &str| words.iter().any(|word| word.split(':').next() == Some(name));
        file.used.extend(
            re_exports
                .into_iter()
                .filter(|path: &Path| path.last().is_some_and(|it| is_named(it) && !declared(it))),
        );
        file.used.extend(
            words.iter().filter(|word| word.contains("::")).filter_map(|word| absolute(word)),
        );
        file
    }
}

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// Each whole path in a tree such as `a::{b, c::{d, e as f}}`.
fn leaves(tree: &str) -> Vec<String> {
    let (mut prefixes, mut leaves) = (Vec::new(), Vec::new());
    for piece in tree.split_inclusive(['{', ',', '}']) {
        let text = piece.trim_end_matches(['{', ',', '}']).split_whitespace().next().unwrap_or("");
        if piece.ends_with('{') {
            prefixes.push(text);
        } else if !text.is_empty() {
            leaves.push(prefixes.concat() + text);
        }
        if piece.ends_with('}') {
            prefixes.pop();
        }
    }
    leaves
}

/// `None` for a path into another crate, or one that starts at an imported name.
fn absolute(module: &Path, text: &str, sources: &BTreeMap<Path, String>) -> Option<Path> {
    let mut path = module.clone();
    for (index, part) in text.split("::").enumerate() {
        match part {
            "crate" => path.clear(),
            "super" => drop(path.pop()),
            "self" => {}
            name => {
                path.push(name.to_owned());
                if index == 0 && !sources.contains_key(&path) {
                    return None;
                }
            }
        }
    }
    Some(path)
}
