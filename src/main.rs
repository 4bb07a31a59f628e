//! Checkers at a terminal prompt.

mod checkers;
mod chess;
mod cpu;
mod engine;
mod game;
mod position;
mod record;
mod text;

fn main() {}
