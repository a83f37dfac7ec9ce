//! Runs the `console` examples of the README and the docs, and holds them to their output.
//!
//! A page's commands run in order through `sh`, in one fresh home and one folder that has copies
//! of `replays/` and `examples/`. Standard error counts as output. In what is expected, a line of
//! `...` stands for any lines, and `...` set off by spaces for any text within a line.

#![cfg(unix)]

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{PROGRAM, Run, User, repository};
use walkdir::WalkDir;

/// How the pages spell the home folder.
const HOME: &str = "~/.local/share/polydle";

#[derive(Debug, PartialEq)]
struct Example<'a> {
    line: usize,
    command: String,
    expected: Vec<&'a str>,
}

fn examples(page: &str) -> Vec<Example<'_>> {
    let mut examples: Vec<Example> = Vec::new();
    let mut in_console = false;
    for (index, line) in page.lines().enumerate() {
        if line.starts_with("```") {
            in_console = line == "```console";
        } else if !in_console {
        } else if let Some(command) = line.strip_prefix("$ ") {
            examples.push(Example {
                line: index + 1,
                command: command.to_owned(),
                expected: Vec::new(),
            });
        } else {
            let example = examples.last_mut().expect("a console block starts with a command");
            if example.command.ends_with('\\') {
                example.command += &format!("\n{line}");
            } else if let Some(more) = line.strip_prefix("> ")
                && example.command.contains("<<'END'")
            {
                example.command += &format!("\n{more}");
            } else {
                example.expected.push(line.trim_end());
            }
        }
    }
    examples
}

fn output_fits(expected: &[&str], actual: &[&str]) -> bool {
    match expected.split_first() {
        None => actual.iter().all(|line| line.is_empty()),
        Some((first, rest)) if first.trim() == "..." => {
            (0..=actual.len()).any(|skipped| output_fits(rest, &actual[skipped..]))
        }
        Some((first, rest)) => match actual.split_first() {
            Some((line, others)) => line_fits(first, line) && output_fits(rest, others),
            None => first.is_empty() && output_fits(rest, actual),
        },
    }
}

/// The gap needs its spaces because three dots are also three gray tiles.
fn line_fits(expected: &str, actual: &str) -> bool {
    let (expected, actual) = (format!(" {expected} "), format!(" {actual} "));
    let parts: Vec<&str> = expected.split(" ... ").collect();
    let [first, middle @ .., last] = &parts[..] else {
        return expected == actual;
    };
    let Some(mut rest) = actual.strip_prefix(first) else {
        return false;
    };
    for part in middle {
        match rest.split_once(part) {
            Some((_, after)) => rest = after,
            None => return false,
        }
    }
    rest.ends_with(last)
}

fn reader_of_the_manual() -> User {
    let user = User::new();
    let root = PathBuf::from(repository(""));
    for folder in ["replays", "examples"] {
        let files = WalkDir::new(root.join(folder)).into_iter().flatten();
        for file in files.filter(|file| file.file_type().is_file()) {
            let name = file.path().strip_prefix(&root).unwrap().to_str().unwrap();
            user.write(name, fs::read(file.path()).unwrap());
        }
    }
    user
}

/// A description of each example on the page whose output is not as shown.
fn failures(page: &Path) -> Vec<String> {
    let user = reader_of_the_manual();
    let programs = Path::new(PROGRAM).parent().unwrap().display();
    let search_path = format!("{programs}:{}", std::env::var("PATH").unwrap());
    let mut failures = Vec::new();
    for example in examples(&fs::read_to_string(page).unwrap()) {
        let mut shell = user.program("sh");
        shell.env("PATH", &search_path).arg("-c").arg(format!("exec 2>&1\n{}", example.command));
        let output = Run::of(shell, "").stdout.replace(user.home().to_str().unwrap(), HOME);
        let actual: Vec<&str> = output.lines().map(str::trim_end).collect();
        // Output that is skipped whole must still not be an error.
        let hides_error = output.starts_with("error:")
            && !example.expected.iter().any(|line| line.starts_with("error:"));
        if hides_error || output.contains("panicked at") || !output_fits(&example.expected, &actual)
        {
            failures.push(format!(
                "{}:{}: $ {}\n--- the page shows\n{}\n--- it prints\n{output}",
                page.display(),
                example.line,
                example.command,
                example.expected.join("\n"),
            ));
        }
    }
    failures
}

/// `POLYDLE_PAGE=solve` runs only the pages with that in their name.
#[test]
fn the_examples_print_what_the_pages_show() {
    let only = std::env::var("POLYDLE_PAGE").unwrap_or_default();
    let docs = fs::read_dir(repository("docs")).unwrap().map(|file| file.unwrap().path());
    let pages: Vec<PathBuf> = docs
        .chain([repository("README.md").into()])
        .filter(|page| page.extension().is_some_and(|extension| extension == "md"))
        .filter(|page| page.file_name().unwrap().to_string_lossy().contains(&only))
        .collect();
    assert!(!pages.is_empty());
    let failures: Vec<String> = std::thread::scope(|scope| {
        let runs: Vec<_> = pages.iter().map(|page| scope.spawn(|| failures(page))).collect();
        runs.into_iter().flat_map(|run| run.join().unwrap()).collect()
    });
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

#[test]
fn only_console_blocks_are_examples() {
    let page = "```sh\n$ no\n```\n```console\n$ a \\\n  b\nout\n$ c\n```\ntext\n";
    let found: Vec<_> =
        examples(page).into_iter().map(|e| (e.line, e.command, e.expected)).collect();
    assert_eq!(found, [(5, "a \\\n  b".into(), vec!["out"]), (8, "c".into(), vec![])]);
}

#[test]
fn gaps_match_only_what_they_leave_out() {
    assert!(output_fits(&["a", "...", "d ... s"], &["a", "b", "c", "d took 1.2 s"]));
    assert!(!output_fits(&["a", "...", "d"], &["a", "d", "e"]));
    assert!(!output_fits(&["a"], &["a", "b"]));
    assert!(!output_fits(&["a", "b"], &["a"]));
    assert!(!line_fits("1 crony ...G.", "1 crony .Y.G."));
    assert!(line_fits("saved ...", "saved in a file"));
}
