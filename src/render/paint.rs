//! Paints a board for a terminal, at any size.

use super::canvas::{Canvas, Tile};
use super::layout::{Area, Grid, Layout, MARGIN};
use super::letters::{letters, symbol};
use super::palette::{self, FRAME, FRAME_TEXT, INK, Livery, Shade};
use super::scene::{Scene, square_at};
use super::shapes::Ink;
use super::small_art;
use super::sprites::{Subject, sprite};
use crate::game::{Board, Notation, Piece, Role, Square};

/// A square, with its place and its colour on the canvas.
#[derive(Clone, Copy)]
struct Patch {
    square: Square,
    area: Area,
    shade: Shade,
}

impl Layout {
    pub fn paint(&self, scene: &Scene) -> Canvas {
        let (width, height) = self.size();
        let mut canvas = Canvas::filled(
            width,
            height,
            Tile {
                symbol: ' ',
                shades: self.look.colour.then_some((FRAME_TEXT, FRAME)),
            },
        );
        if self.grid == Grid::Ruled {
            self.rule(&mut canvas);
        }
        let (geometry, size) = (scene.board.geometry(), self.geometry.size);
        let square_at = |column, row| square_at(geometry, column, row, scene.flipped);
        for index in 0..size {
            let ((x, y), square) = (self.area(index, index).centre(), square_at(index, index));
            let (file, rank) = (
                char::from(b'A' + square.file()).to_string(),
                (square.rank() + 1).to_string(),
            );
            let labels = [
                ((x, 0), &file),
                ((x, height - 1), &file),
                ((2 - rank.len(), y), &rank),
                ((width - 2, y), &rank),
            ];
            for (place, label) in labels {
                canvas.write(place, label, FRAME_TEXT, FRAME);
            }
        }
        for (column, row) in (0..size).flat_map(|row| (0..size).map(move |column| (column, row))) {
            let (square, area) = (square_at(column, row), self.area(column, row));
            let shade = shade_of(scene, square);
            let blank = if !self.look.colour && !geometry.is_dark(square) {
                self.hatching()
            } else {
                ' '
            };
            for (x, y) in (0..area.height).flat_map(|y| (0..area.width).map(move |x| (x, y))) {
                canvas.set((area.left + x, area.top + y), blank, INK, shade);
            }
            if self.grid == Grid::Straddled {
                let above = row
                    .checked_sub(1)
                    .map_or(FRAME, |row| shade_of(scene, square_at(column, row)));
                canvas.write(
                    (area.left, area.top - 1),
                    &"▄".repeat(area.width),
                    shade,
                    above,
                );
                canvas.write(
                    (area.left, area.top + 1),
                    &"▄".repeat(area.width),
                    FRAME,
                    shade,
                );
            }
            let patch = Patch {
                square,
                area,
                shade,
            };
            self.paint_contents(&mut canvas, scene, patch);
            self.paint_marks(&mut canvas, scene, patch);
        }
        canvas
    }

    const fn hatching(&self) -> char {
        if self.look.ascii { ':' } else { '░' }
    }

    fn rule(&self, canvas: &mut Canvas) {
        let (across, down) = self.extent();
        let third = |at: usize, end: usize| usize::from(at > 0) + usize::from(at == end);
        for (x, y) in (0..=down).flat_map(|y| (0..=across).map(move |x| (x, y))) {
            let (unicode, ascii) = match (x % self.pitch.0, y % self.pitch.1) {
                (0, 0) => (
                    [['┌', '┬', '┐'], ['├', '┼', '┤'], ['└', '┴', '┘']][third(y, down)]
                        [third(x, across)],
                    '+',
                ),
                (0, _) => ('│', '|'),
                _ => ('─', '-'),
            };
            canvas.set(
                (MARGIN + x, 1 + y),
                if self.look.ascii { ascii } else { unicode },
                FRAME_TEXT,
                FRAME,
            );
        }
    }

    fn paint_contents(
        &self,
        canvas: &mut Canvas,
        scene: &Scene,
        Patch {
            square,
            area,
            shade,
        }: Patch,
    ) {
        let (x, y) = area.centre();
        let draws_blocks = self.grid == Grid::Solid && area.height > 1 && !self.look.ascii;
        // A piece part-way through a chain is shown where it has got to.
        let piece = match scene.path[..] {
            [start, .., reached] if square == reached => scene.board.piece_at(start),
            [start, _, ..] if square == start => None,
            _ => scene.board.piece_at(square),
        };
        if let Some(piece) = piece {
            let livery = palette::livery(scene.board.variant().colour(piece.side));
            if draws_blocks {
                draw(canvas, Subject::Piece(piece.role), area, livery, shade);
                if piece.role == Role::Crowned && area.height < 4 {
                    canvas.set((x, y), '♛', livery.crown, livery.body);
                }
            } else if area.height >= 3 {
                let filling = if piece.side.index() == 0 { '#' } else { ' ' };
                for (line, art) in small_art::ascii_art(piece.role).into_iter().enumerate() {
                    canvas.write(
                        (x - 2, y + line - 1),
                        &art.replace('#', &filling.to_string()),
                        livery.body,
                        shade,
                    );
                }
                canvas.set(
                    (x, y),
                    letters(scene.board.variant())(piece).into(),
                    livery.text,
                    livery.body,
                );
            } else {
                self.paint_token(canvas, scene.board, piece, (x, y), shade);
            }
        } else if scene.targets.contains(&square) {
            if draws_blocks && area.height > 2 {
                draw(
                    canvas,
                    Subject::Dot,
                    area,
                    Livery {
                        body: palette::TARGET_MARK,
                        ..palette::livery(scene.board.variant().colour(scene.board.turn()))
                    },
                    shade,
                );
            }
            if !draws_blocks || area.height == 2 {
                canvas.write((x - 1, y), " * ", INK, shade);
            }
        } else if !self.look.colour
            && scene
                .last_move
                .is_some_and(|played| played.route().contains(&square))
        {
            canvas.write((x - 1, y), " ~ ", INK, shade);
        }
    }

    /// A piece in one row: its symbol, on a counter in its side's colour.
    fn paint_token(
        &self,
        canvas: &mut Canvas,
        board: &dyn Board,
        piece: Piece,
        (x, y): (usize, usize),
        shade: Shade,
    ) {
        let livery = palette::livery(board.variant().colour(piece.side));
        if self.look.colour && !self.look.ascii {
            canvas.write((x - 1, y), "▐ ▌", livery.body, shade);
        } else {
            let rims = if self.look.colour && piece.role.is_disc() {
                "( )"
            } else {
                "   "
            };
            canvas.write((x - 1, y), rims, livery.text, livery.body);
        }
        canvas.set(
            (x, y),
            symbol(board.variant(), piece, self.look),
            livery.text,
            livery.body,
        );
    }

    /// The marks that do not depend on colour, at the sides of a square.
    fn paint_marks(
        &self,
        canvas: &mut Canvas,
        scene: &Scene,
        Patch {
            square,
            area,
            shade,
        }: Patch,
    ) {
        if let Some(number) = scene
            .board
            .geometry()
            .number(square)
            .filter(|_| scene.notation == Notation::Numeric)
            && (area.width > 4 || scene.board.piece_at(square).is_none())
            && !scene.targets.contains(&square)
        {
            canvas.write(
                (area.left, area.top + area.height - 1),
                &number.to_string(),
                INK,
                shade,
            );
        }
        let marks = if scene.cursor == Some(square) {
            ['[', ']']
        } else if scene.targets.contains(&square) && scene.board.piece_at(square).is_some() {
            ['*', '*']
        } else if scene.path.last() == Some(&square) && !self.look.colour {
            ['>', '<']
        } else if scene.path.is_empty()
            && (scene.compelled.contains(&square) || scene.board.check() == Some(square))
        {
            ['!', '!']
        } else if !self.look.colour && scene.last_move.is_some_and(|played| played.to() == square) {
            ['(', ')']
        } else {
            return;
        };
        let y = if self.grid == Grid::Solid && marks[0] != '[' {
            area.top
        } else {
            area.centre().1
        };
        canvas.set((area.left, y), marks[0], INK, shade);
        canvas.set((area.left + area.width - 1, y), marks[1], INK, shade);
    }
}

fn shade_of(scene: &Scene, square: Square) -> Shade {
    if scene.targets.contains(&square) {
        palette::TARGET
    } else if scene.path.contains(&square) {
        palette::SELECTED
    } else if scene.board.check() == Some(square) {
        palette::CHECK
    } else if scene.compelled.contains(&square) {
        palette::COMPELLED
    } else if scene
        .last_move
        .is_some_and(|played| played.route().contains(&square))
    {
        palette::LAST_MOVE
    } else if scene.board.geometry().is_dark(square) {
        palette::DARK_SQUARE
    } else if scene.board.geometry().is_in_play(square) {
        palette::LIGHT_SQUARE
    } else {
        palette::IDLE_SQUARE
    }
}

fn draw(canvas: &mut Canvas, subject: Subject, area: Area, livery: Livery, square: Shade) {
    let shade = |ink| match ink {
        Ink::Square => square,
        Ink::Body => livery.body,
        Ink::Trim => livery.trim,
        Ink::Crown => livery.crown,
    };
    for (index, block) in sprite(subject, area.width, area.height).iter().enumerate() {
        canvas.set(
            (
                area.left + index % area.width,
                area.top + index / area.width,
            ),
            block.symbol,
            shade(block.front),
            shade(block.back),
        );
    }
}
