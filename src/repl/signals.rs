//! What the system's signals do at the prompt.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::{io, process};

use crate::app::Waker;
use crate::console;
use crate::engine::endgames::finish_writing;
use crate::signals::{self, INTERRUPTED, Signal, SignalWatch};

/// Whether Ctrl-C would stop a job, and not the program.
pub static IS_STOPPABLE: AtomicBool = AtomicBool::new(false);

/// To be called before the editor has changed the terminal's modes.
pub fn watch(waker: Waker) -> io::Result<SignalWatch> {
    #[cfg(unix)]
    let modes = rustix::termios::tcgetattr(io::stdin())?;
    // An abort does not drop the editor, which would undo its modes.
    #[cfg(unix)]
    if cfg!(panic = "abort") {
        let modes = modes.clone();
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore(&modes);
            report(panic);
        }));
    }
    signals::watch(move |signal| match signal {
        // While it edits, the editor takes Ctrl-C as a key. A second one that finds the first
        // still unanswered ends the program, so that nothing can hold the terminal for ever.
        Signal::Interrupt => {
            console::note("");
            if !IS_STOPPABLE.swap(false, Relaxed) {
                finish_writing();
                process::exit(INTERRUPTED);
            }
            waker.interrupt();
        }
        #[cfg(unix)]
        Signal::End(number) => {
            restore(&modes);
            finish_writing();
            signal_hook::low_level::emulate_default_handler(number).ok();
        }
    })
}

/// A blocked editor cannot be made to return, so its modes are undone from here.
#[cfg(unix)]
fn restore(modes: &rustix::termios::Termios) {
    use std::io::Write;

    use rustix::termios::{OptionalActions, tcgetattr, tcsetattr};

    let is_editing = tcgetattr(io::stdin()).is_ok_and(|now| now.local_modes != modes.local_modes);
    tcsetattr(io::stdin(), OptionalActions::Now, modes).ok();
    if is_editing && let Ok(mut terminal) = std::fs::File::options().write(true).open("/dev/tty") {
        // The end of bracketed paste.
        terminal.write_all(b"\x1b[?2004l\n").ok();
    }
}
