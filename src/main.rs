//! Checkers at a terminal prompt.

mod checkers;
mod chess;
mod cpu;
mod game;
mod position;
mod text;

fn main() {}
