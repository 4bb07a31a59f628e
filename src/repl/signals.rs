//! What the system's signals do at the prompt.

use std::process;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::app::Bell;
use crate::console;

/// The status of a program that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

/// To be called before the editor has changed the terminal's modes.
pub fn listen(is_stoppable: Arc<AtomicBool>, bell: Bell) -> anyhow::Result<()> {
    // While it edits, the editor takes Ctrl-C as a key. A second one that finds the first still
    // unanswered ends the program, so that nothing can hold the terminal for ever.
    ctrlc::set_handler(move || {
        console::note("");
        if !is_stoppable.swap(false, Relaxed) {
            process::exit(INTERRUPTED);
        }
        bell.interrupt();
    })?;
    #[cfg(unix)]
    restore_terminal_at_termination()?;
    Ok(())
}

/// A blocked editor cannot be made to return, so its modes are undone from here.
#[cfg(unix)]
fn restore_terminal_at_termination() -> std::io::Result<()> {
    use std::io::{self, Write};

    use rustix::termios::{OptionalActions, tcgetattr, tcsetattr};
    use signal_hook::consts::{SIGHUP, SIGQUIT, SIGTERM};

    let modes = tcgetattr(io::stdin())?;
    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGQUIT, SIGTERM])?;
    std::thread::spawn(move || {
        for signal in &mut signals {
            let is_editing =
                tcgetattr(io::stdin()).is_ok_and(|now| now.local_modes != modes.local_modes);
            tcsetattr(io::stdin(), OptionalActions::Now, &modes).ok();
            if is_editing
                && let Ok(mut terminal) = std::fs::File::options().write(true).open("/dev/tty")
            {
                // The end of bracketed paste.
                terminal.write_all(b"\x1b[?2004l\n").ok();
            }
            signal_hook::low_level::emulate_default_handler(signal).ok();
        }
    });
    Ok(())
}
