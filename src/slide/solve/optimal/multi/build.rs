//! The breadth-first search that fills a table, a plane of sequences at a time.
//!
//! A step of the search is two moves: sideways to any column, and then vertical. So the entries within
//! distance `d` are those within `d - 1`, and the neighbours of those within `d - 2`.

use std::ops::Range;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use memmap2::MmapMut;

use super::colouring::Colouring;
use super::numbering::SequenceNumbering;
use super::shuffle::{Choices, PlaneShuffler, Word, shifted};
use crate::Size;
use crate::slide::solve::optimal::memory::zeros;
use crate::slide::solve::optimal::pattern::order::Shift;
use crate::slide::solve::optimal::pattern::set_bits;
use crate::slide::solve::optimal::threads::share_work;

/// The planes that a thread takes at a time.
const CHUNK_PLANES: usize = 128;

/// A table this large is built on several threads, and is cut short once this share of its entries is
/// reached. The rest then get the next distance, which is a lower bound and saves several passes.
const LARGE_ENTRIES: usize = 1_000_000;
const ENOUGH_SHARE: f64 = 0.97;

/// The layers that exist at once.
const LAYERS: usize = 3;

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
) -> Option<MmapMut> {
    let graph = PlaneGraph::new(colouring);
    let (words, bits) = (graph.plane_words, colouring.counts().orders(1));
    let entries = colouring.entries();
    let (planes, is_large) = (entries / (words * bits), entries >= LARGE_ENTRIES);
    let threads = if is_large { threads } else { 1 };
    let full = Word::MAX >> (Word::BITS as usize - bits);
    let mut table = zeros(entries)?;

    // The goal's entry is 0. It stands for the goal itself, and for the positions one sideways move
    // from it, so the layers of both those distances hold it.
    let (home_column, home_row) = colouring.size.xy(colouring.gap_home);
    let goal = numbering.entry(colouring.goal_sequence(), home_row);
    let empty = || Layer::empty(planes, words);
    let mut layers: [Layer; LAYERS] = [empty()?, empty()?, empty()?];
    for layer in &mut layers[..2] {
        layer.words[goal / bits] = 1 << (goal % bits);
        layer.grew[goal / bits / words] = true;
    }

    let reached = AtomicUsize::new(1);
    for distance in 2.. {
        let [sources, last, layer] = &mut layers;
        if !sources.grew.contains(&true) && !last.grew.contains(&true) {
            break;
        }
        let (sources, last) = (&*sources, &*last);
        let is_last = is_large && reached.load(Relaxed) as f64 > ENOUGH_SHARE * entries as f64;
        // A vertical move reaches the goal itself only in the column of the gap's home.
        let columns =
            if distance == 2 { home_column..home_column + 1 } else { 0..colouring.size.width };
        let chunks = (0..).step_by(CHUNK_PLANES).zip(layer.grew.chunks_mut(CHUNK_PLANES));
        let chunks = chunks
            .zip(layer.words.chunks_mut(CHUNK_PLANES * words))
            .zip(table.chunks_mut(CHUNK_PLANES * words * bits));
        share_work(chunks, threads, stop, |(((first, grew), planes), entries)| {
            let (mut scratch, mut count) = (Scratch::new(words), 0);
            let planes = planes.chunks_mut(words).zip(entries.chunks_mut(words * bits));
            for ((number, grew), (plane, entries)) in (first..).zip(grew).zip(planes) {
                // This memory last held the layer before `sources`.
                let before = &last.words[number * words..][..words];
                if sources.grew[number] || last.grew[number] {
                    plane.copy_from_slice(before);
                }
                if is_last {
                    plane.fill(full);
                }
                let added = if is_last
                    || graph.gather(number, columns.clone(), sources, plane, &mut scratch)
                {
                    record(plane, before, entries, distance)
                } else {
                    0
                };
                *grew = added > 0;
                count += added;
            }
            reached.fetch_add(count, Relaxed);
        })?;
        if is_last {
            break;
        }
        layers.rotate_left(1);
    }
    Some(table)
}

/// Gives `distance` to the entries whose bits are new in `plane`, and returns how many there are.
fn record(plane: &[Word], before: &[Word], entries: &mut [u8], distance: u8) -> usize {
    let mut count = 0;
    let rows = entries.chunks_mut(entries.len() / plane.len());
    for ((now, before), entries) in plane.iter().zip(before).zip(rows) {
        for bit in set_bits(now ^ before) {
            entries[bit] = distance;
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
        columns: Range<usize>,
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
        for (column, downwards) in columns.flat_map(|column| [(column, true), (column, false)]) {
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
