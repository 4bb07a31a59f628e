//! Hands the system's signals to whichever view is showing.

use std::io;

/// The exit status that a shell gives to a program ended by Ctrl-C.
pub const INTERRUPTED: i32 = 130;

/// The watch ends when this is dropped, so that another view can have the signals.
pub struct SignalWatch(#[cfg(unix)] signal_hook::iterator::Handle);

#[derive(Clone, Copy)]
pub enum Signal {
    /// Ctrl-C.
    Interrupt,
    /// A request to end, by its number.
    #[cfg(unix)]
    End(i32),
}

#[cfg(unix)]
pub fn watch(mut handle: impl FnMut(Signal) + Send + 'static) -> io::Result<SignalWatch> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    let watch = SignalWatch(signals.handle());
    std::thread::spawn(move || {
        for number in &mut signals {
            handle(if number == SIGINT {
                Signal::Interrupt
            } else {
                Signal::End(number)
            });
        }
    });
    Ok(watch)
}

/// Has the last word when Ctrl-C or `kill` ends the program. A hang-up is left alone, for `nohup`.
#[cfg(unix)]
pub fn before_ending(last_word: impl Fn() + Send + 'static) -> io::Result<()> {
    use signal_hook::consts::{SIGINT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM])?;
    std::thread::spawn(move || {
        for number in &mut signals {
            last_word();
            signal_hook::low_level::emulate_default_handler(number).ok();
        }
    });
    Ok(())
}

#[cfg(not(unix))]
pub fn before_ending(last_word: impl Fn() + Send + 'static) -> io::Result<()> {
    watch(move |_| {
        last_word();
        std::process::exit(INTERRUPTED);
    })
    .map(drop)
}

/// Lets work wind down at Ctrl-C or `kill`. A second one ends the program at once.
#[cfg(unix)]
pub fn on_interrupt(stop: impl Fn() + Send + 'static) -> io::Result<()> {
    use signal_hook::consts::{SIGINT, SIGTERM};
    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM])?;
    std::thread::spawn(move || {
        for (earlier, number) in signals.forever().enumerate() {
            stop();
            if earlier > 0 {
                signal_hook::low_level::emulate_default_handler(number).ok();
            }
        }
    });
    Ok(())
}

#[cfg(not(unix))]
pub fn on_interrupt(stop: impl Fn() + Send + 'static) -> io::Result<()> {
    let mut is_stopping = false;
    watch(move |_| {
        stop();
        if std::mem::replace(&mut is_stopping, true) {
            std::process::exit(INTERRUPTED);
        }
    })
    .map(drop)
}

#[cfg(unix)]
impl Drop for SignalWatch {
    fn drop(&mut self) {
        self.0.close();
    }
}

/// The crate takes one handler for good, so that passes each signal on to the latest.
#[cfg(not(unix))]
pub fn watch(handle: impl FnMut(Signal) + Send + 'static) -> io::Result<SignalWatch> {
    use parking_lot::Mutex;

    type Handler = Box<dyn FnMut(Signal) + Send>;
    static LATEST: Mutex<Option<Handler>> = Mutex::new(None);
    let latest = || LATEST.lock();
    if latest().replace(Box::new(handle)).is_none() {
        ctrlc::set_handler(move || {
            latest()
                .iter_mut()
                .for_each(|handle| handle(Signal::Interrupt))
        })
        .map_err(io::Error::other)?;
    }
    Ok(SignalWatch())
}
