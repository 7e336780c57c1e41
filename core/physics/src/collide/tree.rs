//! A bounding volume hierarchy. Its shape depends on its history, so callers sort whatever it finds.

use verbatick_math::Vec2;

use crate::geometry::Aabb;
use crate::store::{Loan, NONE, make_room};

/// A subtree is rebuilt once its leaves have moved this many times each.
const WEAR_LIMIT: u32 = 12;

#[derive(Clone, Copy, Debug)]
struct Node {
    aabb: Aabb,
    /// For a leaf, its item and `NONE`.
    children: [u32; 2],
    parent: u32,
    leaves: u32,
    /// Moves of leaves below, since the subtree was built.
    wear: u32,
    /// A leaf below has moved since the last search for pairs.
    moved: bool,
    /// The box is out of date.
    stale: bool,
}

impl Node {
    #[inline]
    fn is_leaf(&self) -> bool {
        self.children[1] == NONE
    }
}

/// No subtree holds much more of its parent's leaves than its sibling, which bounds the depth of every recursion.
#[derive(Clone, Debug)]
pub(crate) struct Tree {
    nodes: Vec<Node>,
    free: Vec<u32>,
    root: u32,
}

impl Default for Tree {
    fn default() -> Self {
        Self { nodes: Vec::new(), free: Vec::new(), root: NONE }
    }
}

impl Tree {
    #[inline]
    fn node(&self, index: u32) -> &Node {
        &self.nodes[index as usize]
    }

    #[inline]
    fn node_mut(&mut self, index: u32) -> &mut Node {
        &mut self.nodes[index as usize]
    }

    fn allocate(&mut self, aabb: Aabb, children: [u32; 2]) -> u32 {
        let node = Node { aabb, children, parent: NONE, leaves: 1, wear: 0, moved: true, stale: false };
        if let Some(index) = self.free.pop() {
            *self.node_mut(index) = node;
            return index;
        }
        let index = self.nodes.len();
        make_room(&mut self.nodes, index + 1);
        self.nodes.push(node);
        index as u32
    }

    /// A tree of `items`, and the leaf of each.
    pub(crate) fn of(items: impl Iterator<Item = (u32, Aabb)>) -> (Self, Vec<u32>) {
        let mut tree = Self::default();
        let mut leaves: Vec<_> = items.map(|(item, aabb)| (aabb.center(), tree.allocate(aabb, [item, NONE]))).collect();
        let indices = leaves.iter().map(|leaf| leaf.1).collect();
        if !leaves.is_empty() {
            tree.root = tree.build(&mut leaves);
        }
        (tree, indices)
    }

    /// Returns the item's leaf, which keeps its index until it is removed.
    pub(crate) fn insert(&mut self, item: u32, aabb: Aabb) -> u32 {
        let leaf = self.allocate(aabb, [item, NONE]);
        self.attach(leaf);
        leaf
    }

    pub(crate) fn remove(&mut self, leaf: u32) {
        self.detach(leaf);
        self.free.push(leaf);
    }

    /// Gives a leaf a new box. [`Self::refit`] must follow before the tree is searched.
    pub(crate) fn update(&mut self, leaf: u32, aabb: Aabb) {
        let node = self.node_mut(leaf);
        let jumped = !node.aabb.grown(aabb.girth()).overlaps(&aabb);
        (node.aabb, node.moved) = (aabb, true);
        if jumped {
            self.detach(leaf);
            return self.attach(leaf);
        }
        let mut at = leaf;
        while at != NONE && !std::mem::replace(&mut self.node_mut(at).stale, true) {
            at = self.node(at).parent;
        }
    }

    fn attach(&mut self, leaf: u32) {
        if self.root == NONE {
            return self.replace(NONE, NONE, leaf);
        }
        let aabb = self.node(leaf).aabb;
        let mut sibling = self.root;
        while !self.node(sibling).is_leaf() {
            let [left, right] = self.node(sibling).children;
            let cost = |child: u32| {
                let own = self.node(child).aabb;
                own.union(aabb).girth() - 0.9 * own.girth()
            };
            sibling = if cost(left) <= cost(right) { left } else { right };
        }
        let parent = self.node(sibling).parent;
        let joint = self.join([sibling, leaf]);
        self.replace(parent, sibling, joint);
        self.mend_upward(parent);
    }

    fn detach(&mut self, leaf: u32) {
        let parent = self.node(leaf).parent;
        if parent == NONE {
            self.root = NONE;
            return;
        }
        let Node { children, parent: grandparent, .. } = *self.node(parent);
        self.replace(grandparent, parent, children[usize::from(children[0] == leaf)]);
        self.free.push(parent);
        self.mend_upward(grandparent);
    }

    /// Puts `new` where `old` was under `parent`.
    fn replace(&mut self, parent: u32, old: u32, new: u32) {
        self.node_mut(new).parent = parent;
        if parent == NONE {
            self.root = new;
        } else {
            let children = &mut self.node_mut(parent).children;
            children[usize::from(children[0] != old)] = new;
        }
    }

    fn join(&mut self, children: [u32; 2]) -> u32 {
        let index = self.allocate(Aabb::EMPTY, children);
        for child in children {
            self.node_mut(child).parent = index;
        }
        self.summarise(index);
        index
    }

    #[inline]
    fn summarise(&mut self, index: u32) {
        let [left, right] = self.node(index).children.map(|child| *self.node(child));
        let node = self.node_mut(index);
        node.aabb = left.aabb.union(right.aabb);
        node.leaves = left.leaves + right.leaves;
        node.moved = left.moved | right.moved;
        node.stale = left.stale | right.stale;
    }

    /// Updates the nodes from `at` to the root, and rebuilds the highest that has become lopsided.
    fn mend_upward(&mut self, mut at: u32) {
        let mut lopsided = None;
        while at != NONE {
            self.summarise(at);
            let node = self.node(at);
            let lighter = self.node(node.children[0]).leaves.min(self.node(node.children[1]).leaves);
            if lighter < node.leaves / 8 {
                lopsided = Some(at);
            }
            at = node.parent;
        }
        if let Some(index) = lopsided {
            self.rebuild(index);
        }
    }

    /// Brings the boxes up to date, and rebuilds the subtrees that movement has worn out.
    pub(crate) fn refit(&mut self) {
        if self.root != NONE && self.node(self.root).stale {
            self.refit_below(self.root);
        }
    }

    /// Returns how many leaves moved.
    fn refit_below(&mut self, index: u32) -> u32 {
        let node = *self.node(index);
        if node.is_leaf() {
            self.node_mut(index).stale = false;
            return 1;
        }
        // Small subtrees wait for a larger one around them: shuffling a few leaves among themselves gains nothing.
        let index = if node.leaves >= 32 && node.wear / WEAR_LIMIT > node.leaves { self.rebuild(index) } else { index };
        let mut moves = 0;
        for child in self.node(index).children {
            if self.node(child).stale {
                moves += self.refit_below(child);
            }
        }
        self.summarise(index);
        let wear = &mut self.node_mut(index).wear;
        *wear = wear.saturating_add(moves);
        moves
    }

    fn rebuild(&mut self, index: u32) -> u32 {
        let parent = self.node(index).parent;
        let mut leaves = Loan::default();
        self.dissolve(index, &mut leaves);
        let built = self.build(&mut leaves);
        self.replace(parent, index, built);
        built
    }

    fn dissolve(&mut self, index: u32, leaves: &mut Vec<(Vec2, u32)>) {
        let node = *self.node(index);
        if node.is_leaf() {
            return leaves.push((node.aabb.center(), index));
        }
        self.free.push(index);
        self.dissolve(node.children[1], leaves);
        self.dissolve(node.children[0], leaves);
    }

    /// Splits at the middle of the longer side, or by count where that would be lopsided.
    fn build(&mut self, leaves: &mut [(Vec2, u32)]) -> u32 {
        match *leaves {
            [only] => return only.1,
            [first, second] => return self.join([first.1, second.1]),
            _ => {}
        }
        let spread = leaves.iter().fold(Aabb::EMPTY, |spread, leaf| spread.union(Aabb::point(leaf.0)));
        let size = spread.max - spread.min;
        let axis = if size.x >= size.y { Vec2::X } else { Vec2::Y };
        let middle = spread.center().dot(axis);
        let mut split = 0;
        for index in 0..leaves.len() {
            let below = leaves[index].0.dot(axis) < middle;
            leaves.swap(index, split);
            split += usize::from(below);
        }
        let least = leaves.len().div_ceil(4);
        if split < least || split > leaves.len() - least {
            split = leaves.len() / 2;
            leaves.select_nth_unstable_by(split, |a, b| a.0.dot(axis).total_cmp(&b.0.dot(axis)));
        }
        let (left, right) = leaves.split_at_mut(split);
        let children = [self.build(left), self.build(right)];
        self.join(children)
    }

    /// Visits the items whose boxes overlap `area`.
    #[inline]
    pub(crate) fn overlapping(&self, area: &Aabb, visit: &mut impl FnMut(u32)) {
        if self.root != NONE && self.node(self.root).aabb.overlaps(area) {
            self.overlapping_below(self.node(self.root), area, visit);
        }
    }

    fn overlapping_below(&self, node: &Node, area: &Aabb, visit: &mut impl FnMut(u32)) {
        if node.is_leaf() {
            return visit(node.children[0]);
        }
        for child in node.children.map(|child| self.node(child)) {
            if child.aabb.overlaps(area) {
                self.overlapping_below(child, area, visit);
            }
        }
    }

    /// Visits the items whose boxes `mover` reaches within the share `limit` of `motion`. A visit may lower the limit.
    pub(crate) fn along(&self, mover: &Aabb, motion: Vec2, limit: &mut f32, visit: &mut impl FnMut(u32, &mut f32)) {
        if self.root != NONE && self.node(self.root).aabb.entry(mover, motion) <= *limit {
            self.along_below(self.node(self.root), mover, motion, limit, visit);
        }
    }

    fn along_below(
        &self,
        node: &Node,
        mover: &Aabb,
        motion: Vec2,
        limit: &mut f32,
        visit: &mut impl FnMut(u32, &mut f32),
    ) {
        if node.is_leaf() {
            return visit(node.children[0], limit);
        }
        let [left, right] = node.children.map(|child| (self.node(child), self.node(child).aabb.entry(mover, motion)));
        for (child, entry) in if left.1 <= right.1 { [left, right] } else { [right, left] } {
            if entry <= *limit {
                self.along_below(child, mover, motion, limit, visit);
            }
        }
    }

    /// Visits each overlapping pair of this tree's items of which at least one has moved.
    pub(crate) fn moved_pairs(&self, visit: &mut impl FnMut(u32, u32)) {
        if self.root != NONE {
            self.pairs_below(self.node(self.root), visit);
        }
    }

    fn pairs_below(&self, node: &Node, visit: &mut impl FnMut(u32, u32)) {
        if node.moved && !node.is_leaf() {
            let [left, right] = node.children.map(|child| self.node(child));
            self.pairs_below(left, visit);
            self.pairs_below(right, visit);
            self.pairs_across(left, self, right, visit);
        }
    }

    /// As [`Self::moved_pairs`], with one item from each tree.
    pub(crate) fn moved_pairs_with(&self, other: &Self, visit: &mut impl FnMut(u32, u32)) {
        if self.root != NONE && other.root != NONE {
            self.pairs_across(self.node(self.root), other, other.node(other.root), visit);
        }
    }

    #[inline(always)]
    fn pairs_across(&self, a: &Node, other: &Self, b: &Node, visit: &mut impl FnMut(u32, u32)) {
        if (a.moved | b.moved) & a.aabb.overlaps(&b.aabb) {
            self.descend(a, other, b, visit);
        }
    }

    fn descend(&self, a: &Node, other: &Self, b: &Node, visit: &mut impl FnMut(u32, u32)) {
        match (a.is_leaf(), b.is_leaf()) {
            (true, true) => visit(a.children[0], b.children[0]),
            (true, false) => b.children.iter().for_each(|&b| self.pairs_across(a, other, other.node(b), visit)),
            (false, true) => a.children.iter().for_each(|&a| self.pairs_across(self.node(a), other, b, visit)),
            (false, false) => {
                for a in a.children {
                    b.children.iter().for_each(|&b| self.pairs_across(self.node(a), other, other.node(b), visit));
                }
            }
        }
    }

    pub(crate) fn forget_moves(&mut self) {
        if self.root != NONE {
            self.forget_below(self.root);
        }
    }

    fn forget_below(&mut self, index: u32) {
        let node = self.node_mut(index);
        if std::mem::take(&mut node.moved) && !node.is_leaf() {
            for child in node.children {
                self.forget_below(child);
            }
        }
    }
}
