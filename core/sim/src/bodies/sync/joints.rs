use serde::{Deserialize, Serialize};
use verbatick_ecs::{Commands, Entity, Query};
use verbatick_physics::{self as solver, BodyId, JointDef, JointId};

use super::links::{Links, Step};
use super::{Fault, Nodes};
use crate::Joint;

pub(in crate::bodies) type Joints<'w, 'a> = Query<'w, (Entity, &'a mut Joint)>;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(in crate::bodies) struct JointLink {
    pub(in crate::bodies) id: JointId,
    told: Joint,
}

pub(in crate::bodies) fn sync(
    world: &mut solver::World,
    links: &mut Links<JointLink>,
    body_of: impl Fn(&solver::World, Entity) -> Option<BodyId>,
    (joints, nodes): (&mut Joints, &Nodes),
    commands: &mut Commands,
) -> Result<(), Fault> {
    let mut placed = Vec::new();
    let wanted = joints.iter().filter(|(entity, joint)| {
        let alive = joint.a.iter().chain([&joint.b]).all(|end| nodes.contains(*end));
        if !alive {
            commands.remove::<Joint>(*entity);
        }
        alive
    });
    links.reconcile(wanted, |step| {
        let (entity, joint, link) = match step {
            Step::Update(entity, joint, link) => (entity, joint, Some(link)),
            Step::Add(entity, joint) => (entity, joint, None),
            Step::Remove(link) => {
                world.remove_joint(link.id);
                return Ok(None);
            }
        };
        // The solver drops a joint when it breaks, and along with either body.
        let live = link.as_ref().filter(|link| world.joint_def(link.id).is_some());
        if live.is_some_and(|link| link.told == *joint) {
            return Ok(None);
        }
        let blame = |cause: String| (entity, format!("joint: {cause}"));
        let def = describe(world, &body_of, entity, joint).map_err(blame)?;
        let id = match live {
            Some(link) => world.update_joint(link.id, &def).map(|()| link.id),
            None => world.add_joint(&def),
        };
        let JointDef { anchor_a, anchor_b, rest_angle, .. } = def;
        let told = Joint { anchor_a, anchor_b, rest_angle, place: None, ..*joint };
        placed.extend(joint.place.map(|_| (entity, told)));
        let new = JointLink { id: id.map_err(|error| blame(error.to_string()))?, told };
        Ok(match link {
            Some(link) => Some(std::mem::replace(link, new)),
            None => Some(new),
        })
    })?;
    for (entity, told) in placed {
        if let Some((_, joint)) = joints.get_mut(entity) {
            *joint = told;
        }
    }
    Ok(())
}

fn describe(
    world: &solver::World,
    body_of: impl Fn(&solver::World, Entity) -> Option<BodyId>,
    entity: Entity,
    joint: &Joint,
) -> Result<JointDef, String> {
    let body = |end: Entity| body_of(world, end).ok_or_else(|| format!("entity {end} has no body"));
    let (a, b) = (joint.a.map(body).transpose()?, body(joint.b)?);
    let mut def = JointDef::new(joint.kind, a, b);
    (def.anchor_a, def.anchor_b, def.rest_angle) = (joint.anchor_a, joint.anchor_b, joint.rest_angle);
    if let Some(point) = joint.place {
        def = world.joint_at(joint.kind, a, b, point).map_err(|error| error.to_string())?;
    }
    (def.limits, def.motor, def.spring) = (joint.limits, joint.motor, joint.spring);
    (def.break_force, def.break_torque, def.collide) = (joint.break_force, joint.break_torque, joint.collide);
    def.user_data = entity.to_bits();
    Ok(def)
}
