//! The breadth-first search that fills a table, many orders at a time.
//!
//! Each placement has a plane of bits, one for each order that has been reached. Every slide
//! changes a placement's parity, so one level reads only the planes of one parity and writes only
//! those of the other. That needs no frontier, and no lock on any plane.

use std::sync::Mutex;
use std::thread;

use super::order::{self, BLOCK_ORDERS, Block, Shift};
use super::placement::Numbering;
use super::shuffle::Shuffler;
use crate::slide::solve::optimal::memory::prefetch;

/// The blocks that a thread takes at a time.
const SHARE_BLOCKS: usize = 2048;

/// The least table for which starting threads at every level pays.
const PARALLEL_BLOCKS: usize = 16_384;

/// How placements lead to one another. Patterns with as many tiles share it.
pub struct Graph<'a> {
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

/// What the last level to write a plane did to it.
#[derive(Clone, Copy, Default)]
struct Progress {
    grew: bool,
    full: bool,
}

/// The planes that a level reads.
#[derive(Clone, Copy)]
struct Sources<'a> {
    planes: &'a [Block],
    progress: &'a [Progress],
}

impl<'a> Graph<'a> {
    /// `None` if told to stop, or out of memory.
    pub fn new(numbering: &'a Numbering, stop: &(impl Fn() -> bool + ?Sized)) -> Option<Self> {
        let grid = numbering.grid;
        let mut edges = Vec::new();
        edges.try_reserve_exact(Self::bytes(numbering) / size_of::<Edge>()).ok()?;
        let mut starts = vec![0];
        for placement in numbering.placements() {
            if stop() {
                return None;
            }
            let first = (1 - grid.parity(placement.covered)) * numbering.counts[0];
            grid.slides(placement).for_each(|slide| {
                let target = (numbering.number(slide.covered, slide.gap) - first) as u32;
                edges.push(Edge { target, shift: slide.shift });
            });
            starts.push(edges.len() as u32);
        }
        let shuffler = Shuffler::new(numbering.tiles, grid.size.width - 1);
        Some(Self { numbering, shuffler, edges, starts })
    }

    /// No less than the memory that a graph takes.
    pub fn bytes(numbering: &Numbering) -> usize {
        numbering.len() * numbering.tiles * 3 * size_of::<Edge>()
    }

    /// Sets in `table` bit 1 of each entry's distance from the first order of placement `goal`.
    /// `reached` is as long as `table`, and both start as zeros. `None` if told to stop.
    pub fn flood(
        &self,
        goal: usize,
        table: &mut [Block],
        reached: &mut [Block],
        threads: usize,
        stop: &(impl Fn() -> bool + Sync + ?Sized),
    ) -> Option<()> {
        let plane = order::blocks(self.numbering.tiles);
        let evens = self.numbering.counts[0];
        let share = SHARE_BLOCKS.div_ceil(plane);
        let threads = if table.len() < PARALLEL_BLOCKS { 1 } else { threads };
        let mut progress = vec![Progress::default(); self.numbering.len()];
        reached[goal * plane][0] = 1;
        progress[goal].grew = true;

        for distance in 1.. {
            let odd = (goal >= evens) == (distance % 2 == 0);
            let (table, _) = halves(table, evens * plane, odd);
            let (reached, planes) = halves(reached, evens * plane, odd);
            let (progress, source_progress) = halves(&mut progress, evens, odd);
            let sources = Sources { planes, progress: source_progress };

            let numbers = (if odd { evens } else { 0 }..).step_by(share);
            let bits = reached.chunks_mut(share * plane).zip(table.chunks_mut(share * plane));
            let shares = Mutex::new(numbers.zip(progress.chunks_mut(share)).zip(bits));
            let next_share = || shares.lock().ok()?.next().filter(|_| !stop());
            let work = || {
                let mut scratch =
                    Scratch { plane: vec![Block::default(); plane], live: Vec::new() };
                while let Some(((first, progress), (reached, table))) = next_share() {
                    let bits = reached.chunks_mut(plane).zip(table.chunks_mut(plane));
                    for ((number, progress), (reached, table)) in (first..).zip(progress).zip(bits)
                    {
                        progress.grew = false;
                        if !progress.full && self.gather(number, sources, reached, &mut scratch) {
                            let table = (distance & 2 != 0).then_some(table);
                            *progress = record(&scratch.plane, reached, table);
                        }
                    }
                }
            };
            thread::scope(|scope| {
                // A thread that cannot be started leaves its shares to the others.
                (1..threads).for_each(|_| drop(thread::Builder::new().spawn_scoped(scope, work)));
                work();
            });
            if stop() {
                return None;
            }
            if !progress.iter().any(|progress| progress.grew) {
                break;
            }
        }
        Some(())
    }

    /// Leaves in `scratch` a placement's `reached` plane and all that is one slide from `sources`.
    /// Says whether there was any neighbour to look at.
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
        live.extend(edges.iter().filter(|edge| sources.progress[edge.target as usize].grew));
        if live.is_empty() {
            return false;
        }
        let source =
            |edge: &Edge| &sources.planes[edge.target as usize * reached.len()..][..reached.len()];

        for edge in &*live {
            source(edge).iter().step_by(4).for_each(prefetch);
        }
        plane.copy_from_slice(reached);
        for edge in live {
            if edge.shift.keeps_order() {
                let more = source(edge).as_flattened();
                plane
                    .as_flattened_mut()
                    .iter_mut()
                    .zip(more)
                    .for_each(|(bits, more)| *bits |= more);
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

/// Replaces `reached` by `now`, and sets the new bits in `table` too.
fn record(now: &[Block], reached: &mut [Block], table: Option<&mut [Block]>) -> Progress {
    let mut common = [u8::MAX; size_of::<Block>()];
    for block in now {
        common = std::array::from_fn(|byte| common[byte] & block[byte]);
    }
    let full = u128::from_le_bytes(common) == (1 << BLOCK_ORDERS) - 1;

    let (now, reached) = (now.as_flattened(), reached.as_flattened_mut());
    if now == reached {
        return Progress { grew: false, full };
    }
    if let Some(table) = table {
        for ((bits, now), before) in table.as_flattened_mut().iter_mut().zip(now).zip(&*reached) {
            *bits |= now ^ before;
        }
    }
    reached.copy_from_slice(now);
    Progress { grew: true, full }
}

/// The part of `items` to write, and the other.
fn halves<T>(items: &mut [T], middle: usize, write_second: bool) -> (&mut [T], &[T]) {
    let (first, second) = items.split_at_mut(middle);
    if write_second { (second, first) } else { (first, second) }
}
