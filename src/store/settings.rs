//! What the player can set. One list makes the fields, the settings screen and the file's comments.

/// A value with a few names to choose from.
trait Choice: Sized {
    const NAMES: &'static [&'static str];
    fn name(&self) -> &'static str;
    fn from_name(name: &str) -> Option<Self>;
}

impl Choice for bool {
    const NAMES: &'static [&'static str] = &["true", "false"];

    fn name(&self) -> &'static str {
        if *self { "true" } else { "false" }
    }

    fn from_name(name: &str) -> Option<Self> {
        name.parse().ok()
    }
}

macro_rules! choices {
    ($($name:ident { $($variant:ident = $text:literal),+ })+) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum $name { $($variant),+ }

        impl Choice for $name {
            const NAMES: &'static [&'static str] = &[$($text),+];

            fn name(&self) -> &'static str {
                Self::NAMES[*self as usize]
            }

            fn from_name(name: &str) -> Option<Self> {
                [$(Self::$variant),+].into_iter().find(|choice| choice.name() == name)
            }
        }
    )+};
}

choices! {
    ThemeName { Auto = "auto", Dark = "dark", Light = "light", Contrast = "contrast" }
    Colors { Auto = "auto", Full = "24-bit", Palette = "256", Basic = "16", None = "none" }
    TileColors { Rows = "rows", Fringe = "fringe" }
    TileSize { Auto = "auto", Large = "large", Medium = "medium", Small = "small" }
    MoveCount { Single = "single", Multi = "multi" }
    HintWay { Rows = "rows", Shortest = "shortest" }
    Arrows { Tile = "tile", Gap = "gap" }
    Preset { Standard = "standard", Vim = "vim", Wasd = "wasd" }
}

/// The headings of the settings screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
pub(crate) enum Section {
    Look,
    Slide,
    Blur,
    Controls,
}

/// One line of the settings screen, and one key of the file.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Setting {
    pub key: &'static str,
    pub section: Section,
    pub label: &'static str,
    pub about: &'static str,
    pub choices: &'static [&'static str],
    pub get: fn(&Settings) -> &'static str,
    /// Says whether the name was one of the choices.
    pub set: fn(&mut Settings, &str) -> bool,
}

/// The keys that the file gives to one command. The game judges the names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Binding {
    pub command: String,
    pub keys: Vec<String>,
    pub line: usize,
}

macro_rules! settings {
    ($($field:ident: $type:ty = $default:expr, $section:ident, $label:literal, $about:literal;)+) => {
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub(crate) struct Settings {
            $(pub $field: $type,)+
            pub bindings: Vec<Binding>,
        }

        impl Default for Settings {
            fn default() -> Self {
                Self { $($field: $default,)+ bindings: Vec::new() }
            }
        }

        impl Setting {
            pub const ALL: &[Self] = &[$(Self {
                key: stringify!($field),
                section: Section::$section,
                label: $label,
                about: $about,
                choices: <$type as Choice>::NAMES,
                get: |settings| settings.$field.name(),
                set: |settings, name| Choice::from_name(name).map(|value| settings.$field = value).is_some(),
            }),+];
        }
    };
}

settings! {
    theme: ThemeName = ThemeName::Auto, Look, "Theme", "Auto is light or dark, as the window is.";
    colors: Colors = Colors::Auto, Look, "Colours", "Auto follows NO_COLOR, COLORTERM and TERM.";
    ascii: bool = false, Look, "ASCII only", "Draws with plain characters, for any font.";
    animation: bool = true, Look, "Animation", "Animates tiles, drops and wins.";
    tile_colors: TileColors = TileColors::Rows, Slide, "Tile colours", "By home row, or by fringe: top row, left column, and so on.";
    large_digits: bool = true, Look, "Large digits", "Draws the numbers large in a large window.";
    picture: bool = false, Slide, "Picture", "Cuts a picture into the tiles.";
    arrows: Arrows = Arrows::Tile, Controls, "Arrows move", "An arrow moves a tile that way, or the gap.";
    mouse: bool = true, Controls, "Mouse", "Off leaves the mouse to the terminal, for selecting text.";
    hover: bool = false, Controls, "Hover moves", "Tiles slide when the pointer passes over them.";
    preset: Preset = Preset::Standard, Controls, "Keys", "Vim and wasd add those keys, and move the commands that clash.";
    tile_size: TileSize = TileSize::Auto, Slide, "Tile size", "Auto fills the window. Smaller tiles are quicker with a mouse.";
    dim_home: bool = true, Slide, "Dim tiles at home", "A tile in its own place is dimmed, so the rest stand out.";
    clock: bool = true, Look, "Clock", "Shows the clock while you play.";
    sitting: bool = true, Slide, "This session", "Shows your latest times and averages beside the Slide board.";
    metric: MoveCount = MoveCount::Single, Slide, "Count moves", "With multi, a run of tiles is one move, for par and hints too. Records and stars count single tiles.";
    hint: HintWay = HintWay::Rows, Slide, "Hints", "Hints teach row by row, or give the shortest way.";
    fits: bool = true, Blur, "List of fits", "Blur lists the drops that fit over the cursor's cell.";
}

impl Setting {
    pub fn named(key: &str) -> Self {
        *Self::ALL.iter().find(|setting| setting.key == key).expect("there is such a setting")
    }

    pub fn is_switch(&self) -> bool {
        self.choices == bool::NAMES
    }
}
