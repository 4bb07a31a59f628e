//! What stands beside the board: the players, their captures, the moves and the turn.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget, Wrap};

use super::app::App;
use super::clocks;
use super::theme::Theme;
use crate::app::{Driver, Presence};
use crate::game::Side;
use crate::render::{self, friend, moves, status};
use crate::text::Escaped;

pub fn draw(buffer: &mut Buffer, area: Rect, app: &mut App) {
    let theme = Theme(app.look);
    let rows = [
        Constraint::Length(2),
        Constraint::Fill(1),
        Constraint::Length(if app.chat.is_empty() {
            0
        } else {
            area.height / 3
        }),
        Constraint::Length(if area.height < 14 { 2 } else { 3 }),
        Constraint::Length(2),
    ];
    let [far, moves, chat, status, near] = Layout::vertical(rows).areas(area);
    let nearest = if app.flipped {
        Side::Second
    } else {
        Side::First
    };
    draw_player(buffer, far, &app.driver, !nearest, theme);
    draw_player(buffer, near, &app.driver, nearest, theme);
    draw_moves(buffer, moves, app);
    app.chat.draw(buffer, chat, theme);

    let style = if app.driver.table().outcome().is_some() {
        theme.highlight()
    } else {
        theme.accent()
    };
    let lines = [
        Line::styled(status::turn_line(app.driver.table()), style),
        Line::styled(
            Escaped(
                friend::score(app.driver.table())
                    .or_else(|| status::recorded_result(app.driver.table().game()))
                    .unwrap_or_default(),
            )
            .to_string(),
            theme.faint(),
        ),
    ];
    Paragraph::new(lines.to_vec())
        .wrap(Wrap { trim: true })
        .render(status, buffer);
}

fn draw_player(buffer: &mut Buffer, area: Rect, driver: &Driver, side: Side, theme: Theme) {
    let (table, look) = (driver.table(), theme.0);
    let (game, variant) = (table.game(), table.game().variant());
    let computer = || {
        table.seats().has_player(side).then(|| {
            let (name, level) = (driver.engine_name(), driver.settings().skill.level);
            // A clock covers the end of a long line, and the level must not lose a digit.
            if table.clock().is_some() {
                format!("L{level} {name}")
            } else {
                format!("{name}, level {level}")
            }
        })
    };
    let marker = if table.board().turn() != side || table.outcome().is_some() {
        "  "
    } else if look.ascii {
        "> "
    } else {
        "▸ "
    };
    let title = vec![
        Span::styled(marker, theme.accent()),
        Span::styled(
            format!(" {} ", variant.colour(side)),
            theme.badge(variant.colour(side)),
        ),
        Span::raw(format!(
            " {}",
            game.name(side)
                .map(|name| Escaped(name).to_string())
                .or_else(computer)
                .unwrap_or_default()
        )),
    ];
    let taken = render::losses(game, !side);
    let mut captures = vec![Span::styled(
        format!("  Captured {} ", taken.len()),
        theme.faint(),
    )];
    if table.seats().friend() == Some(side) && driver.presence() != Some(Presence::Present) {
        captures.insert(0, Span::styled("  away", theme.problem()));
    }
    if !taken.is_empty() {
        let has_room = 2 * taken.len() + 15 <= area.width.into();
        let symbols: Vec<_> = taken
            .iter()
            .map(|&piece| render::symbol(variant, piece, look).to_string())
            .collect();
        captures.push(Span::styled(
            format!(" {} ", symbols.join(if has_room { " " } else { "" })),
            theme.tray(variant.colour(!side)),
        ));
    }
    Paragraph::new(vec![Line::from(title), Line::from(captures)]).render(area, buffer);
    if let Some(face) = clocks::face(table, side, theme) {
        Line::from(face).right_aligned().render(area, buffer);
    }
}

fn draw_moves(buffer: &mut Buffer, area: Rect, app: &mut App) {
    let (theme, game, board) = (
        Theme(app.look),
        app.driver.table().game(),
        app.driver.table().board(),
    );
    let block = theme.frame(&format!(
        "Moves: {} {}",
        game.variant().rules.name(),
        game.variant().kind.name()
    ));
    let inner = block.inner(area);
    block.render(area, buffer);

    let height = usize::from(inner.height);
    app.scroll = app.scroll.min(
        (game.ply() + game.trail().board_at(0).turn().index())
            .div_ceil(2)
            .saturating_sub(height),
    );
    let column = usize::from(inner.width.saturating_sub(6) / 2).min(13);
    let first_ply = game.ply().saturating_sub(2 * (height + app.scroll + 1));
    let rows = moves::rows(game, first_ply, app.driver.notation(), column);
    let end = rows.len().saturating_sub(app.scroll);
    let lines = rows
        .iter()
        .enumerate()
        .take(end)
        .skip(end.saturating_sub(height))
        .map(|(index, (number, plies))| {
            let cell = |side: Side| {
                let text = plies[side.index()].as_deref().unwrap_or_default();
                let is_last = index + 1 == rows.len() && side != board.turn();
                Span::styled(
                    format!("{text:<column$}"),
                    if is_last {
                        theme.accent()
                    } else {
                        Style::new()
                    },
                )
            };
            Line::from(vec![
                Span::styled(format!("{number:>4}. "), theme.faint()),
                cell(Side::First),
                cell(Side::Second),
            ])
        });
    Paragraph::new(lines.collect::<Vec<_>>()).render(inner, buffer);
}
