//! Checkers at a terminal prompt.

mod checkers;
mod chess;
mod console;
mod cpu;
mod engine;
mod folders;
mod game;
mod play;
mod position;
mod record;
mod render;
mod text;

fn main() {}
