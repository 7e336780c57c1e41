use std::f32::consts::PI;

use verbatick_core::{Joint, JointKind, Limits, Motor, SceneJoint, Spring};
use verbatick_math::Vec2;

use super::names::Names;
use super::values;
use crate::text::Locator;
use crate::walk::{At, Fields, Range};

const COMMON: [&str; 12] = [
    "type",
    "name",
    "a",
    "b",
    "at",
    "anchorA",
    "anchorB",
    "spring",
    "breakForce",
    "breakTorque",
    "collide",
    "components",
];

/// A type's own fields, and the reader of its kind.
type Form = (&'static [&'static str], fn(&Fields) -> Option<JointKind>);

const FORMS: [(&str, Form); 7] = [
    ("revolute", (&["limits", "motor"], |_| Some(JointKind::Revolute))),
    ("prismatic", (&["axis", "limits", "motor"], |fields| Some(JointKind::Prismatic { axis: read_axis(fields)? }))),
    ("wheel", (&["axis", "limits", "motor"], |fields| Some(JointKind::Wheel { axis: read_axis(fields)? }))),
    (
        "distance",
        (&["length", "limits", "motor"], |fields| Some(JointKind::Distance { length: size(fields, "length")? })),
    ),
    ("weld", (&[], |_| Some(JointKind::Weld))),
    ("motor", (&["velocity", "maxForce", "motor"], read_motor_joint)),
    ("mouse", (&["maxForce"], |fields| Some(JointKind::Mouse { max_force: size(fields, "maxForce")? }))),
];

pub(super) fn read(at: &At, names: &Names, text: &str) -> Vec<SceneJoint> {
    let mut locator = Locator::new(text);
    let read_one = |at: At| {
        let mut joint = read_joint(&at, names)?;
        joint.place = Some(locator.locate(at.node.at));
        Some(joint)
    };
    at.list().filter_map(read_one).collect()
}

fn read_joint(at: &At, names: &Names) -> Option<SceneJoint> {
    let (own, read_kind) = at.open_fields()?.required("type")?.choice(&FORMS)?;
    let fields = at.fields(&[&COMMON[..], own].concat())?;
    let kind = read_kind(&fields);

    let mut joint = Joint::default();
    joint.place = fields.get("at").and_then(|point| values::point(&point));
    [joint.anchor_a, joint.anchor_b] = ["anchorA", "anchorB"].map(|key| {
        let Some(anchor) = fields.get(key) else { return Vec2::ZERO };
        if joint.place.is_some() {
            anchor.report(|| r#"give either "at" or anchors, not both"#.into());
        }
        values::vector(&anchor, Vec2::ZERO)
    });
    joint.limits = fields.get("limits").and_then(|limits| read_limits(&limits, kind));
    joint.motor = fields.get("motor").and_then(|motor| {
        let [speed, strength] = values::pair(&motor, [("speed", Range::Any), ("strength", Range::NotNegative)])?;
        Some(Motor::new(speed, strength))
    });
    joint.spring = fields.get("spring").and_then(|spring| {
        let wanted = [("hertz", Range::Positive), ("dampingRatio", Range::NotNegative)];
        values::pair(&spring, wanted).map(|[hertz, damping_ratio]| Spring::new(hertz, damping_ratio))
    });
    [joint.break_force, joint.break_torque] =
        ["breakForce", "breakTorque"].map(|key| fields.number(key, Range::NotNegative));
    joint.collide = fields.boolean("collide").unwrap_or(false);

    let end = |at: At| names.object(&at).map(|id| id.to_string());
    let mut described = SceneJoint::default();
    described.name = fields.text("name").map(String::from);
    described.components = names.components(fields.get("components"));
    described.a = fields.get("a").and_then(end);
    described.b = fields.required("b").and_then(end)?;
    if described.a.as_ref() == Some(&described.b) {
        at.report(|| "it joins an object to itself".into());
    }
    joint.kind = kind?;
    described.joint = joint;
    Some(described)
}

fn size(fields: &Fields, key: &str) -> Option<f32> {
    fields.required(key)?.number(Range::NotNegative)
}

fn read_axis(fields: &Fields) -> Option<Vec2> {
    let at = fields.required("axis")?;
    values::vector(&at, Vec2::ZERO).try_normalize().or_else(|| at.refuse(|| "an axis needs a direction".into()))
}

fn read_motor_joint(fields: &Fields) -> Option<JointKind> {
    let velocity = fields.get("velocity").map_or(Vec2::ZERO, |velocity| values::vector(&velocity, Vec2::ZERO));
    Some(JointKind::Motor { velocity, max_force: size(fields, "maxForce")? })
}

fn read_limits(at: &At, kind: Option<JointKind>) -> Option<Limits> {
    let [min, max] = values::pair(at, [("min", Range::Any), ("max", Range::Any)])?;
    if min > max {
        return at.refuse(|| format!("the min, {min}, is above the max, {max}"));
    }
    if kind == Some(JointKind::Revolute) && (min < -PI || max > PI) {
        return at.refuse(|| "a hinge's limits are in radians, from -π to π".into());
    }
    Some(Limits::new(min, max))
}
