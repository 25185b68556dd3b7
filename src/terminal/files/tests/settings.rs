//! Reading and changing the settings file.

use super::*;

#[test]
fn settings_keep_comments_and_line_ends() {
    let (_folder, home) = home_with(
        "settings.toml",
        "# mine\r\ntheme = 'dark' # at night\r\n\r\n[keys] # hands\r\nhint = 'j'\r\n",
    );
    let file = SettingsFile::new(&home);
    let edits = [
        SettingsEdit::Set(Setting::ALL[0], "light"),
        SettingsEdit::Set(Setting::ALL[2], "true"),
        SettingsEdit::Bind("undo", Some(vec!["z".into()])),
    ];
    for edit in &edits {
        file.edit(edit).unwrap();
    }
    assert_eq!(
        fs::read_to_string(home.data.join("settings.toml")).unwrap(),
        "# mine\r\ntheme = \"light\" # at night\r\nascii = true\r\n\r\n[keys] # hands\r\nhint = 'j'\r\nundo = [\"z\"]\r\n"
    );
}

#[test]
fn each_mistake_in_the_settings_costs_only_its_own_line() {
    let text = "\u{feff}theme = 'pink'\nascii = true\nmouse = \nhover = true\ncolour = 16\n";
    let (_folder, home) = home_with(
        "settings.toml",
        text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>(),
    );
    let file = SettingsFile::new(&home);
    let (settings, mistakes) = file.load();
    assert_eq!(settings, Settings { ascii: true, hover: true, ..Settings::default() });
    let lines: Vec<&str> =
        mistakes.iter().map(|mistake| &mistake.0["settings.toml, ".len()..][..6]).collect();
    assert_eq!(lines, ["line 3", "line 1", "line 5"]);
    assert!(
        file.edit(&SettingsEdit::Set(Setting::ALL[0], "dark")).is_err(),
        "a broken file is not written over"
    );
}

#[test]
fn any_number_of_broken_lines_leaves_the_other_settings() {
    let broken = ["a b", "mouse = [", "= 1", "theme = 'dark", "[keys", "ascii = false", "x = {"];
    let text = format!("ascii = true\n{}\nhover = true\nlast = [", broken.repeat(3).join("\n"));
    let (settings, mistakes) = settings_text::read(&text);
    assert_eq!(settings, Settings { ascii: true, hover: true, ..Settings::default() });
    assert_eq!(mistakes.len(), 3 * broken.len() + 1);
}

#[test]
fn the_first_change_writes_a_file_that_explains_itself() {
    let (_folder, home) = home();
    SettingsFile::new(&home).edit(&SettingsEdit::Set(Setting::ALL[0], "light")).unwrap();
    assert_eq!(
        SettingsFile::new(&home).load(),
        (Settings { theme: ThemeName::Light, ..Settings::default() }, vec![])
    );
    let text = fs::read_to_string(home.config.join(settings_text::NAME)).unwrap();
    assert!(Setting::ALL.iter().all(|setting| text.contains(setting.about)));
}

#[test]
fn the_manual_lists_every_setting_with_its_default_and_choices() {
    let manual = include_str!("../../../../docs/formats.md");
    let example = manual.split("```toml").nth(1).unwrap().split("[keys]").next().unwrap();
    assert_eq!(settings_text::read(example), (Settings::default(), vec![]));
    for setting in Setting::ALL {
        let line = example.lines().find(|line| line.starts_with(&format!("{} =", setting.key)));
        let choices = setting.choices.join(", ");
        assert!(
            line.is_some_and(|line| setting.is_switch() || line.ends_with(&choices)),
            "{setting:?}"
        );
    }
}
