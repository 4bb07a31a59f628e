//! `export`: diagrams and pages.

use crate::support::Home;

#[test]
fn a_diagram_has_each_piece_on_its_square_and_numbers_if_wanted() {
    let home = Home::new();
    home.assert_transcript("--fen W:WK32:B4,1", "> export a.svg\n[OK]\n> export a.svg\n*** a.svg already exists\n> export! b.SVG numbers\n[OK]\n");
    let diagram = home.read("a.svg");
    let pieces: Vec<_> = diagram
        .split("<use href=\"#p")
        .skip(1)
        .map(|piece| piece.split_once('>').unwrap().0)
        .collect();
    assert_eq!(
        pieces,
        [
            "07\" x=\"0\" y=\"280\"",
            "07\" x=\"240\" y=\"280\"",
            "16\" x=\"40\" y=\"0\""
        ]
    );
    assert!(
        diagram.contains(">Black to move<")
            && !diagram.contains(">32<")
            && home.read("b.SVG").contains(">32<")
    );
    home.run("export lesson.pdn --output c.svg --move 1", "")
        .assert_prints("");
    assert!(
        home.read("c.svg")
            .contains(&home.last_answer("", "c3 d4\nfen"))
    );
}

#[test]
fn a_page_has_the_notes_a_diagram_at_each_and_a_board_for_every_move() {
    let home = Home::new();
    home.run("export lesson.pdn --output a.html --notation numeric", "")
        .assert_prints("");
    let page = home.read("a.html");
    let (article, aside) = page.split_once("<aside>").unwrap();
    for text in [
        "<h1>Ann v Bo</h1>",
        "Old Fourteenth",
        "The oldest road.",
        "<figcaption>After 2... 22-17!</figcaption>",
        "2... 26-23",
        "The Nailor.",
        "1/2-1/2",
    ] {
        assert!(article.contains(text), "{text}");
    }
    assert_eq!(
        (
            article.matches("<figure>").count(),
            aside.matches("type=\"radio\"").count()
        ),
        (1, 9)
    );
    assert!(
        !["<script", "http:", "https:", "src="]
            .iter()
            .any(|outside| page.contains(outside))
    );
}

#[test]
fn names_and_comments_stay_text() {
    let home = Home::new();
    home.write(
        "evil.pdn",
        "[Black \"<b>&\x1b\"] [Event \"</title><b>\"] 11-15 {</p><b onload=\"x\">} (9-13 {<b>}) *",
    );
    for name in ["a.html", "a.svg"] {
        home.run(&format!("export evil.pdn --output {name}"), "")
            .assert_prints("");
        let text = home.read(name);
        assert!(
            text.contains("&lt;b&gt;&amp;")
                && !text.contains("<b>")
                && !text.contains("<b ")
                && !text.contains('\x1b'),
            "{name}"
        );
    }
}

#[test]
fn an_unknown_extension_lists_the_known_ones() {
    let home = Home::new();
    home.run("export lesson.pdn --output a.png", "")
        .assert_fails(2, ".svg and .html");
    home.run("export club.pdn --output a.svg", "")
        .assert_fails(1, "--number");
    assert_eq!(
        home.last_answer("", "export a"),
        "*** Cannot export 'a': the known extensions are .svg and .html"
    );
}
