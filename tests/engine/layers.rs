//! Imports run one way, in the order of the table in docs/architecture.md.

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

    for (row, layer) in layers.iter().enumerate() {
        for file in WalkDir::new(repository(&format!("src/{layer}"))) {
            let path = file.unwrap().into_path();
            if path.extension().is_none_or(|it| it != "rs")
                || path.to_string_lossy().contains("tests")
            {
                continue;
            }
            let text = std::fs::read_to_string(&path).unwrap();
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
            let paths = code.split("crate::").skip(1);
            let imports: Vec<&str> = paths
                .filter_map(|path| path.split(|it: char| !it.is_alphabetic()).next())
                .collect();
            for below in &layers[row + 1..] {
                assert!(!imports.contains(below), "{} imports {below}", path.display());
            }
        }
    }
}
