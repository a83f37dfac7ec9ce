//! Data as people paste and edit it. What they add is blanked, so offsets stay.

/// `text` without the fences of a Markdown code block.
pub fn without_fences(text: &str) -> String {
    let is_fence = |line: &str| {
        let language = ["```", "~~~"].iter().find_map(|fence| line.trim().strip_prefix(fence));
        language
            .is_some_and(|it| it.trim_matches(['`', '~', ' ']).chars().all(char::is_alphanumeric))
    };
    let mut kept = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        if is_fence(line) { kept.extend(blanks(line)) } else { kept.push_str(line) }
    }
    kept
}

/// `text` without the comments, trailing commas and unusual spaces that JSON forbids.
pub fn strict_json(text: &str) -> String {
    let (mut json, mut comma) = (String::with_capacity(text.len()), None);
    while let Some(first) = text[json.len()..].chars().next() {
        let rest = &text[json.len()..];
        let through = |end: &str| &rest[..rest.find(end).map_or(rest.len(), |at| at + end.len())];
        if first == '#' || rest.starts_with("//") {
            json.extend(blanks(through("\n")));
        } else if rest.starts_with("/*") {
            json.extend(blanks(through("*/")));
        } else if first.is_whitespace() {
            json.extend(blanks(&rest[..first.len_utf8()]));
        } else {
            if let Some(at) = comma.filter(|_| matches!(first, '}' | ']')) {
                json.replace_range(at..=at, " ");
            }
            comma = (first == ',').then_some(json.len());
            json.push_str(if first == '"' { string_at(rest) } else { &rest[..first.len_utf8()] });
        }
    }
    json
}

/// The string that `text` starts with, quotes included.
fn string_at(text: &str) -> &str {
    closing_quote(&text.as_bytes()[1..], &mut false).map_or(text, |at| &text[..at + 2])
}

/// Where a JSON string that is under way ends. `is_escaped` carries over to its next piece.
pub(crate) fn closing_quote(piece: &[u8], is_escaped: &mut bool) -> Option<usize> {
    piece.iter().position(|&byte| {
        let is_end = byte == b'"' && !*is_escaped;
        *is_escaped = byte == b'\\' && !*is_escaped;
        is_end
    })
}

fn blanks(text: &str) -> impl Iterator<Item = char> {
    text.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_json_forbids_is_blanked_outside_strings() {
        for (text, json) in [
            ("[1, 2, /* é\n*/ ] // x", "[1, 2       \n   ]     "),
            ("# x\n{\u{a0}\"a\": [1,],}", "   \n{  \"a\": [1 ] }"),
            (r##"["#,]", "\"//", "\\",]"##, r##"["#,]", "\"//", "\\" ]"##),
            ("[\"é, /*", "[\"é, /*"),
        ] {
            assert_eq!(strict_json(text), json);
        }
    }

    #[test]
    fn only_a_line_of_its_own_is_a_fence() {
        assert_eq!(without_fences("```json\n``` a, b\n~~~"), "       \n``` a, b\n   ");
    }
}
