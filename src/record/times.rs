//! The time left after a move, as a comment: `[%clk 0:04:58]`.

use std::time::Duration;

/// Only an autosave is `exact`, since the standards have whole seconds.
pub fn write(left: Duration, exact: bool) -> String {
    let seconds = left.as_secs();
    let fraction = match left.subsec_millis() {
        millis @ 1.. if exact => format!(".{millis:03}"),
        _ => String::new(),
    };
    format!(
        "[%clk {}:{:02}:{:02}{fraction}]",
        seconds / 3600,
        seconds / 60 % 60,
        seconds % 60
    )
}

/// The time in a comment, if [`write`] would give that very comment back.
pub fn read(comment: &str, exact: bool) -> Option<Duration> {
    let fields = comment
        .strip_prefix("[%clk ")?
        .strip_suffix(']')?
        .split([':', '.']);
    let mut millis = 0;
    for (field, unit) in fields.zip([3_600_000, 60_000, 1000, 1]) {
        millis += unit * u64::from(field.parse::<u32>().ok()?);
    }
    Some(Duration::from_millis(millis)).filter(|&left| write(left, exact) == comment)
}
