//! Writes that are whole or not at all, and messages that name the file.

use std::ffi::OsString;
use std::fmt::Display;
use std::fs::{self, File, TryLockError};
use std::hash::BuildHasher;
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::jobs::FileStamp;
use crate::store::StoreError;

/// Linux follows at most this many links in a chain.
const MAX_LINKS: usize = 40;
const DRAFT_SUFFIX: &str = ".slideblur-tmp";

pub(crate) fn error(path: &Path, cause: impl Display) -> StoreError {
    StoreError::new(path.display(), cause)
}

/// For the game's own files, whose folder would only crowd the screen.
pub(super) fn stored_error(path: &Path, cause: impl Display) -> StoreError {
    StoreError::new(file_name(path), cause)
}

pub(super) fn file_name(path: &Path) -> impl Display {
    path.file_name().map_or(path, Path::new).display()
}

/// `None` is a file that does not exist.
pub(super) fn stamp_of(bytes: Option<&[u8]>) -> FileStamp {
    FileStamp(bytes.map(|bytes| foldhash::quality::FixedState::default().hash_one(bytes)))
}

pub(super) fn stamp(path: &Path) -> FileStamp {
    stamp_of(fs::read(path).ok().as_deref())
}

/// A file that does not exist reads as an empty one.
pub(super) fn read_or_empty(path: &Path) -> io::Result<Box<dyn BufRead>> {
    Ok(match open_if_there(path)? {
        Some(file) => Box::new(BufReader::with_capacity(1 << 16, file)),
        None => Box::new(io::empty()),
    })
}

pub(crate) fn open(path: &Path) -> Result<File, StoreError> {
    File::open(path).map_err(|cause| match cause.kind() {
        io::ErrorKind::NotFound => error(path, "there is no such file"),
        _ => error(path, cause),
    })
}

/// Opens a file that need not exist.
pub(super) fn open_if_there(path: &Path) -> io::Result<Option<File>> {
    match File::open(path) {
        Err(error)
            if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) =>
        {
            Ok(None)
        }
        result => result.map(Some),
    }
}

/// The folder that holds `path`, which is made if it is missing.
fn folder_of(path: &Path) -> io::Result<&Path> {
    let folder = path.parent().ok_or(io::ErrorKind::InvalidInput)?;
    let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    fs::create_dir_all(folder).map(|()| folder)
}

/// Replaces a file, or leaves the old one as it was. A link stays a link, and the mode is kept.
pub(super) fn replace(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let path = behind_links(path)?;
    check_writable(&path)?;
    put_in_place(write_draft(&path, fill)?, &path)
}

/// On Windows, tempfile's own `persist` fails on a long path, or while a scanner has the old file open.
fn put_in_place(mut draft: NamedTempFile, path: &Path) -> io::Result<()> {
    fs::rename(draft.path(), path)?;
    draft.disable_cleanup(true);
    sync_folder(path);
    Ok(())
}

/// Waits until a file is on the disk, where the drive can tell.
pub(super) fn sync(file: &File) -> io::Result<()> {
    file.sync_all().or_else(ignore_unsupported)
}

/// An SMB share on macOS takes a write, and then refuses to sync it.
fn ignore_unsupported(error: io::Error) -> io::Result<()> {
    // The standard library has no kind for macOS's ENOTSUP.
    #[cfg(unix)]
    if error.raw_os_error() == Some(libc::ENOTSUP) {
        return Ok(());
    }
    match error.kind() {
        io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput => Ok(()),
        _ => Err(error),
    }
}

/// Refuses a read-only file, which a rename or an administrator could change all the same.
pub(super) fn check_writable(path: &Path) -> io::Result<()> {
    if path.metadata().is_ok_and(|file| file.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    Ok(())
}

/// The file that `path` leads to, which need not exist yet.
fn behind_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(target) = path.read_link() else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("its symbolic links form a loop"))
}

/// A temporary file beside `path`, with the same mode, filled and on the disk.
fn write_draft(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<NamedTempFile> {
    let folder = folder_of(path)?;
    let mut prefix = OsString::from(".");
    prefix.extend([path.file_name().unwrap_or_default(), ".".as_ref()]);
    remove_dead_drafts(folder, &prefix.to_string_lossy());
    let draft = tempfile::Builder::new()
        .prefix(&prefix)
        .suffix(DRAFT_SUFFIX)
        .make_in(folder, |path| File::create_new(path))?;
    // The lock shows that the draft's writer is alive.
    let _ = draft.as_file().try_lock();
    if let Ok(old) = path.metadata() {
        // Some file systems have no modes.
        let _ = draft.as_file().set_permissions(old.permissions());
    }
    let mut out = BufWriter::new(draft.as_file());
    fill(&mut out)?;
    sync(out.into_inner().map_err(io::IntoInnerError::into_error)?)?;
    Ok(draft)
}

/// Clears away what killed processes left.
fn remove_dead_drafts(folder: &Path, prefix: &str) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with(prefix)
            && name.ends_with(DRAFT_SUFFIX)
            && File::open(entry.path()).is_ok_and(|draft| !is_locked_by_another(&draft))
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Makes a new name survive a power cut, on the systems that can sync a folder.
pub(super) fn sync_folder(path: &Path) {
    let _ = folder_of(path).and_then(File::open).and_then(|folder| folder.sync_all());
}

/// The file whose lock guards `path`, which itself gets replaced.
pub(super) fn lock_file(path: &Path) -> io::Result<File> {
    folder_of(path)?;
    // Windows cannot lock a file that is open only for appending.
    File::options().create(true).read(true).append(true).open(path.with_extension("lock"))
}

/// Takes the lock if it is free. Where there are no locks, as on some network drives, nobody has it.
pub(super) fn is_locked_by_another(file: &File) -> bool {
    matches!(file.try_lock(), Err(TryLockError::WouldBlock))
}

/// Copies a damaged file to a name that is not taken.
pub(super) fn back_up_damaged(path: &Path) -> io::Result<PathBuf> {
    let copy = write_draft(path, |out| io::copy(&mut File::open(path)?, out).map(drop))?;
    let mut names = (1..).map(|number: u32| {
        let mut name = path.as_os_str().to_owned();
        name.push(format!(".damaged-{number}"));
        PathBuf::from(name)
    });
    let name = names.find(|name| !name.exists()).ok_or(io::ErrorKind::AlreadyExists)?;
    put_in_place(copy, &name).map(|()| name)
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_drive_that_cannot_sync_is_no_failure_and_a_full_one_is() {
        let outcome = |code| ignore_unsupported(io::Error::from_raw_os_error(code)).is_ok();
        assert_eq!([libc::ENOTSUP, libc::ENOSPC, libc::EIO].map(outcome), [true, false, false]);
        // The system really refuses to sync this.
        let device = File::options().write(true).open("/dev/null").unwrap();
        assert!(cfg!(target_os = "macos") || (device.sync_all().is_err() && sync(&device).is_ok()));
    }
}
