//! What the game knows of the place where it runs.

#[derive(Clone, Debug)]
pub(crate) struct Host {
    /// The address of the game's page, for the links in what is shared.
    pub site: Option<String>,
    /// The path of a file that was dropped on the window, if a paste is one.
    pub dropped_path: fn(&str) -> Option<String>,
}
