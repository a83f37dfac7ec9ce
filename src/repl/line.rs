//! What a line typed at the prompt means.

use polydle_core::text::nearest;

/// The longest line that is read, in bytes: room for every guess of the longest game.
pub(crate) const MAX_LINE: usize = 64 * 1024;

#[derive(Debug, PartialEq, Eq)]
pub enum PromptInput<'a> {
    /// Nothing but Enter.
    Empty,
    /// One guess or more, as typed.
    Guesses(Vec<&'a str>),
    /// A command and the rest of its line, trimmed.
    Command(Command, &'a str),
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum LineError {
    /// No command has this name. The advice follows it.
    #[error("There is no command :{0}. {1}")]
    Unknown(String, String),
    /// The command was given too much or too little.
    #[error("Type it like this: {}", .0.usage())]
    Usage(Command),
    #[error("That line is longer than the limit of {} KiB.", MAX_LINE / 1024)]
    TooLong,
}

/// Declares each command once, for the parser, Tab completion and `:help`.
macro_rules! commands {
    ($($variant:ident $name:literal $argument:literal $summary:literal,)*) => {
        /// Something to do at the prompt other than guess.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Command {
            $(#[doc = $summary] $variant,)*
        }

        impl Command {
            /// Every command, in the order of `:help commands`.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// Its name, its argument (in brackets if optional) and what it does.
            fn entry(self) -> (&'static str, &'static str, &'static str) {
                match self {
                    $(Self::$variant => ($name, $argument, $summary),)*
                }
            }
        }
    };
}

commands! {
    Help "help" "[TOPIC]" "the rules; also commands, strategy",
    Hint "hint" "" "help in three steps, each one recorded",
    Bot "bot" "[NAME]" "let a bot make one move, as a hint",
    Board "board" "N" "every row of one board",
    GiveUp "giveup" "" "see the answers, and take a loss",
    New "new" "" "start the next game",
    Daily "daily" "[DATE]" "play today's shared series, or a past one",
    Random "random" "" "play fresh words",
    Rules "rules" "[NAME]" "list the rulesets, or switch to one",
    Share "share" "" "print and copy your result, without spoilers",
    Challenge "challenge" "" "a code that gives a friend this puzzle",
    Review "review" "[BY]" "learn from a game, by guesses or score",
    Retry "retry" "[N]" "practise a finished game from guess N",
    Coach "coach" "[RULES]" "trends and habits over your games",
    Stats "stats" "[RULES]" "wins, streaks and guess counts",
    History "history" "[N|MONTH|RULES]" "past games and a calendar; N reviews one",
    Words "words" "" "about the word list",
    Theme "theme" "[NAME]" "list the themes, or switch to one",
    Settings "settings" "" "show the settings",
    Set "set" "NAME VALUE" "change a setting",
    Quit "quit" "" "leave; the game is kept",
}

impl Command {
    /// The name, without its colon.
    pub fn name(self) -> &'static str {
        self.entry().0
    }

    pub(crate) fn summary(self) -> &'static str {
        self.entry().2
    }

    /// How it is typed, such as `:board N`.
    pub(crate) fn usage(self) -> String {
        let (name, argument, _) = self.entry();
        format!(":{name} {argument}").trim_end().to_owned()
    }

    fn takes(self, argument: &str) -> bool {
        let wanted = self.entry().1;
        wanted.starts_with('[') || wanted.is_empty() == argument.is_empty()
    }

    /// The command of this name, or of a common alias.
    pub(crate) fn named(name: &str) -> Option<Self> {
        match name.to_ascii_lowercase().as_str() {
            "h" | "?" => Some(Self::Help),
            "q" | "exit" => Some(Self::Quit),
            "give-up" | "resign" => Some(Self::GiveUp),
            name => Self::ALL.iter().copied().find(|known| known.name() == name),
        }
    }
}

/// The rest of a line that starts as a command does.
pub(crate) fn after_command_mark(line: &str) -> Option<&str> {
    line.trim_start().strip_prefix([':', '/'])
}

/// The first word of `text`, and the rest trimmed.
pub(crate) fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}

/// Reads one line. Whether a guess is a word is for the game to say.
pub fn parse(line: &str) -> Result<PromptInput<'_>, LineError> {
    if line.len() > MAX_LINE {
        return Err(LineError::TooLong);
    }
    let line = line.trim_start_matches('\u{feff}').trim();
    let Some(command) = after_command_mark(line) else {
        return Ok(match line {
            "" => PromptInput::Empty,
            _ => PromptInput::Guesses(line.split_whitespace().collect()),
        });
    };
    let (name, argument) = first_word(command);
    match Command::named(name) {
        Some(command) if command.takes(argument) => Ok(PromptInput::Command(command, argument)),
        Some(command) => Err(LineError::Usage(command)),
        None => {
            let meant = nearest(name, Command::ALL.iter().map(|known| known.name()));
            let advice = meant.map(|name| format!("Did you mean :{name}?"));
            let advice = advice.unwrap_or("Type :help commands to see them all.".into());
            Err(LineError::Unknown(name.chars().take(32).collect(), advice))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_commands_name_alone_is_a_guess() {
        assert_eq!(parse("stats"), Ok(PromptInput::Guesses(vec!["stats"])));
        assert_eq!(parse(":stats"), Ok(PromptInput::Command(Command::Stats, "")));
        assert_eq!(parse(" /STATS\r"), Ok(PromptInput::Command(Command::Stats, "")));
    }

    #[test]
    fn guesses_split_at_any_white_space() {
        let guesses = PromptInput::Guesses(vec!["Slate", "crony", "plant"]);
        assert_eq!(parse("\u{feff} Slate\tcrony\u{a0}plant "), Ok(guesses));
        assert_eq!(parse(" \t"), Ok(PromptInput::Empty));
    }

    #[test]
    fn an_argument_keeps_its_case_and_inner_spaces() {
        let set = PromptInput::Command(Command::Set, "player Ada  L");
        assert_eq!(parse(":set   player Ada  L "), Ok(set));
    }

    #[test]
    fn mistakes_say_what_would_be_right() {
        let message = |line| parse(line).unwrap_err().to_string();
        assert_eq!(message(":shar"), "There is no command :shar. Did you mean :share?");
        assert_eq!(message(":board"), "Type it like this: :board N");
        assert_eq!(message(":giveup not"), "Type it like this: :giveup");
        assert_eq!(parse(&"a".repeat(MAX_LINE + 1)), Err(LineError::TooLong));
    }
}
