//! Tests of the real binary, through pipes and a pseudo-terminal. They make one program, since
//! each more would be linked apart.

#![cfg(unix)]

mod chess;
mod coach;
mod computer;
mod endgames;
mod full_screen;
mod hub;
mod prompt;
mod records;
mod rules;
mod saving;
mod scripts;
mod support;
