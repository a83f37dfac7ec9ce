//! What each release wrote and answered, held against the program as it is now.
//!
//! In a release's folder, `home` is a home folder, `work` a working folder, and `answers.jsonl` has
//! commands with their exit status and output. That release made them, so never edit or regenerate them.

mod answers;
mod first;
#[cfg(all(unix, feature = "web"))]
mod league;
mod second;

use walkdir::WalkDir;

use crate::support::{User, repository};

/// The time at which the second and third releases answered. The league of the second has a day under way.
const NOW: &str = "2026-03-03T09:00:00Z";

/// The path, with `/` between its parts, and the contents of each file below `folder`.
fn files(folder: &str) -> Vec<(String, Vec<u8>)> {
    let root = repository(&format!("tests/release/{folder}"));
    let entries = WalkDir::new(&root).sort_by_file_name().into_iter().map(Result::unwrap);
    let read = |entry: walkdir::DirEntry| {
        let path = entry.path().strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/");
        (path, std::fs::read(entry.path()).unwrap())
    };
    entries.filter(|entry| entry.file_type().is_file()).map(read).collect()
}

fn user_of(release: &str) -> User {
    let user = User::new();
    for (path, contents) in files(&format!("{release}/home")) {
        user.install(&path, contents);
    }
    for (path, contents) in files(&format!("{release}/work")) {
        user.write(&path, contents);
    }
    user
}

/// A file with a JSON object on each line.
fn records<T: serde::de::DeserializeOwned>(path: &str) -> Vec<T> {
    let text = std::fs::read_to_string(repository(&format!("tests/release/{path}"))).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn the_data_is_as_each_release_made_it() {
    for (release, expected) in
        [("v1", "e677ecc97b249b06"), ("v2", "3c3c2a3e01393273"), ("v3", "fdee0f1491f2a33d")]
    {
        let mut hasher = blake3::Hasher::new();
        for (path, contents) in files(release) {
            hasher.update(format!("{path} {}\n", contents.len()).as_bytes()).update(&contents);
        }
        let checksum = hasher.finalize().to_hex();
        assert_eq!(
            &checksum[..16],
            expected,
            "restore tests/release/{release}, and change the program"
        );
    }
}
