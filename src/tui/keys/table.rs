//! The one table of commands. The key map, the settings page and the manual's list come from it,
//! and so do the keys that the footer and the help page name.

use crate::slide::Move;
use crate::store::Arrows;

/// Where a key is pressed: on a puzzle's screen or on a page. Commands that share no scope may
/// share a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub(crate) enum Scope {
    Slide,
    Blur,
    BlurReview,
    Calendar,
    Detours,
    Editor,
    EditorPack,
    EditorPrompt,
    Help,
    Lessons,
    Levels,
    Menu,
    NewGame,
    Open,
    Pause,
    Records,
    Settings,
    Share,
    SlideReview,
    Submenu,
}

/// Each row has the name in `[keys]`, the default keys, the scopes and a description.
macro_rules! commands {
    ($($variant:ident $name:literal [$($key:literal),*] $scopes:tt $about:literal;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Command { $($variant),+ }

        impl Command {
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// Its name in the settings file.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),+ }
            }

            pub fn about(self) -> &'static str {
                match self { $(Self::$variant => $about),+ }
            }

            pub fn scopes(self) -> &'static [Scope] {
                match self { $(Self::$variant => scopes!($scopes)),+ }
            }

            pub(super) fn default_keys(self) -> &'static [&'static str] {
                match self { $(Self::$variant => &[$($key),*]),+ }
            }
        }
    };
}

macro_rules! scopes {
    (everywhere) => { <Scope as strum::VariantArray>::VARIANTS };
    (($($scope:ident),+)) => { &[$(Scope::$scope),+] };
}

// The second key of each drop's size is what an AZERTY keyboard types there without Shift.
commands! {
    Left "left" ["left"] everywhere "Move left";
    Up "up" ["up"] everywhere "Move up";
    Down "down" ["down"] everywhere "Move down";
    Right "right" ["right"] everywhere "Move right";
    FarLeft "far_left" ["shift-left"] everywhere "Left, to the edge";
    FarUp "far_up" ["shift-up", "ctrl-u"] everywhere "Up, to the edge";
    FarDown "far_down" ["shift-down", "ctrl-d"] everywhere "Down, to the edge";
    FarRight "far_right" ["shift-right"] everywhere "Right, to the edge";
    Act "place" ["space"] everywhere "Place the drop, or go on";
    Confirm "confirm" ["enter"] everywhere "Choose";
    Undo "undo" ["u"] (Slide, Blur, Records, Editor, EditorPack) "Undo";
    Redo "redo" ["y"] (Slide, Blur, Editor, EditorPack) "Redo";
    Restart "restart" ["r"] (Slide, Blur, SlideReview, BlurReview, Records) "Restart";
    New "new" ["n"] (Slide, Blur, SlideReview, BlurReview, Editor, Lessons, Records) "New";
    Pause "pause" ["p"] (Slide, Blur, Pause) "Pause";
    More "faster" ["+", "="] (Slide, Blur, Editor) "Larger, or faster";
    Less "slower" ["-", "_"] (Slide, Blur, Editor) "Smaller, or slower";
    Small "small" ["1", "&"] (Blur, Editor) "Small drop";
    Medium "medium" ["2", "é"] (Blur, Editor) "Medium drop";
    Large "large" ["3", "\""] (Blur, Editor) "Large drop";
    Fade "fade" ["4", "'"] (Editor) "Fade a cell, in the editor";
    Lift "lift" ["x", "backspace", "delete"] (Blur, Settings, Records, Editor, EditorPack) "Take away";
    Fits "fits" ["f"] (Blur, BlurReview) "Next drop that fits here";
    Pencil "pencil" ["m"] (Blur) "Pencil the drop in";
    Cross "cross" ["c"] (Blur, BlurReview) "Cross the drop out";
    Check "check" ["k"] (Blur) "Check my drops";
    Hint "hint" ["h"] (Slide, Blur, SlideReview, Detours) "Hint; press again for more";
    Solve "solve" ["s"] (Slide, Blur) "Watch a solution";
    Review "review" ["e"] (Slide, Blur, SlideReview, BlurReview, Records) "Review the game";
    View "view" ["v"] (Slide, Blur, SlideReview, BlurReview, Records, Editor) "The other view";
    Menu "options" ["o"] (Slide, Blur, SlideReview, BlurReview, Menu, Submenu, Levels, Editor, EditorPack) "Menu";
    Learn "learn" ["l"] (Slide, Blur, SlideReview, BlurReview, Lessons) "Lessons; in a review, practise";
    Daily "daily" ["d"] (Slide, Blur, Calendar) "Daily puzzles";
    Switch "switch" ["tab", "backtab"] everywhere "The other puzzle";
    Records "records" ["t"] (Slide, Blur, SlideReview, BlurReview, Records, Menu) "Records";
    Share "share" ["i"] (Slide, Blur, SlideReview, BlurReview, Share, Levels) "Share";
    Settings "settings" [","] (Slide, Blur, SlideReview, BlurReview, Settings, Menu) "Settings";
    Edit "edit" ["ctrl-e"] (Slide, Blur, Menu) "Level editor";
    SaveLevel "save_level" ["ctrl-s"] (Editor) "Save the level in a pack";
    Help "help" ["?", "f1"] everywhere "Rules and keys";
    First "first" ["home"] everywhere "To the start";
    Last "last" ["end", "g"] everywhere "Skip to the end";
    PageUp "page_up" ["pgup"] everywhere "Scroll up";
    PageDown "page_down" ["pgdn"] everywhere "Scroll down";
    Back "back" ["esc"] everywhere "Close or cancel";
    Quit "quit" ["q"] everywhere "Quit";
}

/// Stored settings may give keys to these commands, which the game no longer has.
pub(super) const RETIRED: [&str; 20] = [
    "add_level",
    "bookmark",
    "compare",
    "copy_board",
    "delete",
    "distance",
    "keep_lines",
    "lesson",
    "mend",
    "move_down",
    "move_up",
    "new_sitting",
    "open_pack",
    "play",
    "practice",
    "rename",
    "rename_pack",
    "resize",
    "return",
    "tool",
];

impl Command {
    pub const ARROWS: &[Self] = &[Self::Left, Self::Up, Self::Down, Self::Right];
    pub const FAR_ARROWS: &[Self] = &[Self::FarLeft, Self::FarUp, Self::FarDown, Self::FarRight];

    /// The step across and down, if this is an arrow of either kind.
    pub fn step(self) -> Option<(isize, isize)> {
        match self {
            Self::Left | Self::FarLeft => Some((-1, 0)),
            Self::Up | Self::FarUp => Some((0, -1)),
            Self::Down | Self::FarDown => Some((0, 1)),
            Self::Right | Self::FarRight => Some((1, 0)),
            _ => None,
        }
    }

    /// The way that an arrow slides a tile.
    pub fn tile_move(self, arrows: Arrows) -> Option<Move> {
        let direction = Move::ALL.into_iter().find(|way| Some(way.step()) == self.step())?;
        Some(if arrows == Arrows::Gap { direction.opposite() } else { direction })
    }

    /// Whether this is an arrow that goes all the way.
    pub fn is_far(self) -> bool {
        Self::FAR_ARROWS.contains(&self)
    }

    /// Whether it makes a game assisted.
    pub fn is_assist(self) -> bool {
        matches!(self, Self::Hint | Self::Solve | Self::Review | Self::Check)
    }

    /// Whether it makes sense while the board cannot be seen.
    pub fn needs_no_board(self) -> bool {
        use Command::*;
        matches!(self, Menu | Switch | Records | Edit | Settings | Help | Back | Quit)
            || matches!(self, New | More | Less | Pause | Learn | Daily)
    }

    /// Whether the menu does the same, so that a player may well give its key to another command.
    pub fn is_shortcut(self) -> bool {
        matches!(self, Self::Learn | Self::Daily)
    }

    pub fn works_in(self, scope: Scope) -> bool {
        self.scopes().contains(&scope)
    }

    /// Whether the two would clash if they had the same key.
    pub fn shares_scope_with(self, other: Self) -> bool {
        self.scopes().iter().any(|&scope| other.works_in(scope))
    }
}

/// Some commands and what they do, as a row of the help page.
pub(crate) type KeyRow = (&'static [Command], &'static str);
