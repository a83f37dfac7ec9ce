//! Replays with a chat's marks around them, or escaped for JSON or HTML.

use polydle::Verdict::{Invalid, Unfinished, Valid};
use serde_json::json;

use crate::replays::fixtures::{
    GAME, assert_blames, changed, cleaned, each_line, first_lines, report, user, verdicts,
};

const MARKS: [&str; 18] = [
    " (bearbeitet)",
    "(modifié)",
    " (изменено)",
    "（已编辑）",
    " (編集済み)",
    " (đã chỉnh sửa)",
    " [Edited]",
    " (edited 8:05 AM)",
    " <This message was edited>",
    " \u{200e}<Diese Nachricht wurde bearbeitet.>",
    " \u{200f}<تم تعديل هذه الرسالة>",
    " \u{2068}<ההודעה נערכה>\u{2069}",
    " &lt;Se editó este mensaje.&gt;",
    "||",
    "```|| (editado)",
    "!<",
    "*",
    " ✏️",
];

#[test]
fn an_edit_mark_may_be_in_any_language() {
    for mark in MARKS {
        assert_eq!(cleaned(format!("{}{mark}\nnice", GAME.trim_end())), GAME);
        assert_eq!(cleaned(each_line(|line| format!("{line}{mark}"))), GAME);
        for count in [4, 6, 7, 8] {
            let unfinished = report(format!("{}{mark}\n", first_lines(count).trim_end()));
            assert_eq!(unfinished.record.unwrap().to_string(), first_lines(count), "{mark}");
        }
    }
    for end in [
        " Edited",
        " изменено 08:05",
        " · bearbeitet",
        " — edited",
        " (modifié il y a 5 min)",
        "[/spoiler]",
        " (edited)Friday 8:03",
        "\",\"\"",
    ] {
        assert_eq!(cleaned(format!("{}{end}", GAME.trim_end())), GAME);
    }
}

#[test]
fn a_mark_hides_no_claim() {
    for end in [
        " (score=1)",
        " (score 1)",
        " score 1",
        " nice",
        " (edited score=1)",
        " (x) score=1",
        " edited score=1",
    ] {
        assert_eq!(report(format!("{}{end}", GAME.trim_end())).verdict, Invalid, "{end}");
    }
    assert_blames(changed("GGGGG ..... 9.5s", "(GGGGG GGGGG)"), Invalid, 10, "not a board's");
    assert_blames(changed("score=5", "score=4").trim_end().to_owned() + "||", Invalid, 13, "not 4");
}

#[test]
fn names_and_notes_keep_what_looks_like_a_mark() {
    for name in ["Ada (bearbeitet)", "||Ada||", "Tom &amp; Jo", "<b>Ada</b>", "polydle 1 (fan)"] {
        let text = changed("Zoë B.", name).replace("Kept As Written", name);
        assert_eq!(cleaned(&text), text);
    }
}

#[test]
fn spoilers_and_escaped_quotes_come_off() {
    for text in [
        format!("||{}||", GAME.trim_end()),
        format!("||```\n{GAME}```||"),
        each_line(|line| format!("> ||{line}||")),
        each_line(|line| format!(">!{line}!<")),
        each_line(|line| format!("&gt;!{line}!&lt;")),
        each_line(|line| format!("&gt; &gt; {line}\n&gt;")),
        each_line(|line| format!("&amp;gt; {line}")),
        each_line(|line| format!("> &#62;&nbsp;{}", line.replace('ë', "&euml;"))),
        each_line(|line| format!("&#x3E; {}", line.replace('ë', "&#235;"))),
    ] {
        assert_eq!(cleaned(text), GAME);
    }
}

#[test]
fn a_replay_is_found_in_a_json_string() {
    let string = json!(GAME).to_string();
    for text in [
        string.clone(),
        format!("{:#}", json!({"messages": [{"text": format!("\"look\": {GAME}nice")}]})),
        json!([GAME.trim_end().replace('\n', "\r\n")]).to_string(),
        json!({"payload": json!({"text": GAME}).to_string()}).to_string(),
        json!(each_line(|line| format!("&gt; {line}"))).to_string().replace('&', "\\u0026"),
        json!(format!("<p>{}</p>", GAME.replace('\n', "<br/>"))).to_string().replace('/', "\\/"),
        string.replace('ë', "\\u00EB").replace("\\n", "\\u000a").replace(' ', "\\u00a0"),
        string.replace("GGGGG", &"\\ud83d\\udfe9".repeat(5)),
    ] {
        assert_eq!(cleaned(text), GAME);
    }
    let name = changed("Zoë B.", r#"a "b" \n"#);
    assert_eq!(cleaned(json!(name).to_string()), name);
    let false_one = json!(changed("score=5", "score=4"));
    assert_blames(format!("[\n{false_one}]"), Invalid, 2, "the score is 5, not 4");
    assert_eq!(
        verdicts(format!("printf '{}'\n{GAME}", first_lines(3).escape_debug())),
        [(2, Valid)]
    );
}

#[test]
fn the_replays_of_one_long_line_come_in_order() {
    let sealed = report(GAME).record.unwrap().sealed();
    let three = json!([first_lines(7), sealed, changed("score=5", "score=4")]).to_string();
    let expected = [(1, Unfinished), (1, Valid), (1, Invalid)];
    assert_eq!(verdicts(three.repeat(700)), expected.repeat(700));
}

#[test]
fn a_message_that_an_export_repeats_in_pieces_counts_once() {
    let telegram = json!({"text": GAME, "text_entities": [{"type": "plain", "text": GAME}]});
    let slack = json!({"blocks": [{"type": "rich_text", "elements": [GAME]}], "text": GAME});
    for message in [telegram, slack, json!({"text": GAME})] {
        assert_eq!(verdicts(format!("{message}\n{message}")), [(1, Valid), (2, Valid)]);
    }
}

#[test]
fn a_replay_is_found_in_html() {
    let escaped = GAME.replace('ë', "&euml;");
    for text in [
        format!("<div class=\"text\">{}</div>", escaped.trim_end().replace('\n', "<br>")),
        escaped.replace('\n', "<br />\n"),
        format!("<html><body><pre>{}</pre></body></html>", escaped.trim_end()),
        GAME.replacen('\n', "<br>\n", 1),
        format!("<pre><code>{escaped}</code></pre>"),
        format!("<pre>\n{}</pre>", GAME.trim_end()),
        each_line(|line| format!("<div>{}</div>", line.replace(' ', "&nbsp;"))),
        each_line(|line| {
            format!("<p><span\nlang=EN>{}<o:p></o:p></span></p>", line.replace(" b", "\nb"))
        }),
    ] {
        assert_eq!(cleaned(text), GAME);
    }
    assert_eq!(verdicts(GAME.replace('\n', "<br>") + GAME), [(1, Valid); 2]);
    assert_eq!(verdicts(format!("<b>polydle 1</b><br>\nis out\n{GAME}")), [(3, Valid)]);
}

#[test]
fn each_replay_of_a_page_has_its_own_line() {
    let (html, sealed) = (GAME.replace('\n', "<br>"), report(GAME).record.unwrap().sealed());
    let unfinished = first_lines(7).replace('\n', "<br>\n");
    let page =
        format!("<p>{html}{unfinished}</p>\n<a href='?{sealed}'>mine</a>\n<p>{html}</p>\n{GAME}");
    assert_eq!(verdicts(page), [(1, Valid), (1, Unfinished), (9, Valid), (10, Valid), (11, Valid)]);
    assert_eq!(verdicts(format!("<p>{html}</p>").repeat(2000)), [(1, Valid); 2000]);
}

#[test]
fn a_string_with_half_an_emoji_still_gives_its_replay() {
    assert_eq!(cleaned(json!(format!("{GAME}wow")).to_string().replace("wow", "\\ud83d")), GAME);
}

#[test]
fn every_command_reads_them() {
    let user = user();
    user.write("a.json", json!({"messages": [{"text": format!("||{GAME}||")}]}).to_string());
    assert_eq!(user.run(&["rescore", "a.json"]).exits(0).stdout, GAME);
    for command in ["verify", "show", "league"] {
        user.run(&[command, "a.json"]).exits(0).prints("Zoë B.");
    }
}
