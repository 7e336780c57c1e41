//! Islands do not affect each other within a step. A world too large for the cache is therefore solved a few islands
//! at a time, through all their substeps, so that each constraint is fetched from memory once and not on every pass.

use crate::World;
use crate::collide::Link;
use crate::sleep::Islands;

/// A region takes islands until it has this many bodies.
const REGION_BODIES: u32 = 4096;

/// Bodies that can be solved without any others, and their constraints.
#[derive(Default)]
pub(super) struct Region {
    pub(super) bodies: Vec<u32>,
    pub(super) links: Vec<Link>,
    pub(super) joints: Vec<u32>,
}

#[derive(Default)]
pub(super) struct Regions {
    islands: Islands,
    /// By body: first the size of the island that it is the root of, and then its region.
    marks: Vec<u32>,
    regions: Vec<Region>,
}

impl Regions {
    /// Splits a large world. The last region has the static and kinematic bodies, which must move after all others
    /// have seen where they start.
    pub(super) fn split(&mut self, world: &World, awake: &[u32], links: &[Link], joints: &[u32]) -> Option<&[Region]> {
        if awake.len() < 3 * REGION_BODIES as usize {
            return None;
        }
        let Self { islands, marks, regions } = self;
        islands.reset(world.bodies.span(), awake);
        let ends = links.iter().map(|link| link.bodies).chain(joints.iter().map(|&joint| world.joints[joint].bodies));
        let moves = |body: u32| world.awake.contains(body) && world.dynamic.contains(body);
        ends.filter(|&[a, b]| moves(a) && moves(b)).for_each(|bodies| islands.join(bodies));

        marks.resize(world.bodies.span(), 0);
        // A root is the lowest body of its island, so it comes first.
        for &body in awake {
            marks[body as usize] = 0;
            marks[islands.root(body) as usize] += 1;
        }
        let (mut count, mut filled) = (0, REGION_BODIES);
        for &body in awake {
            let root = islands.root(body);
            if root == body {
                if filled >= REGION_BODIES {
                    (count, filled) = (count + 1, 0);
                }
                filled += std::mem::replace(&mut marks[body as usize], count - 1);
            }
            marks[body as usize] = marks[root as usize];
        }

        regions.resize_with(count as usize + 1, Region::default);
        for region in regions.iter_mut() {
            region.bodies.clear();
            region.links.clear();
            region.joints.clear();
        }
        let region_of = |bodies: &[u32]| {
            bodies.iter().find(|&&body| moves(body)).map_or(count, |&body| marks[body as usize]) as usize
        };
        awake.iter().for_each(|&body| regions[region_of(&[body])].bodies.push(body));
        links.iter().for_each(|&link| regions[region_of(&link.bodies)].links.push(link));
        joints.iter().for_each(|&joint| regions[region_of(&world.joints[joint].bodies)].joints.push(joint));
        Some(regions)
    }
}
