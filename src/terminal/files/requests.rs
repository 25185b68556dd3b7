//! The jobs that need the disk.

use std::path::Path;

use anyhow::{Context as _, bail};
use image::ImageFormat;

use super::{browse, disk, open_pack, open_picture, open_to_edit, pack_file};
use crate::game::Solvers;
use crate::jobs::{FileRequest, Loaded, OpenPack, OpenTyped, ReadText, Response, is_numbers};
use crate::store::Pack;
use crate::text::{self, printable};

pub(crate) fn serve(request: FileRequest, solvers: &Solvers) -> Response {
    match request {
        FileRequest::OpenTyped(OpenTyped(typed)) => {
            Response::OpenTyped(open_typed(typed, solvers).into())
        }
        FileRequest::OpenPack(OpenPack { path, plays_next }) => {
            let pack = open_pack(&browse::expand_home(&path));
            Response::OpenPack(pack.map(|pack| Loaded::Pack { pack, plays_next }).into())
        }
        FileRequest::OpenPicture(request) => {
            Response::OpenPicture(open_picture(&browse::expand_home(&request.0)).into())
        }
        FileRequest::OpenPackToEdit(request) => {
            Response::OpenPackToEdit(open_to_edit(&browse::file_or_pack(&request.0)).into())
        }
        FileRequest::WritePack(request) => {
            Response::WritePack(pack_file::write(&request.0).context("not saved").into())
        }
        FileRequest::CompletePath(request) => {
            Response::CompletePath(anyhow::Ok(browse::completions(&request.0)).into())
        }
        FileRequest::FindNearbyPacks(request) => {
            Response::FindNearbyPacks(anyhow::Ok(browse::nearby_packs(request.recent)).into())
        }
    }
}

/// Opens the file with this name, or else the text itself. Any other name starts a pack.
fn open_typed(typed: ReadText, solvers: &Solvers) -> anyhow::Result<Loaded> {
    let (text, path) = (&typed.text, browse::file_or_pack(&typed.text));
    if path.exists() {
        return open_file(&path, typed, solvers);
    }
    match typed.read_shared(solvers) {
        Some(loaded) => loaded,
        None if text.contains("://") => bail!("this link is cut short, or is no replay link"),
        None => match typed.read_board() {
            Err(_) if is_picture(Path::new(text)) => {
                open_picture(&browse::expand_home(text)).map(Loaded::Picture)
            }
            Err(_) if !is_numbers(text) => Ok(Loaded::NewPack(open_to_edit(&path)?)),
            read => read,
        },
    }
}

fn open_file(path: &Path, typed: ReadText, solvers: &Solvers) -> anyhow::Result<Loaded> {
    if is_picture(path) {
        return Ok(Loaded::Picture(open_picture(path)?));
    }
    let text = text::decode_all(disk::open(path)?, Pack::MAX_BYTES).map_err(Into::into);
    let loaded = text.and_then(|text| {
        ReadText { text, ..typed }.read_file(&pack_file::whole_path(path), solvers)
    });
    loaded.context(printable(&path.to_string_lossy()).into_owned())
}

fn is_picture(path: &Path) -> bool {
    ImageFormat::from_path(path).is_ok()
}
