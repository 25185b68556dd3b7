//! The breadth-first search that fills a table, a plane of sequences at a time.
//!
//! A step of the search is two moves: sideways to any column, and then vertical. It runs once for each
//! axis that a solution may end along.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::colouring::Colouring;
use super::entry;
use super::numbering::SequenceNumbering;
use super::shuffle::{Choices, PlaneShuffler, Word, shifted};
use crate::Size;
use crate::platform::{TableMemory, zeros};
use crate::slide::Axis;
use crate::slide::solve::optimal::pattern::order::Shift;
use crate::slide::solve::optimal::pattern::set_bits;
use crate::slide::solve::optimal::threads::share_work;

/// The planes that a thread takes at a time.
const CHUNK_PLANES: usize = 128;

/// A table this large is built on several threads, and is cut short once this share of its entries is
/// reached. The rest then get the next distance, which is a lower bound and saves several passes.
const LARGE_ENTRIES: usize = 1_000_000;
const ENOUGH_SHARE: f64 = 0.97;

/// The layers that exist at once: one is read, and the other written.
const LAYERS: usize = 2;

/// An upper bound on the memory of a [`PlaneShuffler`].
const SHUFFLER_BYTES: usize = 2 << 20;

/// The memory that a build takes besides its table.
pub fn scratch_bytes(colouring: &Colouring) -> usize {
    LAYERS * colouring.entries() / colouring.counts().orders(1) * size_of::<Word>() + SHUFFLER_BYTES
}

/// A bit for each entry that is within some distance.
struct Layer {
    words: Vec<Word>,
    /// By plane: whether it has an entry at exactly that distance.
    grew: Vec<bool>,
}

impl Layer {
    /// `None` if out of memory.
    fn empty(planes: usize, plane_words: usize) -> Option<Self> {
        let mut words = Vec::new();
        words.try_reserve_exact(planes * plane_words).ok()?;
        words.resize(planes * plane_words, 0);
        Some(Self { words, grew: vec![false; planes] })
    }
}

/// The entries of a table. `None` if told to stop, or out of memory.
pub fn distances(
    colouring: &Colouring,
    numbering: &SequenceNumbering,
    threads: usize,
    stop: &(dyn Fn() -> bool + Sync),
) -> Option<TableMemory> {
    let graph = PlaneGraph::new(colouring);
    let (words, bits) = (graph.plane_words, colouring.counts().orders(1));
    let entries = colouring.entries();
    let (planes, is_large) = (entries / (words * bits), entries >= LARGE_ENTRIES);
    let threads = if is_large { threads } else { 1 };
    let full = Word::MAX >> (Word::BITS as usize - bits);
    let mut table = zeros(entries)?;
    let (home_column, home_row) = colouring.size.xy(colouring.gap_home);
    let goal = numbering.entry(colouring.goal_sequence(), home_row);
    let mut layers: [Layer; LAYERS] = [Layer::empty(planes, words)?, Layer::empty(planes, words)?];

    // Both searches stop at the same step, so that an entry's counts stay close.
    let mut last_step = entry::MAX_STEPS;
    for ending in [Axis::Horizontal, Axis::Vertical] {
        for layer in &mut layers {
            layer.words.fill(0);
            layer.grew.fill(false);
        }
        let reached = AtomicUsize::new(0);
        layers[0].words[goal / bits] = 1 << (goal % bits);
        layers[0].grew[goal / bits / words] = true;
        for step in 1.. {
            let [sources, layer] = &mut layers;
            // The last vertical move ends the solution only if it is in the column of the gap's home.
            let is_open =
                |&column: &usize| step > 1 || (column == home_column) == (ending == Axis::Vertical);
            let columns: Vec<usize> = (0..colouring.size.width).filter(is_open).collect();
            let (is_last, code) = (step == last_step, entry::code(ending, step));
            let chunks = (0..).step_by(CHUNK_PLANES).zip(layer.grew.chunks_mut(CHUNK_PLANES));
            let chunks = chunks
                .zip(layer.words.chunks_mut(CHUNK_PLANES * words))
                .zip(table.chunks_mut(CHUNK_PLANES * words * bits));
            share_work(chunks, threads, stop, |(((first, grew), planes), entries)| {
                let (mut scratch, mut count) = (Scratch::new(words), 0);
                let planes = planes.chunks_mut(words).zip(entries.chunks_mut(words * bits));
                for ((number, grew), (plane, entries)) in (first..).zip(grew).zip(planes) {
                    // This memory last held the layer before `sources`.
                    let before = &sources.words[number * words..][..words];
                    if sources.grew[number] {
                        plane.copy_from_slice(before);
                    }
                    if is_last {
                        plane.fill(full);
                    }
                    let has_source =
                        is_last || graph.gather(number, &columns, sources, plane, &mut scratch);
                    let added = if has_source { record(plane, before, entries, code) } else { 0 };
                    *grew = added > 0;
                    count += added;
                }
                reached.fetch_add(count, Relaxed);
            })?;
            if step == 1 {
                // A path that only passes through the goal's entry may not end in just any column.
                for layer in &mut layers {
                    layer.words[goal / bits] &= !(1 << (goal % bits));
                }
            }
            layers.reverse();
            if is_last {
                break;
            }
            let share = reached.load(Relaxed) as f64 / entries as f64;
            if is_large && ending == Axis::Horizontal && share > ENOUGH_SHARE {
                last_step = step + 1;
            }
        }
    }
    table[goal] = entry::GOAL;
    Some(table)
}

/// Adds `code` to the entries whose bits are new in `plane`, and returns how many there are.
fn record(plane: &[Word], before: &[Word], entries: &mut [u8], code: u8) -> usize {
    let mut count = 0;
    let rows = entries.chunks_mut(entries.len() / plane.len());
    for ((now, before), entries) in plane.iter().zip(before).zip(rows) {
        for bit in set_bits(now ^ before) {
            entries[bit] = entries[bit].wrapping_add(code);
            count += 1;
        }
    }
    count
}

/// The moves between planes. A plane is a row for the gap, and the places of the second pair.
struct PlaneGraph {
    size: Size,
    places: Choices,
    plane_words: usize,
    shuffler: PlaneShuffler,
}

/// One tile's part in a move.
#[derive(Clone, Copy)]
struct TileStep {
    /// The plane reached.
    plane: usize,
    /// The tile's pair of colours, and what the step does to the order within that pair.
    pair: usize,
    shift: Shift,
}

struct Scratch {
    steps: Vec<TileStep>,
    planes: [Vec<Word>; 2],
}

impl Scratch {
    fn new(words: usize) -> Self {
        Self { steps: Vec::new(), planes: [vec![0; words], vec![0; words]] }
    }
}

impl PlaneGraph {
    fn new(colouring: &Colouring) -> Self {
        let (size, counts) = (colouring.size, colouring.counts());
        Self {
            size,
            places: Choices::new(counts.tiles(), counts.pair(1).0),
            plane_words: counts.orders(0),
            shuffler: PlaneShuffler::new(counts, size.width - 1),
        }
    }

    /// Adds to `plane` each sequence that a vertical move in one of `columns` takes into `sources`.
    /// Returns false if none of the planes that those moves reach has grown.
    fn gather(
        &self,
        number: usize,
        columns: &[usize],
        sources: &Layer,
        plane: &mut [Word],
        scratch: &mut Scratch,
    ) -> bool {
        let mut has_source = false;
        let Scratch { steps, planes: [carried, nearer] } = scratch;
        let source =
            |step: &TileStep| &sources.words[step.plane * self.plane_words..][..self.plane_words];
        let sets = &self.places.sets;
        let (row, places) = (number / sets.len(), sets[number % sets.len()]);
        for (column, downwards) in
            columns.iter().flat_map(|&column| [(column, true), (column, false)])
        {
            self.run(places, column, row, downwards, steps);
            while steps.pop_if(|step| !sources.grew[step.plane]).is_some() {}
            // Working back from the far end of the run serves its every length in one pass.
            let Some(mut step) = steps.pop() else { continue };
            let mut further = source(&step);
            while let Some(before) = steps.pop() {
                nearer.copy_from_slice(source(&before));
                self.shuffler.pull(step.pair, step.shift, further, nearer);
                std::mem::swap(carried, nearer);
                further = carried;
                step = before;
            }
            self.shuffler.pull(step.pair, step.shift, further, plane);
            has_source = true;
        }
        has_source
    }

    /// Adds the steps that take the gap to the bottom or the top of its column.
    fn run(
        &self,
        mut places: u16,
        column: usize,
        row: usize,
        downwards: bool,
        steps: &mut Vec<TileStep>,
    ) {
        let Size { width, height } = self.size;
        for count in 1..=if downwards { height - 1 - row } else { row } {
            let new_row = if downwards { row + count } else { row - count };
            // The tile passes all those between the gap's two cells in reading order.
            let first = self.size.cell(column, if downwards { new_row - 1 } else { new_row }) as u8;
            let last = first + width as u8 - 1;
            let (from, to) = if downwards { (last, first) } else { (first, last) };
            let after = shifted(places, Shift { from, to });
            let pair = usize::from(places >> from & 1);
            let place_in_pair = |places: u16, place: u8| {
                let second = (places & ((1 << place) - 1)).count_ones() as u8;
                if pair == 1 { second } else { place - second }
            };
            let shift = Shift { from: place_in_pair(places, from), to: place_in_pair(after, to) };
            let rank = usize::from(self.places.ranks[usize::from(after)]);
            steps.push(TileStep { plane: new_row * self.places.sets.len() + rank, pair, shift });
            places = after;
        }
    }
}
