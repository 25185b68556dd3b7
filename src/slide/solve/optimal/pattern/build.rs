//! The breadth-first search that fills a table, many orders at a time.
//!
//! Each placement has a plane of bits, one for each order that has been reached. Every slide
//! changes a placement's parity, so one level reads only the planes of one parity and writes only
//! those of the other. That needs no frontier, and no lock on any plane.

use super::order::{self, Block, Shift};
use super::placement::Numbering;
use super::shuffle::Shuffler;
use crate::slide::solve::optimal::memory::prefetch;
use crate::slide::solve::optimal::threads::share_work;

/// The blocks that a thread takes at a time.
const CHUNK_BLOCKS: usize = 2048;

/// The smallest table for which starting threads at every level saves time.
const PARALLEL_BLOCKS: usize = 16_384;

/// Room for the edges from a placement, for each of its tiles. The mean is always lower.
const EDGES_PER_TILE: usize = 3;

/// One prefetch loads a whole cache line.
const BLOCKS_PER_CACHE_LINE: usize = 64 / size_of::<Block>();

/// The moves between placements. Patterns with the same number of tiles share one graph.
pub struct PlacementGraph<'a> {
    numbering: &'a Numbering,
    shuffler: Shuffler,
    edges: Vec<Edge>,
    /// Where each placement's edges begin, and where the last one's end.
    starts: Vec<u32>,
}

#[derive(Clone, Copy)]
#[repr(C, packed(2))]
struct Edge {
    /// The placement reached, counted among those of its parity.
    target: u32,
    shift: Shift,
}

/// The planes that a level reads.
#[derive(Clone, Copy)]
struct Sources<'a> {
    planes: &'a [Block],
    /// By plane: whether the last level added to it.
    grew: &'a [bool],
}

impl<'a> PlacementGraph<'a> {
    /// `None` if told to stop, or out of memory.
    pub fn new(numbering: &'a Numbering, stop: &(impl Fn() -> bool + ?Sized)) -> Option<Self> {
        let geometry = numbering.geometry;
        let mut edges = Vec::new();
        edges.try_reserve_exact(Self::bytes(numbering) / size_of::<Edge>()).ok()?;
        let mut starts = vec![0];
        for placement in numbering.placements() {
            if stop() {
                return None;
            }
            let first = (1 - geometry.parity(placement.covered)) * numbering.counts[0];
            for slide in geometry.slides(placement) {
                let target = (numbering.number(slide.covered, slide.gap) - first) as u32;
                edges.push(Edge { target, shift: slide.shift });
            }
            starts.push(edges.len() as u32);
        }
        let shuffler = Shuffler::new(numbering.tiles, geometry.size.width - 1);
        Some(Self { numbering, shuffler, edges, starts })
    }

    /// An upper bound on the memory that a graph takes.
    pub fn bytes(numbering: &Numbering) -> usize {
        numbering.len() * numbering.tiles * EDGES_PER_TILE * size_of::<Edge>()
    }

    /// Sets in `table` bit 1 of each entry's distance from the first order of placement `goal`.
    /// `reached` is as long as `table`, and both start as zeros. `None` if told to stop.
    pub fn fill(
        &self,
        goal: usize,
        table: &mut [Block],
        reached: &mut [Block],
        threads: usize,
        stop: &(impl Fn() -> bool + Sync + ?Sized),
    ) -> Option<()> {
        let plane = order::blocks(self.numbering.tiles);
        let evens = self.numbering.counts[0];
        let chunk = CHUNK_BLOCKS.div_ceil(plane);
        let threads = if table.len() < PARALLEL_BLOCKS { 1 } else { threads };
        let mut grew = vec![false; self.numbering.len()];
        reached[goal * plane][0] = 1;
        grew[goal] = true;

        for distance in 1.. {
            let odd = (goal >= evens) == (distance % 2 == 0);
            let (table, _) = halves(table, evens * plane, odd);
            let (reached, planes) = halves(reached, evens * plane, odd);
            let (grew, source_grew) = halves(&mut grew, evens, odd);
            let sources = Sources { planes, grew: source_grew };

            let numbers = (if odd { evens } else { 0 }..).step_by(chunk);
            let bits = reached.chunks_mut(chunk * plane).zip(table.chunks_mut(chunk * plane));
            let chunks = numbers.zip(grew.chunks_mut(chunk)).zip(bits);
            share_work(chunks, threads, stop, |((first, grew), (reached, table))| {
                let mut scratch =
                    Scratch { plane: vec![Block::default(); plane], live: Vec::new() };
                let bits = reached.chunks_mut(plane).zip(table.chunks_mut(plane));
                for ((number, grew), (reached, table)) in (first..).zip(grew).zip(bits) {
                    *grew = self.gather(number, sources, reached, &mut scratch)
                        && record(&scratch.plane, reached, (distance & 2 != 0).then_some(table));
                }
            })?;
            if !grew.contains(&true) {
                break;
            }
        }
        Some(())
    }

    /// Sets `scratch` to a placement's `reached` plane plus every order that is one move from
    /// `sources`. Returns false, and does nothing, if no neighbour grew in the last level.
    fn gather(
        &self,
        number: usize,
        sources: Sources,
        reached: &[Block],
        scratch: &mut Scratch,
    ) -> bool {
        let edges = &self.edges[self.starts[number] as usize..self.starts[number + 1] as usize];
        let Scratch { plane, live } = scratch;
        live.clear();
        live.extend(edges.iter().filter(|edge| sources.grew[edge.target as usize]));
        if live.is_empty() {
            return false;
        }
        let source =
            |edge: &Edge| &sources.planes[edge.target as usize * reached.len()..][..reached.len()];

        for edge in &*live {
            for block in source(edge).iter().step_by(BLOCKS_PER_CACHE_LINE) {
                prefetch(block);
            }
        }
        plane.copy_from_slice(reached);
        for edge in live {
            if edge.shift.keeps_order() {
                let more = source(edge).as_flattened();
                for (bits, more) in plane.as_flattened_mut().iter_mut().zip(more) {
                    *bits |= more;
                }
            } else {
                self.shuffler.pull(edge.shift, source(edge), plane);
            }
        }
        true
    }
}

struct Scratch {
    plane: Vec<Block>,
    /// The edges to planes that grew in the last level.
    live: Vec<Edge>,
}

/// Replaces `reached` by `now`, and sets the new bits in `table` too. Returns whether there are any.
fn record(now: &[Block], reached: &mut [Block], table: Option<&mut [Block]>) -> bool {
    let (now, reached) = (now.as_flattened(), reached.as_flattened_mut());
    if now == reached {
        return false;
    }
    if let Some(table) = table {
        for ((bits, now), before) in table.as_flattened_mut().iter_mut().zip(now).zip(&*reached) {
            *bits |= now ^ before;
        }
    }
    reached.copy_from_slice(now);
    true
}

/// Splits `items` into the half to write and the half to read.
fn halves<T>(items: &mut [T], middle: usize, write_second: bool) -> (&mut [T], &[T]) {
    let (first, second) = items.split_at_mut(middle);
    if write_second { (second, first) } else { (first, second) }
}
