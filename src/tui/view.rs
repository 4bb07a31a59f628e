//! Lays out the screen, and draws the board and the rows under it.

use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget, Wrap};

use super::action::{ANSWERS, Action, REMATCH_KEY, shortcuts};
use super::app::{App, Hotspots};
use super::flow::Flow;
use super::theme::{Theme, shades};
use super::{dialog_view, friend, line, panel};
use crate::app::Job;
use crate::play::Task;
use crate::render::{Layout, Scene, answers, help, status};
use crate::text::Escaped;

const SMALLEST: (u16, u16) = (40, 16);
const NARROWEST_PANEL: u16 = 26;
const WIDEST_PANEL: u16 = 40;
/// All the buttons fit in one row of this width.
const BUTTONS_WIDTH: u16 = 76;

pub fn draw(frame: &mut Frame, app: &mut App) {
    let (screen, theme) = (frame.area(), Theme(app.look));
    let buffer = frame.buffer_mut();
    buffer.set_style(screen, theme.text());
    app.hotspots = Hotspots::default();

    // In a narrow window the message shares its rows with what the panel would show.
    let (message_rows, button_rows) = if screen.width < BUTTONS_WIDTH {
        (3, 2)
    } else {
        (2, 1)
    };
    let footer_rows = message_rows + 1 + button_rows;
    let fitting = |panel: u16| {
        let room = (
            screen.width.checked_sub(panel)?.into(),
            screen.height.checked_sub(footer_rows)?.into(),
        );
        Layout::fitting(app.driver.table().board(), app.look, room, usize::MAX)
            .filter(|_| screen.width >= SMALLEST.0 && screen.height >= SMALLEST.1)
    };
    let Some(layout) = fitting(NARROWEST_PANEL + 1).or_else(|| fitting(0)) else {
        let notice = format!(
            "Window too small: it needs {} by {}.",
            SMALLEST.0, SMALLEST.1
        );
        return Paragraph::new(notice)
            .wrap(Wrap { trim: true })
            .render(screen, buffer);
    };

    let (board_width, board_height) = (layout.size().0 as u16, layout.size().1 as u16);
    let width = (board_width + 1 + WIDEST_PANEL)
        .max(BUTTONS_WIDTH)
        .min(screen.width);
    let whole = screen.centered(
        Constraint::Length(width),
        Constraint::Length(board_height + footer_rows),
    );
    let board = Rect {
        width: board_width,
        height: board_height,
        ..whole
    };
    let beside = Rect {
        x: board.right() + 1,
        width: width.saturating_sub(board_width + 1),
        ..board
    };
    let has_panel = beside.width >= NARROWEST_PANEL;
    draw_board(buffer, board, layout, app);
    if has_panel {
        panel::draw(buffer, beside, app);
    }

    let below = |top: u16, height: u16| Rect {
        y: board.bottom() + top,
        height,
        ..whole
    };
    draw_message(buffer, below(0, message_rows), app, has_panel);
    draw_buttons(buffer, below(message_rows + 1, button_rows), app);
    let mut caret = draw_typing(buffer, below(message_rows, 1), app);
    if app.dialog.is_some() {
        caret = dialog_view::draw(buffer, screen, app);
    }
    if let Some(caret) = caret {
        frame.set_cursor_position(caret);
    }
}

fn draw_board(buffer: &mut Buffer, area: Rect, layout: Layout, app: &mut App) {
    let table = app.driver.table();
    let mut scene = Scene::of(table.game(), app.flipped, app.driver.notation());
    (scene.path, scene.targets, scene.cursor) = (
        app.selection.0.clone(),
        app.selection.targets(table.board()),
        app.cursor,
    );
    for (position, tile) in area
        .positions()
        .zip(layout.paint(&scene).rows.into_iter().flatten())
    {
        if let Some(target) = buffer.cell_mut(position) {
            target.set_char(tile.symbol).set_style(
                tile.shades
                    .map(|(front, back)| shades(front, back))
                    .unwrap_or_default(),
            );
        }
    }
    app.hotspots.board = Some((area, layout));
}

fn draw_message(buffer: &mut Buffer, area: Rect, app: &App, has_panel: bool) {
    let theme = Theme(app.look);
    let mut spans = Vec::new();
    let standing = friend::standing(&app.driver);
    if app.driver.invitation().is_none() && (!has_panel || app.driver.table().outcome().is_some()) {
        spans.push(Span::styled(
            format!("{}. ", status::timed_turn_line(app.driver.table())),
            theme.accent(),
        ));
    }
    let table = app.driver.table();
    if !has_panel && table.outcome().is_none() && super::clocks::is_low(table, table.board().turn())
    {
        spans.push(Span::styled("Time is low. ", theme.problem()));
    }
    if !app.message.text.is_empty() {
        spans.push(Span::styled(
            format!("{} ", Escaped(&app.message.text)),
            if app.message.is_problem {
                theme.problem()
            } else {
                theme.text()
            },
        ));
    }
    spans.extend(
        standing.map(|standing| Span::styled(format!("{} ", Escaped(standing)), theme.accent())),
    );
    spans.extend(
        app.driver
            .job()
            .map(|job| Span::styled(describe(job), theme.faint())),
    );
    Paragraph::new(Line::from(spans))
        .wrap(Wrap { trim: true })
        .render(area, buffer);
}

fn describe(job: &Job) -> String {
    let label = answers::label(job.task);
    match job.task {
        Task::Review { plies } => format!(
            "{label} [{:<20}] Ctrl-C stops it.",
            "=".repeat(20 * job.steps_done / plies.max(1))
        ),
        _ => format!("{label}..."),
    }
}

fn buttons_of_the_moment(app: &App) -> Vec<(String, Action)> {
    let (table, keyed) = (app.driver.table(), |key: char, label| {
        format!("^{} {label}", key.to_ascii_uppercase())
    });
    if table.offer_to_answer().is_some() {
        ANSWERS
            .map(|(key, label, answer)| (keyed(key, label), Action::Command(answer)))
            .into()
    } else if table.outcome().is_some() {
        vec![(keyed(REMATCH_KEY, "Rematch"), Action::Rematch)]
    } else if !app.selection.finished(table.board()).is_empty() {
        vec![("Stop here".to_owned(), Action::StopChain)]
    } else {
        Vec::new()
    }
}

/// Draws the typed line, after any buttons of the moment, and returns the caret's place.
fn draw_typing(buffer: &mut Buffer, mut area: Rect, app: &mut App) -> Option<(u16, u16)> {
    let theme = Theme(app.look);
    for (label, action) in buttons_of_the_moment(app) {
        let [left, right] = theme.rims();
        let line = Line::styled(format!("{left}{label}{right}"), theme.highlight());
        let place = Rect {
            width: line.width() as u16,
            ..area
        }
        .intersection(area);
        line.render(place, buffer);
        app.hotspots.buttons.push((place, action));
        area = Rect {
            x: place.right() + 1,
            width: area.width.saturating_sub(place.width + 1),
            ..area
        };
    }
    let (typed, caret) = line::visible(&app.typed, area.width.saturating_sub(3));
    let example = help::example(
        app.driver.table().game().variant().kind,
        app.driver.notation(),
    );
    let tip = match typed {
        "" if app.driver.table().outcome().is_some() => {
            "or type a command, such as undo or help".to_owned()
        }
        "" => format!("or use the arrows and Enter, or type {example} or help"),
        "q" => "  (Enter quits)".to_owned(),
        _ => String::new(),
    };
    Line::from(vec![
        Span::styled("> ", theme.accent()),
        Span::raw(typed),
        Span::styled(tip, theme.faint()),
    ])
    .render(area, buffer);
    (!typed.is_empty()).then(|| (area.x + 2 + caret, area.y))
}

fn draw_buttons(buffer: &mut Buffer, area: Rect, app: &mut App) {
    let theme = Theme(app.look);
    let [left, right] = theme.rims();
    let mut flow = Flow::new(area);
    for (key, label, action) in shortcuts() {
        let key = Span::styled(format!("^{}", key.to_ascii_uppercase()), theme.key());
        let line = Line::from(vec![left.into(), key, format!(" {label}{right}").into()])
            .style(theme.button());
        app.hotspots
            .buttons
            .push((flow.place(buffer, line), action));
    }
}
