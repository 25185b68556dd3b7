//! The stars for a Slide level.

use crate::game::Marks;

use crate::text::counted;

/// The most moves that earn two stars, and three.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct StarLimits {
    pub two: u32,
    pub three: u32,
}

impl StarLimits {
    /// Two stars take 1.5 × par or, if that is more, a clean solve by the lesson's method. That
    /// gets a fifth to spare, as people do not find every shortest route.
    pub fn new(par: u32, method: Option<u32>) -> Self {
        let by_method = method.map_or(0, |moves| moves.saturating_add(moves / 5));
        Self { two: by_method.max(par.saturating_add(par / 2)), three: par }
    }

    /// For a game finished with no help.
    pub fn stars(self, moves: u32) -> u8 {
        1 + u8::from(moves <= self.two) + u8::from(moves <= self.three)
    }
}

/// What two stars take, and three.
pub(crate) fn star_rules(marks: Marks) -> [String; 2] {
    match marks.par.filter(|_| marks.method_moves.is_some()) {
        Some(par) => {
            let StarLimits { two, three } = StarLimits::new(par.length, marks.method_moves);
            [
                format!("no help, up to {}", counted(two, "move")),
                format!("no help, {}", counted(three, "move")),
            ]
        }
        None => ["no help, up to … moves".into(), "no help, par".into()],
    }
}
