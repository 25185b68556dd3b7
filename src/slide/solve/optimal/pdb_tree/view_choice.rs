//! Each view costs time at every node, so a branch is searched with only the few that suit it best.

use super::{BATCH, ChildGroup, GROUPS, PdbTree, SearchNode, Visit, moves_at};

pub const READ_VIEWS: usize = 4;

/// A sample has about this many nodes at each depth. A branch must be large to repay it.
const SAMPLE_WIDTH: usize = 100;
pub const SAMPLED_BRANCH_NODES: u64 = 500_000;

impl<'a, const CELLS: usize, const PATTERNS: usize, const VIEWS: usize>
    PdbTree<'a, CELLS, PATTERNS, VIEWS>
{
    /// The same tree with only the views that prune one branch best. Each is the one that has no
    /// slack at the most nodes where all those before it have some.
    pub fn with_best_views(&self, visit: &Visit) -> PdbTree<'a, CELLS, PATTERNS, READ_VIEWS> {
        let mut sample = self.sample(visit);
        let best: [usize; READ_VIEWS] = std::array::from_fn(|_| {
            let tight_nodes = |&view: &usize| -> u64 {
                sample.iter().map(|(slack, weight)| u64::from(slack[view] == 0) * weight).sum()
            };
            let best = (0..VIEWS).max_by_key(tight_nodes).unwrap_or(0);
            sample.retain(|(slack, _)| slack[best] > 0);
            best
        });
        let SearchNode { tiles, patterns, gap, direction, parent, pruner_state, .. } = self.root;
        let (patterns, slack) = (best.map(|view| patterns[view]), [0; READ_VIEWS]);
        PdbTree {
            views: best.map(|view| self.views[view]),
            pruner: self.pruner,
            readers: best.map(|view| self.readers[view]),
            root: SearchNode { tiles, patterns, slack, gap, direction, parent, pruner_state },
            estimates: best.map(|view| self.estimates[view]),
        }
    }

    /// The slack of some nodes of a branch, and how many nodes each stands for. It goes breadth
    /// first, and drops every second node of a depth that has too many.
    fn sample(&self, visit: &Visit) -> Vec<([u8; VIEWS], u64)> {
        let (mut nodes, mut sample, mut weight) =
            (vec![self.root_within(visit.bound)], Vec::new(), 1);
        let mut child_groups = [ChildGroup::EMPTY; GROUPS];
        for depth in 0..visit.depth {
            sample.extend(nodes.iter().map(|node| (node.slack, weight)));
            let parents = nodes.len();
            for first in (0..parents).step_by(BATCH) {
                let batch = first..parents.min(first + BATCH);
                self.expand(&mut nodes, batch, moves_at(visit, depth), &mut child_groups);
            }
            let step = if nodes.len() - parents > SAMPLE_WIDTH { 2 } else { 1 };
            nodes = nodes[parents..].iter().step_by(step).copied().collect();
            weight = (weight * step as u64).min(u32::MAX.into());
        }
        sample
    }
}
