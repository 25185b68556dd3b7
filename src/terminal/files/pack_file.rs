//! Packs on the disk.

use std::io::{self, Read};
use std::path::Path;

use super::disk;
use crate::game::PackFile;
use crate::jobs::{EditedPack, FileStamp, PackWritten};
use crate::store::{Pack, PackDocument, StoreError};
use crate::text;

pub(crate) fn open_pack(path: &Path) -> Result<Pack, StoreError> {
    let text = text::decode_all(disk::open(path)?, Pack::MAX_BYTES)
        .map_err(|error| disk::error(path, error))?;
    Pack::parse(&text, PackFile::Path(whole_path(path))).map_err(|cause| disk::error(path, cause))
}

/// A file that is missing or blank is a new pack. Any other must be a valid one.
pub(crate) fn open_to_edit(path: &Path) -> Result<EditedPack, StoreError> {
    let bytes = read(path).map_err(|error| disk::error(path, error))?;
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    if bytes.is_none() && folder.is_some_and(|folder| !folder.is_dir()) {
        return Err(disk::error(path, "its folder does not exist"));
    }
    let stamp = disk::stamp_of(bytes.as_deref());
    let text = decode(bytes.unwrap_or_default()).map_err(|error| disk::error(path, error))?;
    let document =
        PackDocument::parse(&text, whole_path(path)).map_err(|error| disk::error(path, error))?;
    Ok(EditedPack { document, stamp })
}

fn decode(bytes: Vec<u8>) -> io::Result<String> {
    let text = text::decode_all(&bytes[..], Pack::MAX_BYTES)?;
    if text.contains(char::REPLACEMENT_CHARACTER) && str::from_utf8(&bytes).is_err() {
        return Err(io::Error::other(
            "saving would lose some of its letters; store it as UTF-8 first",
        ));
    }
    Ok(text)
}

/// Replaces the file, whole or not at all, unless another program has changed it.
pub(crate) fn write(
    EditedPack { document, stamp }: &EditedPack,
) -> Result<PackWritten, StoreError> {
    let path = Path::new(document.path());
    let failed = |cause: io::Error| disk::error(path, cause);
    if disk::stamp_of(read(path).map_err(failed)?.as_deref()) != *stamp {
        return open_to_edit(path).map(PackWritten::ChangedElsewhere);
    }
    let text = document.to_json();
    if text.len() > Pack::MAX_BYTES || document.len() > Pack::MAX_LEVELS {
        return Err(disk::error(path, "the pack would be larger than the game opens"));
    }
    disk::replace(path, |out| out.write_all(text.as_bytes())).map_err(failed)?;
    let stamp: FileStamp = disk::stamp_of(Some(text.as_bytes()));
    Ok(PackWritten::Saved(stamp))
}

fn read(path: &Path) -> io::Result<Option<Vec<u8>>> {
    let Some(file) = disk::open_if_there(path)? else { return Ok(None) };
    let mut bytes = Vec::new();
    file.take(Pack::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(Some(bytes))
}

/// The whole path is kept, so that a resumed game finds its pack again from any folder.
pub(super) fn whole_path(path: &Path) -> String {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned()).to_string_lossy().into()
}
