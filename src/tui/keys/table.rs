//! The one table of commands. The key map, the footer, the help page, the settings page and the
//! manual's list all come from it.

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
    OpenFile,
    Pause,
    Records,
    Settings,
    Share,
    SlideReview,
}

/// Each row has the name in `[keys]`, the default keys, the scopes and a description. Where a
/// command means two things, the description is "Slide's / Blur's", with `-` for nothing.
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

            fn meanings(self) -> &'static str {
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

commands! {
    Left "left" ["left"] everywhere "Move left";
    Up "up" ["up"] everywhere "Move up";
    Down "down" ["down"] everywhere "Move down";
    Right "right" ["right"] everywhere "Move right";
    FarLeft "far_left" ["shift-left"] everywhere "Left, to the edge";
    FarUp "far_up" ["shift-up", "ctrl-u"] everywhere "Up, to the edge";
    FarDown "far_down" ["shift-down", "ctrl-d"] everywhere "Down, to the edge";
    FarRight "far_right" ["shift-right"] everywhere "Right, to the edge";
    Hint "hint" ["h"] (Slide, Blur) "Hint; press again for more";
    Solve "solve" ["s"] (Slide, Blur) "Watch a solution";
    Undo "undo" ["u"] (Slide, Blur, Records, Editor, EditorPack) "Undo";
    Redo "redo" ["y"] (Slide, Blur, Editor, EditorPack) "Redo";
    Restart "restart" ["r"] (Slide, Blur, SlideReview, BlurReview) "Restart";
    New "new" ["n"] (Slide, Blur, SlideReview, BlurReview, Editor) "New puzzle";
    Menu "options" ["o"] (Slide, Blur, SlideReview, BlurReview, Menu, Levels, Editor, EditorPack) "Menu";
    Switch "switch" ["tab", "backtab"] everywhere "The other puzzle";
    Lesson "lesson" ["l"] (Slide, Blur, Lessons) "Lesson on or off / Lessons";
    Review "review" ["e"] (Slide, Blur, SlideReview, BlurReview, Records) "Review the game";
    Records "records" ["t"] (Slide, Blur, SlideReview, BlurReview, Records, Menu) "Records";
    Share "share" ["i"] (Slide, Blur, SlideReview, BlurReview, Share) "Share the game";
    Pause "pause" ["p"] (Slide, Blur, Pause) "Pause";
    Settings "settings" [","] (Slide, Blur, SlideReview, BlurReview, Settings, Menu) "Settings";
    Help "help" ["?", "f1"] everywhere "Rules and keys";
    Distance "distance" ["d"] (Slide) "Show the distance left";
    View "view" ["v"] (Slide, Blur, SlideReview, BlurReview, Records) "Show a picture's numbers, or more of a large board / Outline your drops, or show the original ink";
    Small "small" ["1"] (Blur, Editor) "Small drop";
    Medium "medium" ["2"] (Blur, Editor) "Medium drop";
    Large "large" ["3"] (Blur, Editor) "Large drop";
    Act "place" ["space"] everywhere "Next board / Place the drop";
    Confirm "confirm" ["enter"] everywhere "Choose";
    Lift "lift" ["x", "backspace", "delete"] (Blur, Settings, Editor, EditorPack) "Lift a drop";
    Fits "fits" ["f"] (Blur, BlurReview) "Next drop that fits here";
    Pencil "pencil" ["m"] (Blur) "Pencil the drop in";
    Cross "cross" ["c"] (Blur) "Cross the drop out";
    More "faster" ["+", "="] (Slide, Blur) "A larger board; in a replay, faster / -";
    Less "slower" ["-", "_"] (Slide, Blur) "A smaller board; in a replay, slower / -";
    First "first" ["home"] everywhere "To the start";
    Last "last" ["end", "g"] everywhere "Skip to the end";
    PageUp "page_up" ["pgup"] everywhere "Scroll up";
    PageDown "page_down" ["pgdn"] everywhere "Scroll down";
    Back "back" ["esc"] everywhere "Close or cancel";
    Quit "quit" ["q"] everywhere "Quit";
    KeepLines "keep_lines" ["c"] (Slide) "Hint that keeps your rows";
    Compare "compare" ["c"] (SlideReview, Detours) "Compare with the better line";
    Delete "delete" ["x", "delete"] (Records) "Delete a game";
    NewSession "new_sitting" ["n"] (Records) "Start a new sitting";
    Check "check" ["k"] (Blur) "Am I right so far? Press again to undo mistakes";
    Bookmark "bookmark" ["b"] (Blur) "Set a bookmark";
    Return "return" ["j"] (Blur) "Jump back to the bookmark";
    Practice "practice" ["p"] (Lessons) "Practise a technique";
    Edit "edit" ["ctrl-e"] (Slide, Blur, Menu) "Level editor";
    Tool "tool" ["v"] (Editor) "Editor: slide or swap tiles";
    Mend "mend" ["m"] (Editor) "Editor: make it solvable";
    Fade "fade" ["f"] (Editor) "Editor: fade a cell";
    Resize "resize" ["r"] (Editor) "Editor: board size";
    Play "play" ["p"] (Editor, EditorPack) "Editor: play the board";
    CopyBoard "copy_board" ["c"] (Editor) "Editor: copy the board";
    AddLevel "add_level" ["+", "="] (Editor) "Editor: add to a pack";
    SaveLevel "save_level" ["ctrl-s"] (Editor) "Editor: save the level";
    MoveUp "move_up" ["["] (EditorPack) "Pack: move a level up";
    MoveDown "move_down" ["]"] (EditorPack) "Pack: move a level down";
    Rename "rename" ["r"] (EditorPack) "Pack: rename a level";
    RenamePack "rename_pack" ["t"] (EditorPack) "Pack: name the pack";
    OpenPack "open_pack" ["f"] (EditorPack) "Pack: open another";
}

/// The headings that commands are listed under.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub(crate) enum Group {
    Play,
    Help,
    Game,
    Places,
    Pages,
}

impl Group {
    pub fn title(self) -> &'static str {
        match self {
            Self::Play => "Keys to play",
            Self::Help => "Keys for help",
            Self::Game => "Keys for the game",
            Self::Places => "Keys to go somewhere",
            Self::Pages => "Keys on pages",
        }
    }
}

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

    pub fn group(self) -> Group {
        use Command::*;
        match self {
            Hint | Solve | Lesson | Review | Distance | KeepLines | Check => Group::Help,
            Undo | Redo | Restart | New | More | Less | Pause | Share => Group::Game,
            Menu | Switch | Records | Edit | Settings | Help | Back | Quit => Group::Places,
            Confirm | First | Last | PageUp | PageDown => Group::Pages,
            _ if self.works_in(Scope::Slide) || self.works_in(Scope::Blur) => Group::Play,
            _ => Group::Pages,
        }
    }

    /// What it does, for a list of all commands.
    pub fn about(self) -> &'static str {
        self.meanings().trim_start_matches("- / ").trim_end_matches(" / -")
    }

    /// What it does on one puzzle's screen, if anything.
    pub fn about_in(self, scope: Scope) -> Option<&'static str> {
        let (slide, blur) =
            self.meanings().split_once(" / ").unwrap_or((self.meanings(), self.meanings()));
        let about = if scope == Scope::Slide { slide } else { blur };
        (self.works_in(scope) && self.group() != Group::Pages && about != "-").then_some(about)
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

    /// Whether it makes a game assisted. Blur's lessons are on boards of their own.
    pub fn is_assist(self, scope: Scope) -> bool {
        matches!(self, Self::Hint | Self::Solve | Self::Distance | Self::Review | Self::Check)
            || (self == Self::Lesson && scope == Scope::Slide)
    }

    /// Whether it makes sense while the board cannot be seen.
    pub fn needs_no_board(self) -> bool {
        self.group() == Group::Places
            || matches!(self, Self::New | Self::More | Self::Less | Self::Pause)
    }

    pub fn works_in(self, scope: Scope) -> bool {
        self.scopes().contains(&scope)
    }

    /// Whether the two would clash if they had the same key.
    pub fn shares_scope_with(self, other: Self) -> bool {
        self.scopes().iter().any(|&scope| other.works_in(scope))
    }
}
