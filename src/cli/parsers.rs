//! Reads the values of flags that have no type of their own.

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::RangedI64ValueParser;
use clap::value_parser;
use encoding_rs::Encoding;

use crate::engine::Resources;
use crate::text::LONGEST_NAME;

const LONGEST_TIME_MS: u64 = 86_400_000;

pub fn threads() -> RangedI64ValueParser<u16> {
    value_parser!(u16).range(1..=i64::from(Resources::MOST_THREADS))
}

pub fn name(text: &str) -> Result<String, String> {
    if text.chars().count() <= LONGEST_NAME {
        Ok(text.to_owned())
    } else {
        Err(format!("a name has {LONGEST_NAME} characters at most"))
    }
}

pub fn encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(name.as_bytes())
        .ok_or("no encoding has that name; some that do are utf-8, windows-1250, windows-1251, windows-1252 and cp866")
}

pub fn folder(text: &str) -> Result<PathBuf, &'static str> {
    Some(PathBuf::from(text))
        .filter(|path| path.is_dir())
        .ok_or("there is no such folder")
}

pub fn milliseconds(text: &str) -> Result<Duration, String> {
    let time = text
        .parse()
        .ok()
        .filter(|time| (1..=LONGEST_TIME_MS).contains(time))
        .map(Duration::from_millis);
    time.ok_or_else(|| {
        format!("a time is a whole number of milliseconds, from 1 to {LONGEST_TIME_MS}")
    })
}
