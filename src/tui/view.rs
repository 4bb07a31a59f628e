//! Lays out the screen, and draws the board.

use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::widgets::{Paragraph, Widget, Wrap};

use super::footer::{self, draw_buttons, draw_typing};
use super::theme::shades;
use super::ui::{Hotspots, Ui};
use super::{cursor, dialog_view, panel};
use crate::app::Snapshot;
use crate::render::{Effects, Layout, Lifted, Scene, Spot};
use crate::time;

const SMALLEST: (u16, u16) = (40, 16);
const NARROWEST_PANEL: u16 = 26;
const WIDEST_PANEL: u16 = 48;
/// All the buttons fit in one row of this width.
const BUTTONS_WIDTH: u16 = 78;

pub fn draw(frame: &mut Frame, ui: &mut Ui, snapshot: &Snapshot) {
    let screen = frame.area();
    let buffer = frame.buffer_mut();
    ui.motion.take_if(|motion| motion.is_over(time::now()));
    ui.replay.take_if(|replay| replay.is_over(time::now()));
    ui.hotspots = Hotspots {
        width: screen.width,
        ..Hotspots::default()
    };

    // In a narrow window the message shares its rows with what the panel would show.
    let (message_rows, button_rows) = if screen.width < BUTTONS_WIDTH {
        (3, 2)
    } else {
        (2, 1)
    };
    let fitting = |panel: u16, message_rows: u16| {
        let room = (
            screen.width.checked_sub(panel)?.into(),
            screen
                .height
                .checked_sub(message_rows + 1 + button_rows)?
                .into(),
        );
        Layout::fitting(snapshot.table.board(), ui.look, room, usize::MAX)
            .filter(|_| screen.width >= SMALLEST.0 && screen.height >= SMALLEST.1)
            .map(|layout| (layout, message_rows))
    };
    // To show a large board, the message gives up a row, and a long one goes beside the board.
    let usual = fitting(NARROWEST_PANEL + 1, message_rows).or_else(|| fitting(0, message_rows));
    let tight = fitting(NARROWEST_PANEL + 1, 1).filter(|(layout, _)| {
        layout.is_compact() && usual.is_none_or(|(usual, _)| usual.size().1 < layout.size().1)
    });
    let Some((layout, message_rows)) = tight.or(usual) else {
        let more_ranks = snapshot.table.board().geometry().size - 8;
        let notice = format!(
            "Window too small: it needs {} by {}.",
            SMALLEST.0,
            SMALLEST.1 + u16::from(more_ranks)
        );
        return Paragraph::new(notice)
            .wrap(Wrap { trim: true })
            .render(screen, buffer);
    };

    let footer_rows = message_rows + 1 + button_rows;
    let board_width = layout.size().0 as u16;
    let board_height = layout.size().1 as u16;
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
    let mut beside = Rect {
        x: board.right() + 1,
        width: width.saturating_sub(board_width + 1),
        ..board
    };
    let has_panel = beside.width >= NARROWEST_PANEL;
    ui.hotspots.has_panel = has_panel;
    ui.hotspots.node = Some(snapshot.shown.game().cursor());
    draw_board(buffer, board, layout, ui, snapshot);
    let below = |top: u16, height: u16| Rect {
        y: board.bottom() + top,
        height,
        ..whole
    };
    let message = footer::message(ui, snapshot, has_panel);
    let mut place = below(0, message_rows);
    if message_rows == 1 && message.width() > place.width.into() {
        let rows = textwrap::wrap(&message.to_string(), usize::from(beside.width))
            .len()
            .min(usize::from(beside.height / 3));
        beside.height -= rows as u16;
        place = Rect {
            y: beside.bottom(),
            height: rows as u16,
            ..beside
        };
    }
    Paragraph::new(message)
        .wrap(Wrap { trim: true })
        .render(place, buffer);
    if has_panel {
        panel::draw(buffer, beside, ui, snapshot);
    }
    draw_buttons(buffer, below(message_rows + 1, button_rows), ui, snapshot);
    let mut caret = draw_typing(buffer, below(message_rows, 1), ui, snapshot);
    if ui.dialog.is_some() {
        caret = dialog_view::draw(buffer, screen, ui);
    }
    if let Some(caret) = caret {
        frame.set_cursor_position(caret);
    }
}

fn scene<'a>(ui: &'a Ui, snapshot: &Snapshot<'a>) -> Scene<'a> {
    let game = snapshot.shown.game();
    let notation = snapshot.notation;
    let path = &ui.selection.0;
    if let Some(setup) = snapshot.setup {
        return Scene {
            cursor: ui.cursor,
            ..Scene::bare(setup, ui.flipped, notation)
        };
    } else if let Some(scene) = ui
        .replay
        .as_ref()
        .and_then(|replay| replay.scene(ui.flipped, notation, time::now()))
    {
        return scene;
    } else if let Some(scene) = ui
        .motion
        .and_then(|motion| motion.scene(game, ui.flipped, notation, time::now()))
    {
        return scene;
    }
    let lift = |(x, y)| {
        Some(Lifted {
            piece: game.board().piece_at(*path.first()?)?,
            from: *path.last()?,
            over: Spot::Cell(x, y),
        })
    };
    Scene {
        path: path.clone(),
        targets: ui.selection.targets(game.board()),
        cursor: ui
            .cursor
            .filter(|square| cursor::choices(ui, snapshot).contains(square)),
        taken: Effects::of_last(game)
            .map(|effects| effects.taken)
            .unwrap_or_default(),
        lifted: ui.dragged_to.and_then(lift),
        ..Scene::of(game, ui.flipped, notation)
    }
}

fn draw_board(buffer: &mut Buffer, area: Rect, layout: Layout, ui: &mut Ui, snapshot: &Snapshot) {
    let scene = scene(ui, snapshot);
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
    ui.hotspots.board = Some((area, layout));
}
