//! Writes that are whole or not at all, and messages that name the file.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use crate::text::printable;

/// Something wrong with a file, as a sentence for the user.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub(crate) struct StoreError(pub String);

impl StoreError {
    pub fn with(path: &Path, cause: impl Display) -> Self {
        Self(format!("{}: {}", name_of(path), printable(&cause.to_string())))
    }

    /// For the game's own files, whose folder would only crowd the screen.
    pub fn stored(path: &Path, cause: impl Display) -> Self {
        Self::with(path.file_name().map_or(path, Path::new), cause)
    }
}

/// A path as it is safe to show.
pub(crate) fn name_of(path: &Path) -> String {
    printable(&path.to_string_lossy()).into_owned()
}

pub(crate) fn open(path: &Path) -> Result<File, StoreError> {
    File::open(path).map_err(|error| StoreError::with(path, error))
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

fn folder_of(path: &Path) -> io::Result<&Path> {
    let folder = path.parent().ok_or(io::ErrorKind::InvalidInput)?;
    fs::create_dir_all(folder).map(|()| folder)
}

/// Replaces a file, or leaves the old one as it was.
pub(super) fn replace(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    // A link, as into a dotfiles repository, stays a link.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let mut file =
        BufWriter::new(tempfile::NamedTempFile::new_in(folder_of(&path)?).map_err(without_path)?);
    fill(&mut file).map_err(without_path)?;
    let file = file.into_inner().map_err(|error| without_path(error.into_error()))?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

/// The temporary file's name means nothing to the user.
fn without_path(error: io::Error) -> io::Error {
    error.kind().into()
}

/// The file whose lock guards `path`, which itself gets replaced.
pub(super) fn lock_file(path: &Path) -> io::Result<File> {
    folder_of(path)?;
    // Windows cannot lock a file that is open only for appending.
    File::options().create(true).read(true).append(true).open(path.with_extension("lock"))
}

/// Copies a damaged file to a name that is not taken.
pub(super) fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let mut copy = tempfile::NamedTempFile::new_in(folder_of(path)?).map_err(without_path)?;
    io::copy(&mut File::open(path)?, copy.as_file_mut())?;
    copy.as_file().sync_all()?;
    let mut names = (1..).map(|number: u32| {
        let mut name = path.as_os_str().to_owned();
        name.push(format!(".damaged-{number}"));
        PathBuf::from(name)
    });
    let name = names.find(|name| !name.exists()).ok_or(io::ErrorKind::AlreadyExists)?;
    copy.persist_noclobber(&name)?;
    Ok(name)
}
