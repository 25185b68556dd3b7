//! Finding files from paths that are typed in the game, where there is no shell to help.

use std::fs::{self, File};
use std::io::Read;
use std::path::{MAIN_SEPARATOR, Path, PathBuf, is_separator};

use url::Url;

use crate::jobs::NearbyPack;
use crate::store::Pack;
use crate::text;

/// How much of a file is read to see whether it is a pack.
const SNIFFED_BYTES: u64 = 4096;

pub(crate) fn expand_home(path: &str) -> PathBuf {
    let expanded = path.strip_prefix("~/").zip(std::env::home_dir());
    expanded.map_or_else(|| path.into(), |(rest, home)| home.join(rest))
}

/// The file with this name if there is one, and else the pack: its name ends in `.json`.
pub(crate) fn file_or_pack(typed: &str) -> PathBuf {
    let path = expand_home(typed);
    if path.exists() || is_json(&path) { path } else { expand_home(&format!("{typed}.json")) }
}

fn is_json(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"))
}

/// The paths that start as this one does, in order. A folder's ends in a separator.
pub(crate) fn completions(typed: &str) -> Vec<String> {
    let (folder, start) = typed.split_at(typed.rfind(is_separator).map_or(0, |at| at + 1));
    let entries = fs::read_dir(Path::new(".").join(expand_home(folder))).into_iter().flatten();
    let completion = |entry: fs::DirEntry| {
        let name = entry.file_name().into_string().ok()?;
        let is_hidden = name.starts_with('.') && start.is_empty();
        let end = if entry.path().is_dir() { MAIN_SEPARATOR.into() } else { String::new() };
        (name.starts_with(start) && !is_hidden).then(|| format!("{folder}{name}{end}"))
    };
    let mut paths: Vec<String> = entries.flatten().filter_map(completion).collect();
    paths.sort();
    paths
}

/// The files in a folder that look like packs, in order.
pub(crate) fn packs_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut packs: Vec<PathBuf> = paths.filter(|path| looks_like_pack(path)).collect();
    packs.sort();
    packs
}

fn looks_like_pack(path: &Path) -> bool {
    let mut start = Vec::new();
    let is_read = is_json(path)
        && path.is_file()
        && File::open(path)
            .and_then(|file| file.take(SNIFFED_BYTES).read_to_end(&mut start))
            .is_ok();
    let start = text::decode_all(&start[..], Pack::MAX_BYTES).unwrap_or_default();
    is_read && (start.contains("\"levels\"") || start.trim_start().starts_with('['))
}

/// The recent packs that are still there, and then the others in the current folder.
pub(super) fn nearby_packs(mut recent: Vec<String>) -> Vec<NearbyPack> {
    recent.retain(|path| Path::new(path).is_file());
    let here = std::env::current_dir().map(|folder| packs_in(&folder)).unwrap_or_default();
    let here = here.iter().map(|path| path.to_string_lossy().into_owned());
    let here = here.filter(|path| !recent.contains(path)).map(NearbyPack::InThisFolder);
    recent.iter().cloned().map(NearbyPack::Recent).chain(here).collect()
}

/// The path of a file that was dropped on the terminal, which pastes it as a URL or quoted for a
/// shell. `None` is any other text.
pub(crate) fn dropped_path(text: &str) -> Option<String> {
    if text.starts_with("file://") {
        return Url::parse(text).ok()?.to_file_path().ok()?.into_os_string().into_string().ok();
    }
    // An apostrophe inside a plain path is no quote, and on Windows a backslash is no escape.
    let is_quoted = cfg!(unix) && (text.starts_with(['\'', '"']) || text.contains('\\'));
    let [path] = shlex::split(text).filter(|_| is_quoted)?.try_into().ok()?;
    Some(path)
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_dropped_file_gives_its_path() {
        for (pasted, path) in [
            ("file:///two%20words.png", Some("/two words.png")),
            ("file://localhost/tmp/%D0%BA%D1%96%D1%82.png", Some("/tmp/кіт.png")),
            (r"'dad'\''s cat.png'", Some("dad's cat.png")),
            (r"/tmp/my\ pack\ \(2\).json", Some("/tmp/my pack (2).json")),
            (r#""/tmp/a b.png""#, Some("/tmp/a b.png")),
            ("/tmp/dad's and mum's.png", None),
            ("/tmp/100%20 #2.png", None),
        ] {
            assert_eq!(dropped_path(pasted).as_deref(), path);
        }
    }
}
