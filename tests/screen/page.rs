use std::process::Command;

use maud::{PreEscaped, html};

use crate::{DORDLE, user};

const HOSTILE_NAME: &str = "</script><script>window.pwned=1</script><img src=x>";

fn page(command: &str) -> String {
    let user = user();
    user.write("game.replay", DORDLE.replace("Ada", HOSTILE_NAME));
    user.run(&[command, "game.replay", "--html", "page.html"]).exits(0).warns("wrote page.html");
    user.read("page.html")
}

#[test]
fn the_page_stands_alone_and_names_stay_text() {
    let page = page("show");
    assert_eq!(page, self::page("review"));
    assert!(page.contains("&lt;/script&gt;") && page.contains("answers plant candy"));
    assert_eq!(page.matches("<script").count(), 1);
    for address in ["<img", "://", "url(", "@import"] {
        assert!(!page.contains(address), "{address}");
    }
}

#[test]
fn the_page_never_takes_the_place_of_its_replay() {
    let user = user();
    user.write("chat.txt", DORDLE);
    for name in ["game.replay", "chat.txt"] {
        user.run(&["show", name, "--html", name]).exits(2).warns("game.html");
        assert_eq!(user.read(name), DORDLE);
    }
}

/// Opens the page in a frame as narrow as a phone, where `page.js` here uses it.
#[test]
#[ignore = "needs Chromium on PATH, or named by CHROMIUM"]
fn the_page_works_in_a_browser() {
    let user = user();
    let harness = html! {
        meta charset="utf-8";
        iframe width="360" height="700" srcdoc=(page("review")) {}
        script { (PreEscaped(include_str!("page.js"))) }
    };
    let harness = user.write("harness.html", harness.into_string());

    let mut browser = Command::new(std::env::var_os("CHROMIUM").unwrap_or("chromium".into()));
    browser.args(["--headless", "--disable-gpu", "--disable-quic", "--no-first-run"]);
    browser.args([
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
    ]);
    #[cfg(unix)]
    browser.args(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
    browser.arg(format!("--user-data-dir={}", user.folder().join("profile").display()));
    let output = browser.arg("--dump-dom").arg(harness).output().expect("Chromium starts");

    let document = String::from_utf8_lossy(&output.stdout);
    let title = document.split_once("<title>").and_then(|(_, rest)| rest.split_once("</title>"));
    let (verdict, _) =
        title.unwrap_or_else(|| panic!("{}", String::from_utf8_lossy(&output.stderr)));
    assert_eq!(verdict, "passed");
}
