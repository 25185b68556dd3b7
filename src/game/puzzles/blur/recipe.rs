//! What a new Blur board is to be like.

use serde::{Deserialize, Serialize};

use crate::Size;
use crate::blur::{self, GenerateError, Generated, Level, Variant};
use crate::game::fields::is_default;
use crate::game::puzzles::{Field, FieldValue, Setter};
use crate::text::counted;

/// Each style's name in the form, and whether it is faded and sparse.
const STYLES: [(&str, bool, bool); 3] =
    [("plain", false, false), ("faded", true, false), ("sparse", false, true)];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct BlurRecipe {
    pub width: usize,
    pub height: usize,
    #[serde(default, skip_serializing_if = "is_default")]
    pub level: Option<Level>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub drops: Option<u32>,
    /// Some cells cannot be read.
    #[serde(default, skip_serializing_if = "is_default")]
    pub faded: bool,
    /// The board resists guessing.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tough: bool,
    /// Only a few cells have a number. Such a board is neither `faded` nor `tough`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sparse: bool,
}

impl BlurRecipe {
    pub fn at_level(level: Level) -> Self {
        Self { level: Some(level), ..Self::plain(None) }
    }

    /// The same on the cloth that suits its level and style.
    pub fn at_usual_size(self) -> Self {
        self.with_size(self.variant().usual_size(self.level))
    }

    pub fn generate(self, seed: u64) -> Result<Generated, GenerateError> {
        blur::generate(self.size(), self.drops, self.level, self.variant(), seed)
    }

    fn variant(self) -> Variant {
        Variant::default().faded(self.faded).tough(self.tough).sparse(self.sparse)
    }

    /// Hard and expert are sparse and the other levels plain, unless another style was chosen.
    fn with_level(self, level: Option<Level>) -> Self {
        let starts_sparse = |level| level >= Some(Level::Hard);
        let has_usual_style = !self.faded && self.sparse == starts_sparse(self.level);
        let sparse = if has_usual_style { starts_sparse(level) } else { self.sparse };
        self.changed_to(Self { level, sparse, ..self })
    }

    /// The size follows the level and the style, unless another was chosen.
    fn changed_to(self, changed: Self) -> Self {
        if self == self.at_usual_size() { changed.at_usual_size() } else { changed }
    }

    fn level_field(self) -> (Field, Setter<Self>) {
        let names = Level::ALL.map(Level::name).into_iter().chain(["usual"]).collect();
        let chosen = self.level.map_or(Level::ALL.len(), |level| level as usize);
        let field = Field {
            label: "Level",
            about: "Every level has one solution and needs no guess.",
            value: FieldValue::Choice { names, chosen },
        };
        (field, |recipe, index| recipe.with_level(Level::ALL.get(index as usize).copied()))
    }

    fn style_field(self) -> (Field, Setter<Self>) {
        let names = STYLES.map(|(name, ..)| name).to_vec();
        let chosen = usize::from(self.faded) + 2 * usize::from(self.sparse);
        let field = Field {
            label: "Style",
            about: "Faded cloth hides some numbers. Sparse gives only a few.",
            value: FieldValue::Choice { names, chosen },
        };
        (field, |recipe, index| {
            let (_, faded, sparse) = STYLES[index as usize];
            recipe.changed_to(Self { faded, sparse, ..recipe })
        })
    }

    fn drops_field(self) -> (Field, Setter<Self>) {
        let field = Field {
            label: "Drops",
            about: "Type a number, or let the level decide.",
            value: FieldValue::Number { number: self.drops, if_empty: "usual" },
        };
        (field, |recipe, drops| Self { drops: (drops > 0).then_some(drops), ..recipe })
    }

    pub fn plain(size: Option<Size>) -> Self {
        let Size { width, height } = size.unwrap_or(blur::DEFAULT_SIZE);
        Self { width, height, level: None, drops: None, faded: false, tough: false, sparse: false }
    }

    pub fn size(self) -> Size {
        Size::new(self.width, self.height)
    }

    pub fn with_size(self, Size { width, height }: Size) -> Self {
        Self { width, height, ..self }
    }

    pub fn fields(self) -> Vec<(Field, Setter<Self>)> {
        vec![self.level_field(), self.style_field(), self.drops_field()]
    }

    pub fn difficulty(self) -> Vec<String> {
        let parts = [
            self.level.map(|level| level.to_string()),
            self.faded.then(|| "faded".to_owned()),
            self.tough.then(|| "tough".to_owned()),
            self.sparse.then(|| "sparse".to_owned()),
            self.drops.map(|drops| counted(drops, "drop")),
        ];
        parts.into_iter().flatten().collect()
    }

    pub fn is_quick(self) -> bool {
        self.size().cells() <= blur::DEFAULT_SIZE.cells()
            && self.drops.is_none()
            && !self.faded
            && !self.tough
            && !self.sparse
    }

    /// The options of the command line that choose it, each after a space.
    pub fn flags(self) -> String {
        let flags = [
            self.level.map(|level| format!(" --level {level}")),
            self.faded.then(|| " --faded".to_owned()),
            self.tough.then(|| " --tough".to_owned()),
            self.sparse.then(|| " --sparse".to_owned()),
            self.drops.map(|drops| format!(" --drops {drops}")),
        ];
        flags.into_iter().flatten().collect()
    }
}
