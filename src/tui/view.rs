//! Lays out the screen, and draws the board and the rows under it.

use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget, Wrap};
use unicode_width::UnicodeWidthStr;

use super::app::{Action, App, Hotspots};
use super::input::{REMATCH_KEY, SHORTCUTS};
use super::theme::{Theme, shades};
use super::{dialog_view, panel};
use crate::render::{Layout, Scene};
use crate::text::Escaped;

const SMALLEST: (u16, u16) = (40, 16);
const NARROWEST_PANEL: u16 = 26;
const WIDEST_PANEL: u16 = 40;
/// All the buttons fit in one row of this width.
const BUTTONS_WIDTH: u16 = 76;
const MESSAGE_ROWS: u16 = 2;

pub fn draw(frame: &mut Frame, app: &mut App) {
    let (screen, theme) = (frame.area(), Theme(app.look));
    let buffer = frame.buffer_mut();
    buffer.set_style(screen, theme.text());
    app.hotspots = Hotspots::default();

    let button_rows = if screen.width < BUTTONS_WIDTH { 2 } else { 1 };
    let footer_rows = MESSAGE_ROWS + 1 + button_rows;
    let fitting = |panel: u16| {
        let room = (
            screen.width.checked_sub(panel)?.into(),
            screen.height.checked_sub(footer_rows)?.into(),
        );
        Layout::fitting(app.session.board(), app.look, room, usize::MAX)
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
    draw_message(buffer, below(0, MESSAGE_ROWS), app, has_panel);
    draw_buttons(buffer, below(MESSAGE_ROWS + 1, button_rows), app);
    let mut caret = draw_typing(buffer, below(MESSAGE_ROWS, 1), app);
    if app.dialog.is_some() {
        caret = dialog_view::draw(buffer, screen, app);
    }
    if let Some(caret) = caret {
        frame.set_cursor_position(caret);
    }
}

fn draw_board(buffer: &mut Buffer, area: Rect, layout: Layout, app: &mut App) {
    let session = &app.session;
    let mut scene = Scene::of(session.game(), session.is_flipped(), session.notation());
    (scene.path, scene.targets, scene.cursor) = (
        app.selection.0.clone(),
        app.selection.targets(session.board()),
        app.cursor,
    );
    for (position, cell) in area
        .positions()
        .zip(layout.paint(&scene).rows.into_iter().flatten())
    {
        if let Some(target) = buffer.cell_mut(position) {
            target.set_char(cell.symbol).set_style(
                cell.shades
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
    if !has_panel || app.session.outcome().is_some() {
        spans.push(Span::styled(
            format!("{}. ", app.session.status()),
            theme.accent(),
        ));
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
        app.thinker
            .as_ref()
            .map(|thinker| Span::styled(thinker.describe(), theme.faint())),
    );
    Paragraph::new(Line::from(spans))
        .wrap(Wrap { trim: true })
        .render(area, buffer);
}

/// Draws the typed line, with the button of the moment at its right, and returns the caret's place.
fn draw_typing(buffer: &mut Buffer, mut area: Rect, app: &mut App) -> Option<(u16, u16)> {
    let theme = Theme(app.look);
    let offer = if app.session.outcome().is_some() {
        Some((
            format!("^{} Rematch", REMATCH_KEY.to_ascii_uppercase()),
            Action::Rematch,
        ))
    } else {
        (!app.selection.finished(app.session.board()).is_empty())
            .then(|| ("Stop here".to_owned(), Action::StopChain))
    };
    if let Some((label, action)) = offer {
        let [left, right] = theme.rims();
        let line = Line::styled(format!("{left}{label}{right}"), theme.highlight());
        let place = Rect {
            width: line.width() as u16,
            ..area
        };
        line.render(place, buffer);
        app.hotspots.buttons.push((place, action));
        area = Rect {
            x: place.right() + 1,
            width: area.width.saturating_sub(place.width + 1),
            ..area
        };
    }
    let typed = tail(&app.typed, area.width.saturating_sub(3));
    let example = app.session.board().guide(app.session.notation()).example;
    let tip = match typed {
        "" if app.session.outcome().is_some() => {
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
    (!typed.is_empty()).then(|| (area.x + 2 + typed.width() as u16, area.y))
}

/// The end of a text that fits a width.
pub fn tail(text: &str, width: u16) -> &str {
    let starts = text
        .char_indices()
        .rev()
        .map(|(start, _)| start)
        .take(2 * usize::from(width));
    starts
        .take_while(|&start| text[start..].width() <= width.into())
        .last()
        .map_or("", |start| &text[start..])
}

fn draw_buttons(buffer: &mut Buffer, area: Rect, app: &mut App) {
    let theme = Theme(app.look);
    let [left, right] = theme.rims();
    let mut flow = Flow::new(area);
    for (key, label, action) in SHORTCUTS {
        let key = Span::styled(format!("^{}", key.to_ascii_uppercase()), theme.key());
        let line = Line::from(vec![left.into(), key, format!(" {label}{right}").into()])
            .style(theme.button());
        app.hotspots
            .buttons
            .push((flow.place(buffer, line), action));
    }
}

/// Places things from left to right with a gap, and goes on to the next row when one is full.
pub struct Flow {
    area: Rect,
    next: (u16, u16),
}

impl Flow {
    pub const fn new(area: Rect) -> Self {
        Self {
            area,
            next: (area.x, area.y),
        }
    }

    pub fn place(&mut self, buffer: &mut Buffer, line: Line) -> Rect {
        let width = line.width() as u16;
        if self.next.0 + width > self.area.right() && self.next.0 > self.area.x {
            self.next = (self.area.x, self.next.1 + 1);
        }
        let place = Rect::new(self.next.0, self.next.1, width, 1).intersection(self.area);
        line.render(place, buffer);
        self.next.0 += width + 1;
        place
    }

    /// The first row under all that has been placed.
    pub const fn bottom(&self) -> u16 {
        self.next.1 + 1
    }
}
