//! The time that clocks, links and engines' deadlines go by. A test can move it on, and so need not sleep.

use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

/// A test names a file here, whose length is the number of milliseconds that it has skipped.
static SKIPPED: LazyLock<Option<PathBuf>> =
    LazyLock::new(|| std::env::var_os("CHECKERS_TEST_CLOCK").map(PathBuf::from));
/// How often a wait looks at that file.
const POLL: Duration = Duration::from_millis(10);

pub fn now() -> Instant {
    let file = SKIPPED.as_ref().and_then(|path| path.metadata().ok());
    Instant::now() + Duration::from_millis(file.map_or(0, |file| file.len()))
}

pub fn since(earlier: Instant) -> Duration {
    now().saturating_duration_since(earlier)
}

/// Waits for something until a deadline. `wait` gets the most that it may take, and may be called again.
pub fn wait_until<T>(deadline: Instant, mut wait: impl FnMut(Duration) -> Option<T>) -> Option<T> {
    let longest = SKIPPED.as_ref().map_or(Duration::MAX, |_| POLL);
    loop {
        let left = deadline
            .checked_duration_since(now())
            .filter(|left| !left.is_zero())?;
        if let Some(found) = wait(left.min(longest)) {
            return Some(found);
        }
    }
}
