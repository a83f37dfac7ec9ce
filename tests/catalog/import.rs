//! `words import`. Each format has its own cases beside the code.

use crate::catalog::{as_people_save, fingerprint};
use crate::support::{User, reference};

/// Imports `source`, and holds the result to a list written by hand.
#[track_caller]
fn assert_imports(source: impl AsRef<[u8]>, flags: &[&str], expected: &str) -> String {
    let user = User::new();
    user.write("mine.txt", source);
    user.write("expected.toml", format!("name = 'x'\n{expected}"));
    let run = user.run(&[&["words", "import", "mine.txt"], flags].concat()).exits(0);
    let written = user.read(user.home().join("words/lists/mine.toml"));
    assert_eq!(fingerprint(&user, "mine"), fingerprint(&user, "expected.toml"), "{written}");
    run.stdout + &written
}

#[test]
fn a_dictionary_loses_its_names_and_the_report_says_why() {
    let dictionary = "Aaron\nAaron's\nabbey\nabbeys\nNASAL\nplant\nplant\nx-ray\nzoo\n";
    let report = assert_imports(dictionary, &["--length", "5"], "answers = 'abbey plant'");
    for line in [
        "9 entries",
        "2 not all letters: Aaron's, x-ray",
        "2 not 5 letters long: abbeys, zoo",
        "2 capitalised like a name: Aaron, NASAL",
        "1 repeated: plant",
        "2 answers and 0 further guesses",
    ] {
        assert!(report.contains(line), "{line}\n{report}");
    }
    assert_imports(dictionary, &["--capitalized", "keep"], "answers = 'aaron abbey nasal plant'");
}

#[test]
fn a_list_made_for_a_game_keeps_its_length_and_its_capitals() {
    assert_imports(
        "Planet\ncandle\nOCEANS\nhotels\n",
        &[],
        "answers = 'planet candle oceans hotels'",
    );
}

#[test]
fn a_spreadsheet_gives_the_same_list_however_it_was_saved() {
    let csv = "Wort;Häufigkeit\ngröße;1.200\nhände;90\nkönig;3.000\n";
    let expected = "answers = 'größe könig'\nallowed = 'hände'";
    for bytes in as_people_save(csv) {
        assert_imports(bytes, &["--top", "2"], expected);
    }
    let latin1: Vec<u8> = csv.chars().map(|c| c as u8).collect();
    assert_imports(latin1, &["--top", "2", "--encoding", "latin1"], expected);
}

#[test]
fn an_encoding_is_never_guessed() {
    for (encoding, words) in [
        ("windows-1257", "zirgs mājas kaķis"),
        ("windows-1252", "plant crème forêt"),
        ("iso-8859-2", "kotek żółty ściąć"),
        ("macintosh", "plant crème forêt"),
    ] {
        let (user, lines) = (User::new(), words.replace(' ', ",1\n") + ",1\n");
        let bytes = encoding_rs::Encoding::for_label(encoding.as_bytes()).unwrap().encode(&lines).0;
        user.write("a.txt", &bytes);
        user.run(&["words", "import", "a.txt"]).exits(2).warns("a.txt: line 2").warns("--encoding");
        assert!(!user.home().exists());
        let weighed = user.run(&["solve", "--weights", "a.txt"]).exits(2).warns("as UTF-8");
        assert!(!weighed.stderr.contains("--encoding"));
        assert_imports(bytes, &["--encoding", encoding], &format!("answers = '{words}'"));
    }
}

#[test]
fn words_with_letters_of_another_script_are_dropped() {
    let greek = "νερού 90\nπόρτα 80\nεiναι 70\nθάλλω 60\nhello 50\nλάμπα 40\n";
    let report = assert_imports(greek, &[], "answers = 'νερού πόρτα θάλλω λάμπα'");
    assert!(report.contains("2 with letters of another script: εiναι, hello"), "{report}");
    assert_imports(greek, &["--letters", "i"], "answers = 'νερού πόρτα εiναι θάλλω λάμπα'");
    // The first letter of the last word is Cyrillic.
    assert_imports("plant ocean \u{441}andy", &[], "answers = 'plant ocean'");
    assert_imports("10007\n10009\n10037\nprime", &[], "answers = '10007 10009 10037'");
    assert_imports("食べる 飲める 話せる", &[], "answers = '食べる 飲める 話せる'");
}

#[test]
fn a_letter_that_unicode_has_twice_is_one_tile() {
    let report = assert_imports(
        "ともだち\nたべもの\nトンネル\n",
        &[],
        "answers = 'ともだち たべもの とんねる'",
    );
    assert!(report.contains("ト=と"), "{report}");
    assert_imports("コーヒー ﾊﾟｿｺﾝ ともだち", &[], "answers = 'コーヒー パソコン トモダチ'");
    assert_imports("plant ﬁrst ＯＣＥＡＮ", &[], "answers = 'plant first ocean'");
}

#[test]
fn quotes_and_backslashes_can_be_tiles() {
    assert_imports(
        r#"["a\"\"\"\\", "b\\\\\"a"]"#,
        &["--letters", "\",\\"],
        r#"answers = 'a"""\ b\\"a'
        alphabet = 'ab"\'"#,
    );
}

#[test]
fn a_frequency_that_is_no_number_is_reported() {
    let csv = "word,count\nplant,#N/A\ncandy,2\nocean,1\n";
    let report = assert_imports(csv, &["--top", "2"], "answers = 'candy ocean'\nallowed = 'plant'");
    assert!(report.contains("no number for a frequency, such as plant"), "{report}");
}

#[test]
fn a_column_can_be_chosen() {
    let csv = "english,spanish\nhouse,perro\nplant,gatos\n";
    assert_imports(csv, &["--column", "Spanish"], "answers = 'perro gatos'");
    let user = User::new();
    user.write("a.csv", csv);
    user.run(&["words", "import", "a.csv", "--column", "french"])
        .exits(2)
        .warns("english, spanish");
}

#[test]
fn the_alphabet_is_worked_out() {
    // Yoruba's ẹ́ has no single code point, and a Devanagari vowel sign goes with its consonant.
    assert_imports(
        "bẹ\u{301}\nbẹ\nba",
        &[],
        "alphabet = ['a', 'b', 'ẹ', 'ẹ\u{301}']\nanswers = 'bẹ\u{301} bẹ ba'",
    );
    assert_imports("पानी\nनाम", &[], "alphabet = ['पा', 'नी', 'ना', 'म']\nanswers = 'पानी नाम'");
    assert_imports("KIZIL\nKİTAP\nışıma", &[], "answers = 'kızıl kitap ışıma'");
    assert_imports("λόγος\nΗΛΙΟΣ", &["--fold-accents"], "answers = 'λογοσ ηλιοσ'");
    assert_imports("לבנים\nמוגדר", &[], "answers = 'לבנימ מוגדר'");
    assert_imports("10007, 10009", &[], "answers = '10007 10009'");
    assert_imports("maße\nmasse", &["--fold", "ß=ss"], "answers = 'masse'");
    assert_imports(
        "chile\nNin\u{303}o\nmamá",
        &["--letters", "ch,ñ", "--fold-accents"],
        "alphabet = ['a', 'ch', 'e', 'i', 'l', 'm', 'n', 'ñ', 'o']\nanswers = 'chile niño mama'",
    );
}

#[test]
fn two_lists_are_played_after_one_command() {
    let user = User::new();
    user.write("answers.txt", "plant\ncandy\n");
    user.write("guesses.json", r#"["aahed", "plant"]"#);
    user.run(&["words", "import", "answers.txt", "--allowed", "guesses.json", "--name", "classic"])
        .exits(0)
        .prints("2 answers and 1 further guess")
        .prints("polydle play wordle --words classic");
    let play = ["play", "wordle", "--words", "classic", "--answers", "candy", "--save", "a.replay"];
    user.pipe(&play, "aahed\ncandy\n").exits(0);
    assert!(user.read("a.replay").contains("result won guesses=2"));
}

#[test]
fn a_dictionary_gives_its_stems_as_answers_and_its_inflections_as_guesses() {
    let user = User::new();
    user.write("fr.dic", "7\ntable/S.()\nlivre/S.()\nmain/S.()\nparl/V.()\napres\nLyon/S.\nσ\n");
    let affixes = "SET UTF-8\nFLAG long\nNEEDAFFIX ()\nSFX S. Y 2\nSFX S. 0 0 .\nSFX S. 0 s .\nSFX V. Y 1\nSFX V. 0 é .\n";
    user.write(
        "expected.toml",
        "name = 'x'\nanswers = 'apres livre table'\nallowed = 'mains parle'",
    );
    let import = ["words", "import", "fr.dic", "--force", "--fold-accents"];
    for bytes in as_people_save(affixes) {
        user.write("fr.aff", bytes);
        user.run(&import).exits(0).prints("2 inflections").omits("ς");
        assert_eq!(fingerprint(&user, "fr"), fingerprint(&user, "expected.toml"));
    }
    user.run(&[&import[..], &["--stems-only"]].concat()).prints("3 answers and 0 further");
}

#[test]
fn affixes_that_make_too_many_words_are_refused() {
    let user = User::new();
    user.write("a.dic", "1\n".to_owned() + &"plant/a\n".repeat(1000));
    // Each rule is tried, and all its long condition is read, to no end.
    let rule = format!("SFX a t s/a [^{}]\n", "x".repeat(60_000));
    user.write("a.aff", format!("SFX a Y 99\n{}", rule.repeat(99)));
    user.run(&["words", "import", "a.dic"]).exits(2).warns("--stems-only");
}

#[test]
fn what_is_mostly_dropped_or_joined_has_its_flag_named() {
    let user = User::new();
    user.write("sums.txt", "12+35=47\n9*8-2=70\n56/7+1=9\n");
    user.run(&["words", "import", "sums.txt"]).exits(2).warns("--letters '*,+,-,/,='");
    user.run(&["words", "import", "sums.txt", "--letters", "*,+,-,/,="]).prints("3 words of 8");
    assert!(
        assert_imports("ab-cd\nef-gh\nplant", &[], "answers = 'plant'").contains("--letters=-")
    );

    let jamo = "\u{1112}\u{1161}\u{11a8}\u{1100}\u{116d}\n사랑\n";
    let report = assert_imports(jamo, &[], "answers = '학교 사랑'");
    assert!(report.contains("--split-syllables keeps the 5 jamo"), "{report}");
    assert_imports(jamo, &["--split-syllables"], "answers = 'ㅎㅏㄱㄱㅛ ㅅㅏㄹㅏㅇ'");
    assert_imports("पानी\nनाना", &["--split-syllables"], "answers = 'पानी नाना'");
    user.write("ko.txt", jamo);
    user.run(&["words", "import", "ko.txt", "--split-syllables"]).exits(0).omits("Tip");
    user.pipe(&["play", "wordle", "--words", "ko", "--answers", "학교"], "학교\n").exits(0);
    user.run(&["verify", "last"]).exits(0).prints("won in 1");
}

#[test]
fn further_guesses_may_be_those_of_an_installed_list() {
    let user = User::new();
    user.write("pets.txt", "doggo\nkitty\n");
    user.install("words/lists/few.toml", "name = 'few'\nanswers = 'plant'\nallowed = 'aahed'");
    let import =
        |allowed: &str| user.run(&["words", "import", "pets.txt", "--force", "--allowed", allowed]);
    import("few").exits(0).prints("2 answers and 2 further guesses");
    import(user.home().join("words/lists/few.toml").to_str().unwrap()).prints("2 further guesses");
    import("en55").exits(2).warns("did you mean `en5`?");
    user.write("few", "slate");
    import("few").exits(0).prints("1 further guess");
}

#[test]
fn nothing_is_overwritten_unless_forced() {
    let user = User::new();
    user.write("kept.toml", "precious");
    let import = ["words", "import", "-", "--out", "kept.toml"];
    user.pipe(&import, "plant").exits(2).warns("--force");
    let forced = [&import[..], &["--force"]].concat();
    user.pipe(&forced, "").exits(2).warns("no words");
    assert_eq!(user.read("kept.toml"), "precious");
    user.pipe(&forced, "plant").exits(0);
    assert!(user.read("kept.toml").starts_with("name = \"kept\""));
}

#[test]
fn what_gives_no_list_has_its_cause_named() {
    let user = User::new();
    let syllables: String = ('\u{ac00}'..).take(300).flat_map(|it| [it, it, '\n']).collect();
    for (bytes, cause) in [
        (&b"PK\x03\x04\x14\0"[..], "save it as CSV"),
        (br#"["plant", "can"#, "line 1 column 14"),
        (crate::catalog::TINY.as_bytes(), "a word list already"),
        (b"a\nbb\nccc\n", "3 not 5 letters long"),
        (b"\x1b[2Jab\n", "1 not all letters"),
        (syllables.as_bytes(), "255 tiles"),
    ] {
        user.write("a", bytes);
        user.run(&["words", "import", "a"]).exits(2).warns(cause).omits("\u{1b}");
    }
    assert!(!user.home().exists());
}

#[test]
#[ignore = "needs POLYDLE_REFERENCE"]
fn the_reference_lists_import_to_their_fingerprint() {
    let user = User::new();
    let lists: toml::Table = user.read(reference("wordle-2021.toml")).parse().unwrap();
    for key in ["answers", "allowed"] {
        let words: Vec<&str> = lists[key].as_str().unwrap().split_whitespace().collect();
        user.write(key, words.join("\n"));
    }
    user.run(&["words", "import", "answers", "--allowed", "allowed"]).exits(0);
    assert_eq!(fingerprint(&user, "answers"), "f8cd096312d56c16");
}
