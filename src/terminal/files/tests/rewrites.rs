//! Replacing a file loses nothing of the old one.

use super::*;

#[test]
fn a_file_from_a_newer_version_is_left_untouched_wherever_its_header_is() {
    for name in ["save.jsonl", "history.jsonl", "settings.toml"] {
        let old = sample(name);
        let new =
            old.replace("\"version\":1", "\"version\":99").replace("version = 1", "version = 99");
        let after = if name.ends_with(".toml") { "broken =\n" } else { &old };
        for newer in [new.clone(), format!("\n\njunk\n{new}"), format!("{after}{new}")] {
            let (_folder, home) = home_with(name, &newer);
            let written = match name {
                "save.jsonl" => SaveFile::open(&home).0.write(&Save::default(), &[]),
                "history.jsonl" => record(&mut History::new(&home), 1),
                _ => SettingsFile::new(&home).edit(&SettingsEdit::Set(Setting::ALL[0], "dark")),
            };
            History::new(&home).load();
            let error = written.unwrap_err().0;
            assert!(error.contains("newer") || error.contains("fixed"), "{error}");
            assert_eq!(fs::read_to_string(home.data.join(name)).unwrap(), newer);
        }
    }
}

#[test]
#[cfg(unix)]
fn a_rewrite_keeps_the_link_and_the_mode_and_respects_read_only() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let (_folder, home) = home_with("other", "");
    let (link, file) = (home.data.join("link"), home.data.join("file"));
    let write = |text: &str| disk::replace(&link, |out| out.write_all(text.as_bytes()));
    symlink("file", &link).unwrap();
    write("first").unwrap();
    fs::set_permissions(&file, PermissionsExt::from_mode(0o660)).unwrap();
    write("second").unwrap();
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o660);
    fs::set_permissions(&file, PermissionsExt::from_mode(0o440)).unwrap();
    assert!(write("third").is_err() && link.is_symlink());
    assert_eq!(fs::read_to_string(file).unwrap(), "second");
}

#[test]
fn a_write_that_fails_half_way_leaves_the_old_file_and_no_litter() {
    let (_folder, home) = home_with("file", "old");
    let full = disk::replace(&home.data.join("file"), |out| {
        out.write_all(&[0; 100_000]).and(Err(std::io::ErrorKind::StorageFull.into()))
    });
    assert!(full.is_err());
    assert_eq!(fs::read_to_string(home.data.join("file")).unwrap(), "old");
    assert_eq!(fs::read_dir(&home.data).unwrap().count(), 1);
}
