//! Tells other games with Wordle in their name from a remark before a true share.
//!
//! Most have their own numbering, and so are off-day anyway. This is for those that keep Wordle's.

/// Words that make another game's name when they stand before "Wordle".
const QUALIFIERS: &str = "not anti reverse un evil kids crossword chess music taylor unlimited \
    arabic catalan chinese czech danish dutch finnish french german greek hebrew hindi hungarian \
    irish italian japanese korean latin norwegian polish portuguese romanian russian spanish \
    swedish turkish ukrainian welsh deutsch deutsches español français italiano nederlands polski";

/// `lead` is the text just before a title, and `body` all that follows it.
pub(super) fn is_other_game(lead: &str, body: &str) -> bool {
    let is_flag = |it: char| ('🇦'..='🇿').contains(&it);
    let is_joined = lead.strip_suffix('-').is_some_and(|it| it.ends_with(char::is_alphabetic));
    // A heading may name the game too: "German Wordle", and the share below it.
    let name = lead.trim_end().strip_suffix("Wordle").unwrap_or(lead).trim_end_matches(' ');
    let qualifier = name.rsplit(|it: char| !it.is_alphabetic()).next().unwrap_or_default();
    let qualifier = qualifier.to_lowercase();
    let is_other_site = |word: &str| {
        let address = word.split_once("://").map_or(word, |(_, address)| address);
        let host = address.split('/').next().unwrap_or_default().trim_end_matches('.');
        host.contains("wordle") && host.contains('.') && !host.contains("..")
    };
    is_joined
        || QUALIFIERS.split(' ').any(|it| it == qualifier)
        || name.ends_with(is_flag)
        || body.lines().next().is_some_and(|line| line.contains(is_flag))
        || body.split_whitespace().any(is_other_site)
}
