//! Arrays of words in a program's source, in whatever language.
//!
//! Each bracket is tried by itself, so nothing elsewhere in the program has to be understood.

use std::ops::Range;

use super::arrays::{self, MAX_ARRAYS, describe_use, described};
use super::item::{Item, ItemKind, Items};
use super::{Contents, FormatHints, ImportError, Result, refuse};

const QUOTES: [(char, char); 6] =
    [('"', '"'), ('\'', '\''), ('`', '`'), ('“', '”'), ('‘', '’'), ('„', '“')];
const COMMENTS: [(&str, &str); 4] = [("//", "\n"), ("#", "\n"), ("--", "\n"), ("/*", "*/")];
/// How far before an array its name is looked for.
const REACH: usize = 160;
const MAX_ENTRY_BYTES: usize = 1024;
/// Words of a declaration that are not its name.
const KEYWORDS: &str = "const let var val export default static final public private local def return \
    import from function class pub mut my our new string str char list array vec";
const WHICH: &str = "Say which has the answers with --array NAME, and which has further guesses \
    with --allowed-array NAME; its number will do for a name";

struct Array<'a> {
    name: &'a str,
    /// Its place among the entries of all arrays.
    entries: Range<usize>,
    is_quoted: bool,
}

/// The words of `text`, or `None` if it is not source code.
pub(super) fn read(text: &str, hints: &FormatHints) -> Result<Option<Contents>> {
    let mut all = Items::for_source(text);
    let mut found = bracketed(text, &mut all)?;
    if found.iter().any(|array| array.is_quoted) {
        found.retain(|array| array.is_quoted);
    } else if found.is_empty() {
        found = yaml_sequences(text, &mut all);
    }
    let sizes: Vec<_> = found.iter().map(|array| (array.name, array.entries.len())).collect();
    let (format, kinds) = match (found.len(), arrays::settle(&sizes, hints)?) {
        (0, _) if is_program(text) => return Err(ImportError::NoArrays),
        (0, _) => return Ok(None),
        (1, _) => ("an array in source code".to_owned(), vec![Some(ItemKind::Word)]),
        (_, Some(kinds)) => (format!("source code, {}", describe_use(&sizes, &kinds)), kinds),
        _ => return refuse(format!("this holds several arrays: {}. {WHICH}", described(&sizes))),
    };
    let mut items = Items::with_capacity(all.len(), all.texts.len());
    for (array, kind) in found.into_iter().zip(kinds) {
        items.extend(array.entries.filter_map(|at| Some(Item { kind: kind?, ..all.get(at) })));
    }
    Ok(Some(Contents::new(items, &format)))
}

fn bracketed<'a>(text: &'a str, all: &mut Items) -> Result<Vec<Array<'a>>> {
    let (text, mut found, mut place, mut last_end) = (text.trim_start(), Vec::new(), 0, 0);
    while let Some(at) = text[place..].find(['[', '(', '{', '"', '\'', '`']).map(|it| place + it) {
        let lead = lead(&text[text.ceil_char_boundary(at.saturating_sub(REACH).max(last_end))..at]);
        let (mut rest, before) = (&text[at..], all.len());
        let is_assigned =
            lead.ends_with(['=', ':']) || ["%w", "~w", "qw"].iter().any(|it| lead.ends_with(it));
        let array = if rest.starts_with(['[', '(', '{']) {
            let follows_array = !found.is_empty() && matches!(lead, "," | "");
            let is_value = is_assigned || follows_array || is_declaration(lead) || at == 0;
            // A glossary has lines such as `plant: [n, v]`.
            let is_gloss = lead.ends_with(':') && arrays::role(name(lead)).is_none();
            let may_be_bare = is_assigned && !is_gloss || at == 0;
            if is_value { literal(&mut rest, lead, may_be_bare, all)? } else { None }
        } else {
            lead.ends_with(['=', ':']).then(|| split_string(&mut rest, lead, all)).flatten()
        };
        place = (text.len() - rest.len()).max(at + 1);
        match array {
            Some(_) => last_end = place,
            None => all.truncate(before),
        }
        found.extend(array);
        arrays::check_count(found.len())?;
    }
    Ok(found)
}

/// The last line of the text before an array that has anything on it.
fn lead(before: &str) -> &str {
    let before = before.trim_end();
    before.rsplit('\n').next().unwrap_or(before).trim_start()
}

fn is_declaration(lead: &str) -> bool {
    let has_opening = ["(", "[", "default", "return"].iter().any(|it| lead.ends_with(it));
    has_opening || lead.contains('=') || lead.contains("<-") || declares_without_sign(lead)
}

/// As Lisp and Elixir do.
fn declares_without_sign(lead: &str) -> bool {
    lead.starts_with("(def") || lead.starts_with('@')
}

/// What a declaration calls its value.
fn name(lead: &str) -> &str {
    let target = match lead.strip_suffix(':') {
        Some(key) => key,
        None if declares_without_sign(lead) && !lead.contains('=') => lead.trim_end_matches("~w"),
        None => lead.rfind('=').or_else(|| lead.rfind("<-")).map_or("", |at| &lead[..at]),
    };
    let target = target.rsplit([',', '{', '(']).next().unwrap_or(target);
    // A type may follow the name.
    let target = target.split(": ").next().unwrap_or(target);
    let is_name = |word: &&str| {
        word.starts_with(|first: char| !first.is_ascii_digit())
            && !KEYWORDS.split(' ').any(|keyword| keyword.eq_ignore_ascii_case(word))
    };
    target.rsplit(|it: char| !it.is_alphanumeric() && it != '_').find(is_name).unwrap_or_default()
}

/// Reads from an opening bracket to its closing one, or to where it proves to be no array of words.
fn literal<'a>(
    rest: &mut &'a str,
    lead: &'a str,
    may_be_bare: bool,
    all: &mut Items,
) -> Result<Option<Array<'a>>> {
    let is_square = rest.starts_with('[');
    // A shell's and Perl's are in parentheses, and C's numbers in braces.
    let is_usual = if lead.ends_with(" =") { rest.starts_with('{') } else { rest.starts_with('(') };
    let may_be_bare = may_be_bare && (is_square || is_usual && !lead.is_empty());
    let (first, mut entries, mut quoted) = (all.len(), 0, 0);
    *rest = &rest[1..];
    loop {
        *rest = rest.trim_start_matches(|it: char| it.is_whitespace() || it == ',');
        if let Some((_, end)) = COMMENTS.iter().find(|(start, _)| rest.starts_with(start)) {
            *rest = rest.split_once(end).map_or("", |(_, after)| after);
        } else if let Some((entry, after)) = string(rest) {
            all.push(Item::new(entry, None));
            (entries, quoted) = (entries + 1, quoted + 1);
            let calls = [".to_string()", ".to_owned()", ".into()"];
            *rest = calls.iter().find_map(|call| after.strip_prefix(call)).unwrap_or(after);
        } else if let Some(after) = rest.strip_prefix([']', ')', '}']) {
            *rest = after;
            break;
        } else {
            let is_end = |it: char| it.is_whitespace() || ",:;=[](){}".contains(it);
            let length = rest.find(is_end).unwrap_or(rest.len());
            if rest.is_empty() && quoted > 1 {
                return refuse("an array is not closed, so the file may have been cut off");
            } else if length == 0 || !may_be_bare && entries > 2 * quoted {
                return Ok(None);
            }
            all.push(Item::new(&rest[..length], None));
            entries += 1;
            *rest = &rest[length..];
        }
    }
    let is_quoted = 2 * quoted > entries;
    // `table["key"]` and `call("argument")` have one entry.
    let is_whole_value = is_square
        && (lead.is_empty() || lead.ends_with(['=', ':', ',', '[']) || declares_without_sign(lead));
    let least = if is_quoted && is_whole_value { 1 } else { 2 };
    let is_array = entries >= least && (is_quoted || may_be_bare);
    Ok(is_array.then(|| Array { name: name(lead), entries: first..all.len(), is_quoted }))
}

/// The quoted entry that `text` starts with, and what follows it.
fn string(text: &str) -> Option<(&str, &str)> {
    let (inside, close) =
        QUOTES.iter().find_map(|&(open, close)| Some((text.strip_prefix(open)?, close)))?;
    let near = &inside[..inside.floor_char_boundary(MAX_ENTRY_BYTES)];
    let mut ends = near.match_indices(['\n', close]);
    let (end, _) = ends.find(|&(at, found)| found == "\n" || !near[..at].ends_with('\\'))?;
    Some((&inside[..end], inside[end..].strip_prefix(close)?))
}

/// One string of many words, which is split by the program or has a line for each.
fn split_string<'a>(rest: &mut &'a str, lead: &'a str, all: &mut Items) -> Option<Array<'a>> {
    let quote =
        ["\"\"\"", "'''", "\"", "'", "`"].into_iter().find(|quote| rest.starts_with(quote))?;
    let (inside, after) = rest[quote.len()..].split_once(quote)?;
    let is_block = inside.contains('\n') && !matches!(quote, "\"" | "'");
    if !is_block && !after.trim_start().starts_with(".split") {
        return None;
    }
    *rest = after;
    let first = all.len();
    let words = inside.split(|it: char| it.is_whitespace() || ",;|".contains(it));
    all.extend(words.map(|word| Item::new(word, None)));
    let entries = first..all.len();
    (entries.len() > 1).then(|| Array { name: name(lead), entries, is_quoted: true })
}

/// Lines of `- word` below `name:`, if there are several such and nothing else.
fn yaml_sequences<'a>(text: &'a str, all: &mut Items) -> Vec<Array<'a>> {
    let mut found: Vec<Array> = Vec::new();
    for line in text.lines().map(str::trim).filter(|line| !matches!(*line, "" | "---")) {
        let is_full = found.len() == MAX_ARRAYS;
        match (line.strip_prefix("- "), line.split_once(':'), found.last_mut()) {
            (Some(entry), _, Some(array)) => {
                all.push(Item::new(entry, None));
                array.entries.end = all.len();
            }
            (None, Some((name, _)), _) if !is_full => {
                found.pop_if(|array| array.entries.is_empty());
                found.push(Array { name, entries: all.len()..all.len(), is_quoted: false });
            }
            _ => return Vec::new(),
        }
    }
    found.pop_if(|array| array.entries.is_empty());
    if found.len() > 1 { found } else { Vec::new() }
}

/// Whether its words are a program's keywords and names.
fn is_program(text: &str) -> bool {
    let lines = || text.lines().map(str::trim).filter(|line| !line.is_empty());
    let declares = |line: &str| {
        let first = line.split(' ').next().unwrap_or(line);
        KEYWORDS.split(' ').any(|keyword| keyword == first)
            && (line.contains(['=', '{']) || line.ends_with("):"))
            || line.contains('=') && line.ends_with(['[', '{'])
            || line.contains("= [")
            || line.contains("= {")
            || line.starts_with("export default")
    };
    let with_signs = lines().filter(|line| line.contains(['=', '{', '}', '(', '[', ':']));
    lines().any(declares) && 4 * with_signs.count() >= lines().count()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The answers, and the guesses after a slash.
    fn words(code: &str, hints: &FormatHints) -> Result<String, String> {
        let items = Contents::read(code.into(), None, hints).map_err(|it| it.to_string())?.items;
        let of = |kind| {
            items
                .iter()
                .filter(|it| it.kind == kind)
                .map(|it| it.text)
                .collect::<Vec<_>>()
                .join(" ")
        };
        Ok(format!("{}/{}", of(ItemKind::Word), of(ItemKind::Guess)))
    }

    #[test]
    fn an_array_is_found_in_any_language() {
        for code in [
            "import x from 'y';\nconst re = /\"/;\nexport const W: string[] = [\n'plant', /* ok */ `candy`,\n];\nf(W[0], t['k']);",
            "pub static W: [&'static str; 2] = [\"plant\", \"candy\"];",
            "let w = vec![\"plant\".to_string(), \"candy\".to_string()];",
            "var w = []string{\"plant\", \"candy\"}",
            "static const char *w[] =\n{\n  \"plant\",\n  \"candy\"\n};",
            "List<String> w = Arrays.asList(\"plant\", \"candy\");",
            "const w = new Set([“plant”, “candy”]);",
            "return { 'plant', -- green\n 'candy' }",
            "W = ('plant',  # it's green\n 'candy')",
            "W = \"\"\"\nplant\ncandy\n\"\"\"",
            "w = 'plant candy'.split(' ')",
            "w <- c('plant', 'candy')",
            "W = %w[plant candy]",
            "@w ~w[plant candy]",
            "(defvar w '(\"plant\" \"candy\"))",
            "W=(plant candy)",
            "[plant, candy]",
            "['plant', 'candy',]",
        ] {
            assert_eq!(
                words(code, &FormatHints::default()).as_deref(),
                Ok("plant candy/"),
                "{code}"
            );
        }
    }

    #[test]
    fn names_tell_answers_from_guesses() {
        for code in [
            "const lists = {\n  words: ['plant'],\n  valid: ['aahed'],\n};\nexport default lists;",
            "export const VALID_GUESSES: string[] = ['aahed']; export const WORDS: string[] = ['plant']",
            "KEYS = ['q', 'w']\nall_words = ['aahed']\nsolutions = ['plant']",
            "(ns words)\n(def answers [\"plant\"])\n(def guesses [\"aahed\"])",
            "defmodule Words do\n  @answers [\"plant\"]\n  @guesses [\"aahed\"]\nend",
            "{answers: ['plant'], 'allowed': ['aahed']}",
            "name: mine\nanswers:\n  - plant\nallowed:\n  - aahed\n",
            r#"{"words": ["plant"], "valid": ["aahed"]}"#,
            r#"{"english": {"answers": ["plant"], "guesses": ["aahed"]}}"#,
        ] {
            assert_eq!(
                words(code, &FormatHints::default()).as_deref(),
                Ok("plant/aahed"),
                "{code}"
            );
        }
    }

    #[test]
    fn where_names_do_not_tell_the_user_is_asked() {
        let hints = FormatHints {
            arrays: vec!["2".into()],
            allowed_arrays: vec!["1".into()],
            ..Default::default()
        };
        for code in [
            r#"var La=["cigar"],Ta=["aahed"]"#,
            "A = ['cigar']\nB = ['aahed']",
            "answersEn = ['cigar']\nanswersFr = ['aahed']",
            "words = ['cigar']\ninvalid = ['aahed']",
            "export default [['cigar'], ['aahed']]",
        ] {
            let question = words(code, &FormatHints::default());
            assert!(
                question.as_ref().is_err_and(|it| it.contains("--allowed-array")),
                "{code} {question:?}"
            );
            assert_eq!(words(code, &hints).unwrap(), "aahed/cigar");
        }
    }

    #[test]
    fn a_program_is_never_a_list_of_its_keywords() {
        for (code, cause) in [
            ("const words = await fetch(url);\nexport default words;", "no array of words"),
            ("const words = [\n{word: 'plant', clue: 'green'},\n];", "no array of words"),
            ("const a = ['plant', 'candy'];\nconst b = ['aahed', 'soare',", "cut off"),
        ] {
            let error = words(code, &FormatHints::default());
            assert!(error.as_ref().is_err_and(|it| it.contains(cause)), "{code} {error:?}");
        }
        for list in
            ["const\nclass\nfinal\n", "(1+2)=3\n3=(1+2)\n9=(3*3)\n", "plant (n, v)\nocean [a, b]\n"]
        {
            assert!(read(list, &FormatHints::default()).unwrap().is_none(), "{list}");
        }
    }
}
