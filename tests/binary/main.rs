//! Tests of the real binary, through pipes and a pseudo-terminal. They make one program, since
//! each more would be linked apart.

#![cfg(unix)]

mod archives;
mod chess;
mod clocks;
mod coach;
mod computer;
mod dialects;
mod endgames;
mod engines;
mod full_screen;
mod hub;
mod interrupts;
mod links;
mod network;
mod prompt;
mod records;
mod resuming;
mod rules;
mod saving;
mod scripts;
mod strangers;
mod support;
mod take_backs;
mod writing;
