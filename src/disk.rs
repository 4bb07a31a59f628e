//! Files as any program handles them: whole writes, locks, and words for what went wrong.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use atomic_write_file::AtomicWriteFile;

use crate::text::Escaped;

const MOST_LINKS: usize = 40;
const FOLDER_LOCK: &str = ".checkers.lock";
const LOCK_TRIES: u32 = 20;

/// A path, safe to print.
pub fn shown(path: &Path) -> String {
    Escaped(path.display()).to_string()
}

/// The system's words for an error, without its number.
pub fn reason(error: &io::Error) -> String {
    // A script gets the same words for the commonest one on every system.
    if error.kind() == io::ErrorKind::NotFound && error.raw_os_error().is_some() {
        return "No such file or directory".to_owned();
    }
    let text = error.to_string();
    text.split(" (os error").next().unwrap_or(&text).to_owned()
}

/// Where a path leads, even if nothing is there yet. Writing there keeps a symbolic link intact.
pub fn destination(path: &Path) -> PathBuf {
    // This also gives the file's own spelling, where a system ignores letter case.
    if let Ok(existing) = dunce::canonicalize(path) {
        return existing;
    }
    let mut path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else {
            break;
        };
        path.pop();
        path.push(target);
    }
    let folder = path
        .parent()
        .and_then(|folder| dunce::canonicalize(folder).ok());
    folder
        .zip(path.file_name())
        .map_or_else(|| path.clone(), |(folder, name)| folder.join(name))
}

/// Whether a path ends as only a folder's can, though none is there. Most of `Path` overlooks that.
pub fn names_a_folder(path: &Path) -> bool {
    matches!(
        path.to_string_lossy()
            .rsplit(std::path::is_separator)
            .next(),
        Some("" | "." | "..")
    ) && !path.is_dir()
}

pub fn is_named_pipe(path: &Path) -> bool {
    #[cfg(unix)]
    return path
        .metadata()
        .is_ok_and(|file| std::os::unix::fs::FileTypeExt::is_fifo(&file.file_type()));
    #[cfg(not(unix))]
    return path.starts_with(r"\\.\pipe");
}

/// Opens a file to read. A device is refused, since it may never end.
pub fn open(path: &Path) -> io::Result<File> {
    // Windows would only say that access is denied.
    if cfg!(windows) && path.is_dir() {
        return Err(io::Error::other("Is a directory"));
    }
    if is_device(path) {
        return Err(io::Error::other("Is a device"));
    }
    File::open(path)
}

fn is_device(path: &Path) -> bool {
    #[cfg(unix)]
    return path
        .metadata()
        .is_ok_and(|file| std::os::unix::fs::FileTypeExt::is_char_device(&file.file_type()));
    // Windows turns a name such as `con` into a path of this form.
    #[cfg(not(unix))]
    return std::path::absolute(path)
        .is_ok_and(|full| full.to_string_lossy().starts_with(r"\\.\") && !is_named_pipe(&full));
}

/// A file's next contents. Until they are committed, whatever happens, it keeps the old ones.
pub fn replacement(path: &Path) -> io::Result<AtomicWriteFile> {
    if names_a_folder(path) {
        return Err(io::Error::other("That is a folder's name"));
    }
    let path = destination(path);
    match fs::metadata(&path) {
        Ok(existing) if !existing.is_file() => Err(io::Error::other("Not a regular file")),
        Ok(existing) if existing.permissions().readonly() => {
            Err(io::Error::other("The file is read-only"))
        }
        _ => AtomicWriteFile::options().read(true).open(&path),
    }
}

/// Replaces a file in one step.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = replacement(path)?;
    file.write_all(bytes)?;
    file.commit()
}

/// Waits until no other program holds the lock at a path, and holds it until the file is dropped.
pub fn lock(path: &Path) -> io::Result<File> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    // On Windows a lock also bars others from changing the file, so it is not emptied.
    let file = File::options()
        .write(true)
        .create(true)
        .truncate(false)
        .open(path)?;
    file.lock()?;
    Ok(file)
}

/// Keeps every other copy of this program, whoever runs it, from changing a folder's files. The lock
/// is a file in that folder, which is there only while it is held.
pub struct FolderLock(
    PathBuf,
    #[expect(dead_code, reason = "dropping it unlocks")] same_file::Handle,
);

impl FolderLock {
    /// Waits for the lock of the folder that holds a file. Where none can be made, a write fails too,
    /// or else the system has no locks, so the caller goes ahead.
    pub fn beside(file: &Path) -> Option<Self> {
        let path = destination(file).with_file_name(FOLDER_LOCK);
        let mut failures = 0;
        while failures < LOCK_TRIES {
            match Self::hold(&path) {
                // The last holder may have removed the file that this one waited for.
                Ok(held) if same_file::Handle::from_path(&path).is_ok_and(|now| now == held) => {
                    return Some(Self(path, held));
                }
                Ok(_) => {}
                // Another user may have made it just now, and not yet have opened it to all.
                Err(_) => {
                    failures += 1;
                    thread::sleep(Duration::from_millis(1));
                }
            }
        }
        None
    }

    fn hold(path: &Path) -> io::Result<same_file::Handle> {
        let file = match File::create_new(path) {
            Err(_) if fs::symlink_metadata(path)?.is_file() => {
                File::options().write(true).open(path)?
            }
            created => {
                let file = created?;
                #[cfg(unix)]
                file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666))
                    .ok();
                file
            }
        };
        file.lock()?;
        same_file::Handle::from_file(file)
    }
}

impl Drop for FolderLock {
    fn drop(&mut self) {
        fs::remove_file(&self.0).ok();
    }
}
