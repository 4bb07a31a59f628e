//! Opens a file as the texts that it holds: itself, or what a gzip or zip file unpacks to.

use std::fs::File;
use std::io::{self, Cursor, ErrorKind, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, SyncSender};
use std::thread;

use flate2::read::MultiGzDecoder;
use zip::ZipArchive;
use zip::result::ZipError;

use super::options::{has_extension, kind_by_name};

/// The most bytes that a compressed file may unpack to.
const UNPACKED_LIMIT: u64 = 4 << 30;
/// A zip file's index is at its end, so one that comes through a pipe is held in memory.
const PIPED_ZIP_LIMIT: u64 = 256 << 20;
/// Enough to tell what a file is.
const HEAD_BYTES: u64 = 512;
const CHUNK_BYTES: u64 = 64 << 10;

const READABLE: [&str; 2] = ["gz", "zip"];
/// By the usual endings of their names.
const UNREADABLE: [(&str, &str); 9] = [
    ("bz2", "bzip2"),
    ("xz", "xz"),
    ("zst", "Zstandard"),
    ("7z", "7-Zip"),
    ("rar", "RAR"),
    ("lz", "lzip"),
    ("lz4", "LZ4"),
    ("Z", "compress"),
    ("tar", "tar"),
];

/// One text, and the name that it would have as a file of its own.
pub struct Text {
    pub name: PathBuf,
    pub bytes: Box<dyn Read + Send>,
}

pub type Texts = Box<dyn Iterator<Item = io::Result<Text>> + Send>;

/// Behind one type, the decoders are compiled once.
trait Source: Read + Seek + Send {}

impl<T: Read + Seek + Send> Source for T {}

/// A source that cannot seek, such as a pipe, need only say so.
pub fn texts(source: impl Read + Seek + Send + 'static, path: &Path) -> io::Result<Texts> {
    texts_of(Box::new(source), path)
}

fn texts_of(mut source: Box<dyn Source>, path: &Path) -> io::Result<Texts> {
    let head = head_of(&mut source)?;
    let text = match packing_of(&head)? {
        Some("zip") if source.rewind().is_ok() => return unzip(source),
        Some("zip") => {
            let mut whole = head;
            source.take(PIPED_ZIP_LIMIT).read_to_end(&mut whole)?;
            if whole.len() as u64 > PIPED_ZIP_LIMIT {
                return Err(io::Error::other(format!(
                    "It is too long for a zip file in a pipe (limit {} MiB)",
                    PIPED_ZIP_LIMIT >> 20
                )));
            }
            return unzip(Box::new(Cursor::new(whole)));
        }
        Some(_) => {
            let bytes = Unpacked {
                source: MultiGzDecoder::new(Cursor::new(head).chain(source)),
                room: UNPACKED_LIMIT,
            };
            let inner = path.file_stem().filter(|_| has_extension(path, "gz"));
            inner_text(inner.map_or(path, Path::new), bytes)?
        }
        None => Text {
            name: path.to_owned(),
            bytes: Box::new(Cursor::new(head).chain(source)),
        },
    };
    Ok(Box::new(std::iter::once(Ok(text))))
}

/// Whether a file's name is that of a compressed file which can be read.
pub fn is_named_as_packed(path: &Path) -> bool {
    READABLE.iter().any(|ending| has_extension(path, ending))
}

/// Refuses to put plain text into a compressed file, or under the name of one.
pub fn check_plain(path: &Path) -> io::Result<()> {
    let is_named_so = is_named_as_packed(path)
        || UNREADABLE
            .iter()
            .any(|(ending, _)| has_extension(path, ending));
    let head = path
        .is_file()
        .then(|| head_of(&mut File::open(path).ok()?).ok())
        .flatten();
    if is_named_so || head.is_some_and(|head| !matches!(packing_of(&head), Ok(None))) {
        return Err(io::Error::other(
            "A compressed file can only be read; use a plain file, such as games.pdn",
        ));
    }
    Ok(())
}

fn head_of(source: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    source.take(HEAD_BYTES).read_to_end(&mut head)?;
    Ok(head)
}

/// `gz`, `zip`, or nothing for plain text. Other kinds are refused by name.
fn packing_of(head: &[u8]) -> io::Result<Option<&'static str>> {
    if infer::archive::is_zip(head) {
        return Ok(Some("zip"));
    }
    let ending = infer::get(head).map(|kind| kind.extension());
    match UNREADABLE.iter().find(|(known, _)| Some(*known) == ending) {
        Some((_, name)) => Err(io::Error::other(format!(
            "It is packed with {name}; unpack it first, since only gzip and zip are read"
        ))),
        None => Ok(ending.filter(|&ending| ending == "gz")),
    }
}

fn inner_text(name: &Path, mut bytes: impl Read + Send + 'static) -> io::Result<Text> {
    let head = head_of(&mut bytes)?;
    if packing_of(&head)?.is_some() {
        return Err(io::Error::other(
            "It holds another compressed file; unpack it first",
        ));
    }
    Ok(Text {
        name: name.to_owned(),
        bytes: Box::new(Cursor::new(head).chain(bytes)),
    })
}

/// Keeps to the limit, and puts a decoder's complaints into plain words.
struct Unpacked<R> {
    source: R,
    room: u64,
}

impl<R: Read> Read for Unpacked<R> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let read = self.source.read(into).map_err(|error| match error.kind() {
            ErrorKind::UnexpectedEof | ErrorKind::InvalidInput | ErrorKind::InvalidData => {
                damaged()
            }
            _ => error,
        })?;
        self.room = self.room.checked_sub(read as u64).ok_or_else(too_long)?;
        Ok(read)
    }
}

fn damaged() -> io::Error {
    io::Error::other("The compressed file is damaged or cut short")
}

fn too_long() -> io::Error {
    io::Error::other(format!(
        "It unpacks to too much (limit {} GiB)",
        UNPACKED_LIMIT >> 30
    ))
}

fn explain(error: ZipError) -> io::Error {
    match error {
        ZipError::InvalidArchive(_) => damaged(),
        ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => {
            io::Error::other("It needs a password; unpack it first")
        }
        ZipError::Io(error) => error,
        other => io::Error::other(format!("{other}; unpack it first")),
    }
}

/// A zip file lends its members only for a while, so a thread of its own unpacks them.
fn unzip(source: Box<dyn Source>) -> io::Result<Texts> {
    let mut zip = ZipArchive::new(source).map_err(explain)?;
    let members = members_with_games(&mut zip)?;
    let (sender, started) = mpsc::sync_channel(0);
    thread::spawn(move || {
        let mut room = UNPACKED_LIMIT;
        for (index, name) in members {
            let (chunks, received) = mpsc::sync_channel(4);
            sender.send((name, received)).ok()?;
            let copied = zip.by_index(index).map_err(explain).and_then(|source| {
                let mut member = Unpacked { source, room };
                send_chunks(&mut member, &chunks).map(|()| room = member.room)
            });
            if let Err(error) = copied {
                return chunks.send(Err(error)).ok();
            }
        }
        Some(())
    });
    Ok(Box::new(started.into_iter().map(|(name, chunks)| {
        let current = Cursor::default();
        inner_text(&name, Received { chunks, current })
    })))
}

/// Its PDN and PGN files, or else its text files, or else its only file.
fn members_with_games(zip: &mut ZipArchive<impl Read + Seek>) -> io::Result<Vec<(usize, PathBuf)>> {
    let mut files = Vec::new();
    for index in 0..zip.len() {
        let member = zip.by_index_raw(index).map_err(explain)?;
        let name = PathBuf::from(&*String::from_utf8_lossy(member.name_raw()));
        // macOS adds a hidden twin of each file.
        let is_hidden = name
            .file_name()
            .is_none_or(|name| name.as_encoded_bytes().starts_with(b"."));
        if !member.is_dir() && !is_hidden {
            files.push((index, name, member.size()));
        }
    }
    if files
        .iter()
        .any(|(_, name, _)| kind_by_name(name).is_some())
    {
        files.retain(|(_, name, _)| kind_by_name(name).is_some());
    } else if files.len() > 1 {
        files.retain(|(_, name, _)| has_extension(name, "txt"));
    }
    let size = files
        .iter()
        .fold(0, |sum, &(_, _, size)| size.saturating_add(sum));
    if files.is_empty() {
        return Err(io::Error::other("The zip file holds no PDN or PGN file"));
    } else if size > UNPACKED_LIMIT {
        return Err(too_long());
    }
    let members = files.into_iter().map(|(index, name, _)| (index, name));
    Ok(members.collect())
}

type Chunk = io::Result<Vec<u8>>;

fn send_chunks(member: &mut impl Read, chunks: &SyncSender<Chunk>) -> io::Result<()> {
    loop {
        let mut chunk = Vec::new();
        let read = member.take(CHUNK_BYTES).read_to_end(&mut chunk)?;
        if read == 0 || chunks.send(Ok(chunk)).is_err() {
            return Ok(());
        }
    }
}

struct Received {
    chunks: mpsc::Receiver<Chunk>,
    current: Cursor<Vec<u8>>,
}

impl Read for Received {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        if self.current.position() == self.current.get_ref().len() as u64
            && let Ok(chunk) = self.chunks.recv()
        {
            self.current = Cursor::new(chunk?);
        }
        self.current.read(into)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unpacking_stops_just_past_the_limit() {
        let read = |room| {
            let source = io::repeat(b' ').take(100_000);
            io::copy(&mut Unpacked { source, room }, &mut io::sink())
        };
        assert_eq!(read(100_000).unwrap(), 100_000);
        assert_eq!(
            read(99_999).unwrap_err().to_string(),
            "It unpacks to too much (limit 4 GiB)"
        );
    }
}
