//! What the terminal, or the page that stands in for one, can show.

use crate::store::Colors;

#[derive(Clone, Copy, Debug)]
pub(crate) struct TerminalCaps {
    /// Never `Auto`.
    pub colors: Colors,
    pub is_light: bool,
    /// Other characters would scramble the screen, or the player asked for none.
    pub needs_ascii: bool,
    pub is_linux_console: bool,
    /// The player uses fingers, so commands are buttons and no key is named.
    pub is_touch: bool,
}

impl TerminalCaps {
    /// `variable` gives the value of a variable of the environment, or nothing.
    pub fn from_variables(variable: impl Fn(&str) -> String) -> Self {
        let is_set = |name| !variable(name).is_empty();
        let (term, color_term) = (variable("TERM"), variable("COLORTERM"));
        let is_forced = is_set("CLICOLOR_FORCE") && variable("CLICOLOR_FORCE") != "0";
        // GNU screen passes on what the terminal outside it claims.
        let is_screen = is_set("STY") || (term.starts_with("screen") && !is_set("TMUX"));
        let claims_full = ["truecolor", "24bit"].contains(&&*color_term)
            || term.ends_with("-direct")
            || is_set("WT_SESSION")
            || (variable("OS") == "Windows_NT" && term.is_empty());
        let names_palette = ["256", "kitty", "alacritty", "foot", "ghostty", "wezterm"]
            .iter()
            .any(|part| term.contains(part));
        let is_linux_console = term.starts_with("linux");
        let colors = if is_set("NO_COLOR") || (variable("CLICOLOR") == "0" && !is_forced) {
            Colors::None
        } else if is_linux_console {
            Colors::Basic
        } else if claims_full && !is_screen {
            Colors::Full
        } else if claims_full || names_palette {
            Colors::Palette
        } else {
            Colors::Basic
        };
        let is_light = matches!(variable("COLORFGBG").rsplit(';').next(), Some("7" | "15"));
        Self { colors, is_light, needs_ascii: false, is_linux_console, is_touch: false }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_variables_give_the_colours() {
        for (variables, colors) in [
            ("TERM=xterm", Colors::Basic),
            ("TERM=xterm-256color", Colors::Palette),
            ("TERM=xterm COLORTERM=truecolor", Colors::Full),
            ("TERM=xterm-256color COLORTERM=truecolor STY=1.pts", Colors::Palette),
            ("TERM=screen-256color COLORTERM=truecolor TMUX=/tmp/t", Colors::Full),
            ("TERM=linux COLORTERM=truecolor", Colors::Basic),
            ("TERM=xterm NO_COLOR=1 CLICOLOR_FORCE=1", Colors::None),
            ("TERM=xterm CLICOLOR=0", Colors::None),
            ("TERM=xterm CLICOLOR=0 CLICOLOR_FORCE=1", Colors::Basic),
        ] {
            let caps = TerminalCaps::from_variables(|name| {
                let value = |pair: &'static str| pair.strip_prefix(name)?.strip_prefix('=');
                variables.split(' ').find_map(value).unwrap_or_default().into()
            });
            assert_eq!(caps.colors, colors, "{variables}");
        }
    }
}
