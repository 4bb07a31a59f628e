//! Checkers at a terminal prompt.

mod checkers;
mod cpu;
mod game;
mod position;
mod text;

fn main() {}
