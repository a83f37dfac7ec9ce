//! Replays in mail, as its source is saved.

use data_encoding::BASE64_MIME;
use polydle::Verdict::{Invalid, Valid};

use crate::replays::fixtures::{GAME, assert_blames, changed, cleaned, report, verdicts};

fn quoted_printable(bytes: &[u8]) -> String {
    let (mut text, mut column) = (String::new(), 0);
    for &byte in bytes {
        if column > 24 && byte != b'\n' {
            (text, column) = (text + "=\r\n", 0);
        }
        match byte {
            b'\n' => (text, column) = (text + "\r\n", 0),
            b' '..=b'~' if byte != b'=' => text.push(byte.into()),
            _ => text += &format!("={byte:02X}"),
        }
        column += 1;
    }
    text
}

fn part(kind: &str, transfer: &str, bytes: &[u8]) -> String {
    let body = match transfer {
        "base64" => BASE64_MIME.encode(bytes),
        "quoted-printable" => quoted_printable(bytes),
        _ => String::from_utf8(bytes.into()).unwrap(),
    };
    format!(
        "Content-Transfer-Encoding: {transfer}\nContent-type: {kind}\nSubject: today\n\n{body}\n"
    )
}

fn multipart(kind: &str, parts: &[String]) -> String {
    let parts: String = parts.iter().map(|part| format!("--=_{kind}\n{part}")).collect();
    format!("Content-Type: multipart/{kind};\n\tboundary=\"=_{kind}\"\n\n{parts}--=_{kind}--\n")
}

#[test]
fn a_body_is_read_in_any_encoding_and_charset() {
    let utf16: Vec<u8> =
        format!("\u{feff}{GAME}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1: Vec<u8> = GAME.chars().map(|character| character as u8).collect();
    let sealed = report(GAME).record.unwrap().sealed();
    for transfer in ["base64", "quoted-printable"] {
        for (kind, bytes) in [
            ("text/plain; charset=UTF-8", GAME.as_bytes()),
            ("text/plain;\n charset=\"iso-8859-1\"", &latin1),
            ("text/plain", sealed.as_bytes()),
            ("text/html", GAME.replace('\n', "<br>").as_bytes()),
            ("application/json", serde_json::json!([GAME]).to_string().as_bytes()),
        ] {
            assert_eq!(cleaned(part(kind, transfer, bytes)), GAME);
        }
    }
    assert_eq!(cleaned(part("application/octet-stream", "base64", &utf16)), GAME);
    assert_eq!(cleaned(part("text/plain; charset=latin1", "8bit", GAME.as_bytes())), GAME);
    let russian = changed("Zoë B.", "Зоя");
    let koi8 = encoding_rs::KOI8_R.encode(&russian).0;
    assert_eq!(cleaned(part("text/plain; charset=koi8-r", "base64", &koi8)), russian);
    assert_eq!(cleaned(quoted_printable(GAME.as_bytes())), GAME);
}

#[test]
fn a_text_and_its_html_are_one_replay() {
    let html = part("text/html", "quoted-printable", GAME.replace('\n', "<br>").as_bytes());
    let picture = part("image/png", "base64", &[0x89; 999]);
    for text in [GAME, "This mail is in HTML."] {
        let both = multipart(
            "alternative",
            &[part("text/plain", "base64", text.as_bytes()), html.clone()],
        );
        assert_eq!(cleaned(multipart("mixed", &[both.clone(), picture.clone()])), GAME);
        let attached = part("application/octet-stream", "base64", GAME.as_bytes());
        assert_eq!(verdicts(multipart("mixed", &[both, attached])).len(), 2);
    }
}

#[test]
fn each_mail_of_a_mailbox_has_its_own_encoding() {
    let mails =
        ["base64", "quoted-printable", "8bit"].map(|it| part("text/plain", it, GAME.as_bytes()));
    let divider = "From ada@example.com Fri Dec 25 09:14:03 2026\n";
    for between in [divider, ""] {
        let text = mails.iter().map(|mail| format!("{between}{mail}{GAME}")).collect::<String>();
        let text = text.replace("player Zoë B.\n", "");
        assert_eq!(verdicts(text).iter().filter(|it| it.1 == Valid).count(), 6);
    }
}

#[test]
fn a_flowed_line_is_joined() {
    let note = "x-note a note that is long enough for a mailer to wrap it before the end";
    let game = changed("x-note Kept As Written", note);
    let flowed = game.replace(" the end", " \nthe end").replace("polydle 1", "polydle 1 ");
    assert_eq!(cleaned(part("text/plain; format=flowed", "8bit", flowed.as_bytes())), game);
}

#[test]
fn a_fault_is_blamed_on_its_line_of_the_file() {
    let mail = part("text/plain", "quoted-printable", changed("score=5", "score=4").as_bytes());
    let line = mail.lines().position(|line| line.starts_with("result")).unwrap() + 1;
    assert_blames(mail, Invalid, line, "the score is 5, not 4");
}

/// Breaks each line at its last space within `width`, as a mailer does.
fn hard_wrapped(text: &str, width: usize, quote: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for line in text.lines() {
        for (index, word) in line.split(' ').enumerate() {
            match lines.last_mut().filter(|it| index > 0 && it.len() + 1 + word.len() <= width) {
                Some(last) => *last += &format!(" {word}"),
                None => lines.push(format!("{quote}{word}")),
            }
        }
    }
    lines.join("\n") + "\n"
}

#[test]
fn every_long_line_may_be_hard_wrapped() {
    let given =
        "plant candy ocean slate crony might thumb globe house water rules words daily given";
    let typed = format!(
        "polydle 1\nrules a-game-with-a-rather-long-name boards=14 guesses=19 difficulty=hard \
         sequence=true\nwords en5\ngiven {given}\n1 slate\nresult gave-up\n"
    );
    let primes = "polydle 1\nrules primel boards=32 guesses=40\nseed 1\n1 10007\nresult gave-up\n";
    let signed = include_str!("../vectors/signed.replay").split_once("\n#").unwrap().0;
    for text in [&*typed, primes, signed].map(cleaned) {
        for (width, quote) in [(64, ""), (68, ""), (72, "> "), (78, "> > ")] {
            assert_eq!(cleaned(hard_wrapped(&text, width, quote)), text);
        }
    }
    let false_one = hard_wrapped(&cleaned(typed), 64, "").replace("given\nresult", "sound\nresult");
    assert!(report(false_one).problem.unwrap().message.contains("board 14: the answer is GIVEN"));
}
