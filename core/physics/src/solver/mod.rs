//! Moves the awake bodies through one step, in substeps of soft constraints.

mod bodies;
mod contacts;
mod graph;
mod joints;
mod linkage;
mod pins;
mod regions;
mod wide;

use std::f32::consts::TAU;

use fearless_simd::Level;
use verbatick_math::{Vec2, min};

use self::bodies::{Chores, Drive, Motion, Motions, Start};
use self::graph::{Edge, Graph, Group, Slots};
use self::regions::Regions;
use self::wide::{LANES, dispatch, each_lane};
use crate::body::Body;
use crate::collide::Link;
use crate::store::{Loan, NONE, make_room, prefetch};
use crate::team::{Shared, Team};
use crate::{BodyKind, EventKind, Settings, World};

/// Metres per second.
pub(crate) const MAX_SPEED: f32 = 1000.0;

/// More batches than this are taken not to fit in the cache.
const UNCACHED_BATCHES: usize = 4096;
/// The extra iterations that a landing gets in each pass.
const LANDING_ROUNDS: u32 = 6;

/// The means by which a step is computed. None of them changes its result.
#[derive(Clone, Copy)]
pub(crate) struct Engine {
    pub(crate) level: Level,
    pub(crate) threads: usize,
}

impl Default for Engine {
    fn default() -> Self {
        Self { level: Level::new(), threads: 1 }
    }
}

/// A constraint that gives like a damped spring, in the form that one substep needs.
#[derive(Clone, Copy, Default)]
struct Softness {
    /// The share of an error that is corrected per second.
    rate: f32,
    /// The share of the rigid impulse that is applied.
    firmness: f32,
}

impl Softness {
    /// Gives nothing, and corrects nothing.
    const RIGID: Self = Self { rate: 0.0, firmness: 1.0 };

    /// From an implicit Euler step of the spring, so it is stable at any stiffness.
    fn new(hertz: f32, damping_ratio: f32, h: f32) -> Self {
        let omega = TAU * hertz;
        let drag = 2.0 * damping_ratio + h * omega;
        let stiffness = h * omega * drag;
        Self { rate: omega / drag, firmness: stiffness / (1.0 + stiffness) }
    }
}

/// The constants of one step.
struct Timing {
    dt: f32,
    /// The length of a substep.
    h: f32,
    inverse_h: f32,
    /// Scales the impulses of the last step to the length of this one.
    carry: f32,
    contact: Softness,
    ground_contact: Softness,
    joint: Softness,
    /// The fastest that an overlap is pushed apart.
    push_speed: f32,
    /// Above this speed, friction is sliding friction.
    slip_speed: f32,
    impact_speed: f32,
    slop: f32,
}

impl Timing {
    fn new(settings: &Settings, dt: f32, carry: f32) -> Self {
        let h = dt / settings.substeps as f32;
        let hertz = min(0.15 / h, 120.0);
        Self {
            dt,
            h,
            inverse_h: 1.0 / h,
            carry,
            contact: Softness::new(hertz, 10.0, h),
            ground_contact: Softness::new(2.0 * hertz, 10.0, h),
            joint: Softness::new(min(0.25 / h, 240.0), 8.0, h),
            push_speed: settings.metres(3.0),
            slip_speed: settings.metres(0.02),
            impact_speed: settings.impact_speed(),
            slop: settings.slop(),
        }
    }
}

/// The solver's working memory.
#[derive(Default)]
pub(crate) struct Solver {
    slots: Slots,
    motions: Vec<Motion>,
    drives: Vec<Drive>,
    starts: Vec<Start>,
    graph: Graph,
    batches: Vec<contacts::Batch>,
    joint_graph: Graph,
    joint_batches: Vec<joints::Batch>,
    /// The batches that have a landing.
    landings: Vec<usize>,
    /// One for each awake body.
    chores: Vec<Chores>,
    regions: Regions,
    joints: Vec<u32>,
    // What waits until every body has moved.
    fast: Vec<u32>,
    broken: Vec<u32>,
    news: Vec<News>,
}

/// A contact that began or ceased to touch, or was hit.
struct News {
    contact: u32,
    touching: bool,
    hit: bool,
    speed: f32,
}

/// Runs `$work` on every batch of a graph, colour by colour, compiled for the best SIMD level.
macro_rules! sweep {
    ($context:expr, $graph:expr, $batches:expr, $motions:expr, |$simd:ident, $batch:ident, $group:ident, $shared:ident| $work:expr) => {{
        let (team, level): (&Team, Level) = $context;
        let large = $graph.groups.len() > UNCACHED_BATCHES;
        in_stages(team, $graph, $batches, $motions, |groups, batches, $shared| {
            dispatch!(level, $simd => for ($batch, $group) in batches.iter_mut().zip(groups) {
                if large {
                    prefetch(std::ptr::from_ref($batch).wrapping_add(2));
                }
                $work
            })
        })
    }};
}

#[expect(unsafe_code)]
fn in_stages<B: Send>(
    team: &Team,
    graph: &Graph,
    batches: &mut [B],
    motions: &mut [Motion],
    work: impl Fn(&[Group], &mut [B], &Motions) + Sync,
) {
    // SAFETY: only the groups of one colour run at the same time, and the graph gives those no slot in common.
    let motions = unsafe { Motions::new(motions) };
    for stage in &graph.stages {
        let groups = &graph.groups[stage.groups.clone()];
        let grain = if stage.parallel { 16 } else { usize::MAX };
        team.chunks(&mut batches[stage.groups.clone()], grain, |start, batches| {
            work(&groups[start..], batches, &motions)
        });
    }
}

/// Lengthens `items` if need be, and leaves what is there: every item is written before it is read.
fn sized<T: Clone + Default>(items: &mut Vec<T>, len: usize) -> &mut [T] {
    if items.len() < len {
        make_room(items, len);
        items.resize(len, T::default());
    }
    &mut items[..len]
}

impl Solver {
    pub(crate) fn run(&mut self, world: &mut World, team: &Team, awake: &[u32], links: &[Link], carry: f32) {
        let timing = Timing::new(&world.settings, world.dt, carry);
        let (mut regions, mut joints) = (std::mem::take(&mut self.regions), std::mem::take(&mut self.joints));
        world.active_joints.list_into(&mut joints);
        match regions.split(world, awake, links, &joints) {
            Some(regions) => regions
                .iter()
                .for_each(|region| self.solve(world, team, (&region.bodies, &region.links, &region.joints), &timing)),
            None => self.solve(world, team, (awake, links, &joints), &timing),
        }
        (self.regions, self.joints) = (regions, joints);

        world.broad.refit();
        world.undo_tunnelling(&self.fast);
        self.fast.clear();
        self.broken.sort_unstable();
        self.broken.drain(..).for_each(|joint| world.break_joint(joint));
        for news in self.news.drain(..) {
            world.set_touching(news.contact, news.touching, news.speed);
            if news.hit {
                world.report(news.contact, EventKind::Hit, news.speed);
            }
        }
    }

    fn solve(
        &mut self,
        world: &mut World,
        team: &Team,
        (awake, links, joints): (&[u32], &[Link], &[u32]),
        timing: &Timing,
    ) {
        self.slots.deal(world.bodies.span(), awake.iter().copied().filter(|&body| world.dynamic.contains(body)));
        let edges = links.iter().map(|link| Edge {
            item: link.contact,
            bodies: link.bodies,
            color: link.color,
            heavy: link.count == 2,
        });
        self.graph.build(&mut self.slots, edges, |contact, color| world.contacts[contact].color = color);
        let mut recolored = Loan::default();
        let edges = joints.iter().map(|&item| {
            let joint = &world.joints[item];
            Edge { item, bodies: joint.bodies, color: joint.color, heavy: !joint.is_pin() }
        });
        self.joint_graph.build(&mut self.slots, edges, |joint, color| recolored.push((joint, color)));
        recolored.into_iter().for_each(|(joint, color)| world.joints[joint].color = color);

        self.load_bodies(world, team, timing);
        self.iterate(world, team, timing);
        self.store_contacts(world, team, timing);
        self.store_joints(world, team, timing);
        self.store_bodies(world, team, awake, timing);
        self.slots.release();
        self.gather_news();
    }

    #[expect(unsafe_code)]
    fn load_bodies(&mut self, world: &World, team: &Team, timing: &Timing) {
        let bodies = &self.slots.bodies;
        let drives = Shared::new(sized(&mut self.drives, bodies.len()));
        let starts = Shared::new(sized(&mut self.starts, bodies.len()));
        team.chunks(sized(&mut self.motions, bodies.len()), 256, |first, motions| {
            for (slot, motion) in (first..).zip(motions) {
                // SAFETY: each slot is in one chunk.
                let (drive, start) = unsafe { (drives.get(slot), starts.get(slot)) };
                (*motion, *drive, *start) = match bodies[slot] {
                    NONE => bodies::load(
                        &Body { kind: BodyKind::Static, rotation: Vec2::X, ..Body::default() },
                        Vec2::ZERO,
                        0.0,
                    ),
                    body => bodies::load(&world.bodies[body], world.settings.gravity, timing.h),
                };
            }
        });
    }

    fn iterate(&mut self, world: &World, team: &Team, timing: &Timing) {
        let context = (team, world.engine.level);
        let count = self.slots.bodies.len();
        let (motions, drives, starts) = (&mut self.motions[..count], &mut self.drives[..count], &self.starts[..count]);
        let (graph, batches) = (&self.graph, sized(&mut self.batches, self.graph.groups.len()));
        sweep!(context, graph, batches, motions, |simd, batch, group, motions| {
            group.upcoming.iter().for_each(|&contact| world.contacts.prefetch(contact));
            batch.prepare(simd, group, (&world.contacts, starts), motions, timing)
        });
        let (joint_graph, joints) = (&self.joint_graph, sized(&mut self.joint_batches, self.joint_graph.groups.len()));
        sweep!(context, joint_graph, joints, motions, |simd, batch, group, motions| batch.prepare(
            simd,
            group,
            (world, starts),
            motions,
            timing
        ));
        self.landings.clear();
        self.landings.extend((0..batches.len()).filter(|&index| batches[index].landing != 0));
        // A body that lands across several pieces needs more iterations to come away without a spin.
        macro_rules! for_landings {
            ($rounds:expr, |$simd:ident, $batch:ident, $group:ident, $shared:ident| $work:expr) => {{
                #[expect(unsafe_code)]
                // SAFETY: only this thread uses it.
                let $shared = &unsafe { Motions::new(motions) };
                dispatch!(context.1, $simd => for _ in 0..$rounds {
                    for &index in &self.landings {
                        let ($batch, $group) = (&mut batches[index], &graph.groups[index]);
                        $work
                    }
                })
            }};
        }
        for substep in 0..world.settings.substeps {
            if substep > 0 {
                team.zip(motions, drives, 512, bodies::accelerate);
                for_landings!(1, |simd, batch, group, motions| batch.forget_landings(simd, group, motions));
            }
            sweep!(context, joint_graph, joints, motions, |simd, batch, group, motions| batch.solve(
                simd,
                group,
                substep > 0,
                motions,
                timing
            ));
            // Each number of points gets code of its own.
            sweep!(context, graph, batches, motions, |simd, batch, group, motions| match group.heavy {
                true => batch.solve(simd, group, 2, motions, timing),
                false => batch.solve(simd, group, 1, motions, timing),
            });
            for_landings!(LANDING_ROUNDS, |simd, batch, group, motions| batch.solve(simd, group, 2, motions, timing));
            team.chunks(motions, 512, |_, motions| bodies::advance(motions, timing.h));
            sweep!(context, joint_graph, joints, motions, |simd, batch, group, motions| batch
                .relax(simd, group, motions, timing));
            sweep!(context, graph, batches, motions, |simd, batch, group, motions| match group.heavy {
                true => batch.relax(simd, group, 2, motions, timing),
                false => batch.relax(simd, group, 1, motions, timing),
            });
            for_landings!(LANDING_ROUNDS, |simd, batch, group, motions| batch.relax_again(simd, group, motions));
        }
        if batches.iter().any(|batch| batch.bounces) {
            sweep!(context, graph, batches, motions, |simd, batch, group, motions| if batch.bounces {
                batch.bounce(simd, group, drives, motions, timing)
            });
        }
    }

    #[expect(unsafe_code)]
    fn store_contacts(&mut self, world: &mut World, team: &Team, timing: &Timing) {
        let (groups, level) = (&self.graph.groups, world.engine.level);
        let contacts = Shared::new(world.contacts.slots_mut());
        team.chunks(&mut self.batches[..groups.len()], 32, |start, batches| {
            dispatch!(level, simd => for (batch, group) in batches.iter_mut().zip(&groups[start..]) {
                group.upcoming.iter().for_each(|&contact| contacts.prefetch(contact));
                let contacts = each_lane!(lane => if lane < group.used.into() {
                    // SAFETY: a contact is in one used lane of one group.
                    Some(unsafe { contacts.get(group.items[lane] as usize) })
                } else {
                    None
                });
                batch.finish(simd, group, contacts, timing);
            })
        });
    }

    #[expect(unsafe_code)]
    fn store_joints(&mut self, world: &mut World, team: &Team, timing: &Timing) {
        let (groups, joints) = (&self.joint_graph.groups, Shared::new(world.joints.slots_mut()));
        team.chunks(&mut self.joint_batches[..groups.len()], 32, |start, batches| {
            for (batch, group) in batches.iter_mut().zip(&groups[start..]) {
                group.upcoming.iter().for_each(|&joint| joints.prefetch(joint));
                batch.broken = 0;
                for lane in 0..group.used.into() {
                    // SAFETY: a joint is in one used lane of one group.
                    batch.finish(lane, unsafe { joints.get(group.items[lane] as usize) }, timing);
                }
            }
        });
    }

    #[expect(unsafe_code)]
    fn store_bodies(&mut self, world: &mut World, team: &Team, awake: &[u32], timing: &Timing) {
        let (settings, bodies) = (&world.settings, Shared::new(world.bodies.slots_mut()));
        let chores = sized(&mut self.chores, awake.len());
        team.chunks(chores, 256, |start, chores| {
            for (chores, &index) in chores.iter_mut().zip(&awake[start..]) {
                let motion = self.motions.get(self.slots.of(index) as usize).copied().unwrap_or_default();
                // SAFETY: `awake` comes from a set, so nothing else refers to this body.
                *chores = bodies::store(unsafe { bodies.get(index as usize) }, &motion, settings, timing);
            }
        });
        for (&index, chores) in awake.iter().zip(&*chores) {
            if chores.halted {
                world.put_to_sleep(index);
            } else if chores.bounds {
                world.update_bounds(index);
            }
            if chores.fast {
                self.fast.push(index);
            }
        }
    }

    fn gather_news(&mut self) {
        let lanes = |bits: u8| (0..LANES).filter(move |lane| bits >> lane & 1 == 1);
        for (batch, group) in
            self.joint_batches.iter().zip(&self.joint_graph.groups).filter(|(batch, _)| batch.broken != 0)
        {
            self.broken.extend(lanes(batch.broken).map(|lane| group.items[lane]));
        }
        for (batch, group) in
            self.batches.iter().zip(&self.graph.groups).filter(|(batch, _)| batch.changed | batch.hit != 0)
        {
            self.news.extend(lanes(batch.changed | batch.hit).map(|lane| News {
                contact: group.items[lane],
                touching: batch.touching >> lane & 1 == 1,
                hit: batch.hit >> lane & 1 == 1,
                speed: batch.approach_speed(group, lane),
            }));
        }
    }
}

#[cfg(test)]
mod tests;
