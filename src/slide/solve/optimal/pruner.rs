//! An automaton that rejects a sequence of moves if an earlier one reaches the same position
//! (Taylor and Korf, 1993).
//!
//! Earlier means shorter, or as long and first in the order of [`Move::ALL`]. No part of the first
//! shortest solution is ever rejected, or that solution would not be the first.

use foldhash::HashSet;

use crate::Size;
use crate::slide::Move;

/// Where the gap is, and as much of the last moves as may yet matter. Before any move it is the
/// gap's cell.
pub type PrunerState = u16;

/// Enough bits for the number of any cell on a board that has tables.
const CELL_BITS: usize = 5;
const CELL_MASK: u128 = (1 << CELL_BITS) - 1;

/// The cell that the gap goes to.
pub fn gap_after(size: Size, gap: usize, direction: Move) -> Option<usize> {
    let (dx, dy) = direction.step();
    size.offset(gap, -dx, -dy)
}

pub struct Pruner {
    allowed: Vec<u8>,
    next: Vec<[PrunerState; 4]>,
}

/// A sequence of moves that is allowed, from some cell.
#[derive(Clone, Copy)]
struct MovePath {
    /// For each cell, the cell that its content started on, in [`CELL_BITS`] bits.
    contents: u128,
    gap: usize,
    /// The same without its last move, and without its first. The empty path has neither.
    shorter: Option<(u32, u32)>,
    /// The path that each move extends this one to, if that is allowed.
    longer: [Option<u32>; 4],
    /// Set if it begins a rejected sequence, and so must be remembered.
    state: Option<PrunerState>,
}

impl Pruner {
    /// The most memory that is taken, while it is made, by each path looked at.
    pub const BYTES_PER_PATH: usize = 160;

    /// Checks all sequences up to the greatest length for which there are at most `max_paths`.
    pub fn new(size: Size, max_paths: usize) -> Self {
        Self::up_to(size, max_paths, usize::MAX)
    }

    /// Rejects only a move that undoes the last, so that every shortest solution is kept.
    pub fn reversals_only(size: Size) -> Self {
        Self::up_to(size, usize::MAX, 2)
    }

    fn up_to(size: Size, max_paths: usize, max_length: usize) -> Self {
        let contents = (0..size.cells()).map(|cell| (cell as u128) << (CELL_BITS * cell)).sum();
        let empty = |gap| MovePath {
            contents,
            gap,
            shorter: None,
            longer: [None; 4],
            state: Some(gap as PrunerState),
        };
        let mut paths: Vec<MovePath> = (0..size.cells()).map(empty).collect();
        let mut states: Vec<usize> = (0..paths.len()).collect();
        let mut seen: HashSet<_> = paths.iter().map(|path| (path.contents, path.gap)).collect();

        let mut level = 0..paths.len();
        let mut length = 0;
        // One more move at most triples both the paths and the states.
        while !level.is_empty()
            && length < max_length
            && paths.len() + 3 * level.len() <= max_paths
            && states.len() <= usize::from(PrunerState::MAX) / 4
        {
            for (index, direction) in level.clone().flat_map(|i| Move::ALL.map(|m| (i, m))) {
                let MovePath { contents, gap: from, shorter, .. } = paths[index];
                let Some(gap) = gap_after(size, from, direction) else { continue };
                let tail = shorter.map_or(Some(gap as u32), |(_, tail)| {
                    paths[tail as usize].longer[direction as usize]
                });
                let Some(tail) = tail else { continue };
                let change =
                    (contents >> (CELL_BITS * from) ^ contents >> (CELL_BITS * gap)) & CELL_MASK;
                let contents =
                    contents ^ change << (CELL_BITS * from) ^ change << (CELL_BITS * gap);
                if seen.insert((contents, gap)) {
                    paths[index].longer[direction as usize] = Some(paths.len() as u32);
                    let shorter = Some((index as u32, tail));
                    paths.push(MovePath { contents, gap, shorter, longer: [None; 4], state: None });
                    continue;
                }
                let mut prefix = index;
                while let MovePath { state: state @ None, shorter: Some((head, _)), .. } =
                    &mut paths[prefix]
                {
                    *state = Some(states.len() as PrunerState);
                    states.push(prefix);
                    prefix = *head as usize;
                }
            }
            level = level.end..paths.len();
            length += 1;
        }
        assert!(
            states.len() <= usize::from(PrunerState::MAX),
            "the depth is too great for the states"
        );

        let longest_remembered = |mut index: u32| loop {
            let path = &paths[index as usize];
            match (path.state, path.shorter) {
                (None, Some((_, tail))) => index = tail,
                (state, _) => return state,
            }
        };
        let row = |&index: &usize| {
            paths[index].longer.map(|path| path.and_then(longest_remembered).unwrap_or(0))
        };
        let allowed = |&index: &usize| {
            paths[index].longer.iter().rfold(0, |bits, path| bits << 1 | u8::from(path.is_some()))
        };
        Self {
            allowed: states.iter().map(allowed).collect(),
            next: states.iter().map(row).collect(),
        }
    }

    /// A bit for each move that may come next.
    #[inline]
    pub fn allowed(&self, state: PrunerState) -> u8 {
        self.allowed[usize::from(state)]
    }

    /// The state after an allowed move, given as its place in [`Move::ALL`].
    #[inline]
    pub fn next(&self, state: PrunerState, direction: usize) -> PrunerState {
        self.next[usize::from(state)][direction]
    }
}
