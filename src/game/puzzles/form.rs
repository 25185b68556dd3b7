//! How the form for a new puzzle shows a recipe.

#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub label: &'static str,
    pub about: &'static str,
    pub value: FieldValue,
}

#[derive(Clone, Debug)]
pub(crate) enum FieldValue {
    Choice { names: Vec<&'static str>, chosen: usize },
    Number { number: Option<u32>, if_empty: &'static str },
}

/// Changes a field to a number, or to the choice with that index. 0 empties a number.
pub(crate) type Setter<Recipe> = fn(Recipe, u32) -> Recipe;
