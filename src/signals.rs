//! Hands the system's signals to whichever view is showing.

use std::io;

/// The watch ends when this is dropped, so that another view can have the signals.
pub struct Watch(#[cfg(unix)] signal_hook::iterator::Handle);

#[derive(Clone, Copy)]
pub enum Signal {
    /// Ctrl-C.
    Interrupt,
    /// A request to end, by its number.
    #[cfg(unix)]
    End(i32),
}

#[cfg(unix)]
pub fn watch(mut handle: impl FnMut(Signal) + Send + 'static) -> io::Result<Watch> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    let watch = Watch(signals.handle());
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

#[cfg(unix)]
impl Drop for Watch {
    fn drop(&mut self) {
        self.0.close();
    }
}

/// The crate takes one handler for good, so that passes each signal on to the latest.
#[cfg(not(unix))]
pub fn watch(handle: impl FnMut(Signal) + Send + 'static) -> io::Result<Watch> {
    use std::sync::{Mutex, PoisonError};

    type Handler = Box<dyn FnMut(Signal) + Send>;
    static LATEST: Mutex<Option<Handler>> = Mutex::new(None);
    let latest = || LATEST.lock().unwrap_or_else(PoisonError::into_inner);
    if latest().replace(Box::new(handle)).is_none() {
        ctrlc::set_handler(move || {
            latest()
                .iter_mut()
                .for_each(|handle| handle(Signal::Interrupt))
        })
        .map_err(io::Error::other)?;
    }
    Ok(Watch())
}
