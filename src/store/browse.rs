//! Finding files from paths that are typed in the game, where there is no shell to help.

use std::fs::{self, File};
use std::io::Read;
use std::path::{MAIN_SEPARATOR, Path, PathBuf, is_separator};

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

pub(crate) fn is_json(path: &Path) -> bool {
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
    let start =
        crate::text::decode_all(&start[..], crate::store::Pack::MAX_BYTES).unwrap_or_default();
    is_read && (start.contains("\"levels\"") || start.trim_start().starts_with('['))
}
