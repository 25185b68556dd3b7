//! What the terminal can show.

use crate::store::Colors;

#[derive(Clone, Copy, Debug)]
pub(crate) struct TerminalCaps {
    /// Never `Auto`.
    pub colors: Colors,
    /// `NO_COLOR` is set, which no setting overrides.
    pub forbids_color: bool,
    pub is_light: bool,
    pub knows_background: bool,
    /// Other characters would scramble the screen, or the player asked for none.
    pub needs_ascii: bool,
}

impl TerminalCaps {
    pub fn from_environment() -> Self {
        Self::from_variables(|name| std::env::var(name).unwrap_or_default())
    }

    pub fn from_variables(variable: impl Fn(&str) -> String) -> Self {
        let (term, color_term) = (variable("TERM"), variable("COLORTERM"));
        let colors = match term.as_str() {
            "dumb" => Colors::None,
            _ if color_term == "truecolor"
                || color_term == "24bit"
                || term.ends_with("-direct") =>
            {
                Colors::Full
            }
            _ if !variable("WT_SESSION").is_empty() => Colors::Full,
            _ if ["256", "kitty", "alacritty", "foot", "ghostty", "wezterm"]
                .iter()
                .any(|part| term.contains(part)) =>
            {
                Colors::Palette
            }
            _ => Colors::Basic,
        };
        let is_light = matches!(variable("COLORFGBG").rsplit(';').next(), Some("7" | "15"));
        Self {
            colors,
            forbids_color: !variable("NO_COLOR").is_empty(),
            is_light,
            knows_background: false,
            needs_ascii: false,
        }
    }
}
