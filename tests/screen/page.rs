use crate::screen::{DORDLE, user};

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
