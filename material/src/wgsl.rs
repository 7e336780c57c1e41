//! A pixel's work, as WGSL. Every value is a `u32`, as on the CPU; the casts cost a GPU nothing.

use std::fmt::{self, Write};

use crate::graph::{Node, Op, Shift};
use crate::stages::PixelStage;

const HELPERS: &str = "
fn material_bytes(bytes: vec4u) -> u32 {
    return bytes.x | (bytes.y << 8u) | (bytes.z << 16u) | (bytes.w << 24u);
}

fn material_mix(a: u32, b: u32, weight: u32) -> u32 {
    let pairs = (vec4(a, b, a, b) >> vec4(0u, 0u, 8u, 8u)) & vec4(0xff00ffu);
    let mixed = ((pairs.xz * (256u - weight) + pairs.yw * weight + 0x800080u) >> vec2(8u)) & vec2(0xff00ffu);
    return mixed.x | (mixed.y << 8u);
}
";

pub(crate) fn write(stage: &PixelStage) -> String {
    let mut text = String::from(HELPERS);
    write_function(stage, &mut text).expect("a string takes any text");
    text
}

fn write_function(stage: &PixelStage, text: &mut String) -> fmt::Result {
    writeln!(text, "\nfn material_shade(pixel: vec2i) -> vec4u {{")?;
    // Never as literals in place, which would make an infinity or an overflow an error in the shader.
    for (id, bits) in &stage.constants {
        writeln!(text, "let v{id} = {bits:#x}u;")?;
    }
    for (id, word) in &stage.words {
        writeln!(text, "let v{id} = material_word({word}u);")?;
    }
    for id in &stage.order {
        match &stage.nodes[*id].0 {
            Node::Coordinate(axis) => writeln!(text, "let v{id} = u32(pixel[{axis}]);")?,
            Node::Apply(op, operands) => writeln!(text, "let v{id} = {};", expression(*op, *operands))?,
            Node::Texel(slot, [x, y]) => {
                writeln!(text, "let v{id} = material_bytes(material_texel({slot}u, vec2i(vec2(v{x}, v{y}))));")?;
            }
            Node::Lookup(index, table) => {
                writeln!(text, "let v{id} = material_word({}u + v{index});", stage.tables[table])?
            }
            Node::Carried(first) => writeln!(text, "var v{id} = v{first};")?,
            Node::LoopStart => writeln!(text, "loop {{")?,
            Node::LoopEnd { updates, .. } => {
                updates.iter().try_for_each(|(variable, next)| writeln!(text, "v{variable} = v{next};"))?;
                writeln!(text, "if v{} == 0u {{ break; }}\n}}", updates[updates.len() - 1].0)?;
            }
            Node::Constant(_) | Node::Input(_) => unreachable!("these do not vary by pixel"),
        }
    }
    writeln!(text, "return (vec4(v{}) >> vec4(0u, 8u, 16u, 24u)) & vec4(255u);\n}}", stage.color)
}

fn expression(op: Op, operands: [usize; 3]) -> String {
    let [a, b, c] = operands.map(|id| format!("v{id}"));
    let [x, y, z] = operands.map(|id| format!("bitcast<f32>(v{id})"));
    let [i, j, _] = operands.map(|id| format!("bitcast<i32>(v{id})"));
    let bits = |number: String| format!("bitcast<u32>({number})");
    let truth = |holds: String| format!("select(0u, 0xffffffffu, ({holds}))");
    let shifted = |shift, by: &str| match shift {
        Shift::Left => format!("{a} << {by}"),
        Shift::Right => format!("{a} >> {by}"),
        Shift::RightSigned => bits(format!("({i} >> {by})")),
    };
    match op {
        Op::Add => bits(format!("{x} + {y}")),
        Op::Sub => bits(format!("{x} - {y}")),
        Op::Mul => bits(format!("{x} * {y}")),
        Op::Div => bits(format!("{x} / {y}")),
        Op::MulAdd => bits(format!("{x} * {y} + {z}")),
        Op::Sqrt => bits(format!("sqrt({x})")),
        Op::Floor => bits(format!("floor({x})")),
        Op::Round => bits(format!("round({x})")),
        Op::Min => format!("select({b}, {a}, ({x} < {y}))"),
        Op::Max => format!("select({b}, {a}, ({x} > {y}))"),
        Op::Less => truth(format!("{x} < {y}")),
        Op::LessOrEqual => truth(format!("{x} <= {y}")),
        Op::Equal => truth(format!("{x} == {y}")),
        Op::Truncate => bits(format!("i32({x})")),
        Op::ToFloat => bits(format!("f32({i})")),
        Op::IntAdd => format!("{a} + {b}"),
        Op::IntSub => format!("{a} - {b}"),
        Op::IntMul => format!("{a} * {b}"),
        Op::IntDiv => bits(format!("{i} / {j}")),
        Op::UnsignedDiv => format!("{a} / {b}"),
        Op::IntMin => bits(format!("min({i}, {j})")),
        Op::IntMax => bits(format!("max({i}, {j})")),
        Op::IntLess => truth(format!("{i} < {j}")),
        Op::IntEqual => truth(format!("{a} == {b}")),
        Op::And => format!("{a} & {b}"),
        Op::Or => format!("{a} | {b}"),
        Op::Xor => format!("{a} ^ {b}"),
        Op::Shift(shift) => shifted(shift, &b),
        Op::ShiftBy(shift, by) => shifted(shift, &format!("{by}u")),
        Op::CountOnes => format!("countOneBits({a})"),
        Op::ReverseBits => format!("reverseBits({a})"),
        Op::Select => format!("select({c}, {b}, {a} != 0u)"),
        Op::Unpack(bit) => bits(format!("f32(({a} >> {bit}u) & 255u) * (1.0 / 255.0)")),
        Op::Pack(bit) => format!("{b} | (u32(min(select(0.0, {x}, ({x} > 0.0)), 1.0) * 255.0 + 0.5) << {bit}u)"),
        Op::MixBytes => format!("material_mix({a}, {b}, {c})"),
    }
}
