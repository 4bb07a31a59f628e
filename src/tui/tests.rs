//! Random clicks, keys and resizes.

use proptest::prelude::*;
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};

use super::app::App;
use super::view;
use crate::app::{DataFolder, Driver, Settings};
use crate::engine::Resources;
use crate::game::{Kind, Rules, Variant};
use crate::render::Look;
use crate::testing::seeded;

fn click(kind: MouseEventKind, column: u16, row: u16) -> Event {
    Event::Mouse(MouseEvent {
        kind,
        column,
        row,
        modifiers: KeyModifiers::NONE,
    })
}

/// Ctrl-S is left out, since Enter would then write a file.
fn any_event() -> impl Strategy<Value = Event> {
    use KeyCode::{BackTab, Backspace, Down, Enter, Esc, Left, PageDown, PageUp, Right, Tab, Up};
    use MouseEventKind::{ScrollDown, ScrollUp};
    let kinds = vec![
        MouseEventKind::Down(MouseButton::Right),
        MouseEventKind::Up(MouseButton::Left),
        ScrollUp,
        ScrollDown,
    ];
    prop_oneof![
        8 => (0..90_u16, 0..20_u16).prop_map(|(x, y)| click(MouseEventKind::Down(MouseButton::Left), x, y)),
        2 => (prop::sample::select(kinds), 0..600_u16, 0..200_u16).prop_map(|(kind, x, y)| click(kind, x, y)),
        8 => prop::sample::select(vec![Up, Down, Left, Right, Enter, Enter, Enter, Esc, Tab, BackTab, Backspace, PageUp, PageDown]).prop_map(|code| Event::Key(code.into())),
        2 => prop::sample::select("a3 世é\u{301}".chars().collect::<Vec<_>>()).prop_map(|letter| Event::Key(KeyCode::Char(letter).into())),
        1 => prop::sample::select(vec!['u', 'r', 'f', 'n', 'e']).prop_map(|letter| Event::Key(KeyEvent::new(KeyCode::Char(letter), KeyModifiers::CONTROL))),
        2 => (1..120_u16, 1..50_u16).prop_map(|(width, height)| Event::Resize(width, height)),
    ]
}

fn app(is_chess: bool, look: Look) -> App {
    let kind = if is_chess {
        Kind::Chess
    } else {
        Kind::Checkers
    };
    App::new(
        Driver::new(Settings::unsaved(
            Variant {
                kind,
                rules: Rules::Casual,
            },
            Resources {
                threads: 1,
                endgames: None,
            },
            DataFolder(None),
        )),
        look,
        &[],
    )
}

fn draw(app: &mut App, (width, height): (u16, u16)) -> String {
    let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
    terminal.draw(|frame| view::draw(frame, app)).unwrap();
    terminal
        .backend()
        .buffer()
        .content
        .iter()
        .map(ratatui::buffer::Cell::symbol)
        .collect()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn no_events_break_the_screen([is_chess, colour, ascii]: [bool; 3], events in prop::collection::vec(any_event(), 0..150)) {
        let (mut app, mut size) = (app(is_chess, Look { colour, ascii }), (80, 24));
        for event in events {
            if let Event::Resize(width, height) = event {
                size = (width, height);
            }
            if app.dialog.as_ref().is_some_and(|dialog| dialog.is_for_saving) {
                app.dialog = None;
            }
            app.handle(&event);
            app.catch_up();
            let screen = draw(&mut app, size);
            prop_assert_eq!(app.hotspots.board.is_some(), size.0 >= 40 && size.1 >= 16);
            prop_assert!(!ascii || screen.chars().all(|symbol| symbol.is_ascii() || "世é\u{301}".contains(symbol)), "{screen}");
            let path = &app.selection.0;
            prop_assert!(path.is_empty() || app.driver.table().board().legal_moves().iter().any(|legal| legal.route().starts_with(path)));
        }
    }
}

#[test]
fn the_extreme_sizes_are_drawn_and_the_board_grows() {
    for (is_chess, colour) in [(false, true), (true, true), (true, false)] {
        let mut app = app(
            is_chess,
            Look {
                colour,
                ascii: false,
            },
        );
        let mut board_height = |size| {
            draw(&mut app, size);
            app.hotspots.board.map_or(0, |(area, _)| area.height)
        };
        let heights = [
            (1, 1),
            (500, 1),
            (1, 150),
            (40, 16),
            (80, 24),
            (160, 50),
            (500, 150),
        ]
        .map(&mut board_height);
        assert!(
            heights[..3] == [0; 3] && heights[2..].is_sorted_by(|smaller, larger| smaller < larger),
            "{heights:?}"
        );
    }
}
