use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::{fmt, thread};

use verbatick_draw::Material;
use verbatick_math::UVec2;

use crate::cpu::Code;
use crate::error::{Checked, Mistake};
use crate::graph::Graph;
use crate::lower::{Interface, lower};
use crate::stages::{DrawStage, split};
use crate::{MaterialError, Placement, TEXTURE_SLOTS, parse, wgsl};

/// The most words that a program has.
pub const MAX_WORDS: usize = 4096;

/// The most operations for each pixel, counting a loop's once.
const MAX_OPERATIONS: usize = 16_384;

/// Unoptimised, naga takes tens of kilobytes of stack for each level of nesting.
const STACK_BYTES: usize = 64 << 20;

/// A material's source, checked and lowered. It never changes, and clones share it.
#[derive(Clone)]
pub struct Program(Arc<Lowered>);

struct Lowered {
    id: u64,
    interface: Interface,
    draw: DrawStage,
    code: Code,
    wgsl: String,
}

impl Program {
    /// Checks and lowers `source`. An error begins with `name`.
    pub fn compile(name: &str, source: &str) -> Result<Self, MaterialError> {
        // A thread of its own has the stack for the deepest source, whatever the caller's. wasm32 has no threads.
        let lowered = thread::scope(|scope| {
            match thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || Self::lowered(source)) {
                Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
                Err(_) => Self::lowered(source),
            }
        });
        lowered.map(|lowered| Self(Arc::new(lowered))).map_err(|mistake| mistake.located(name, source))
    }

    fn lowered(source: &str) -> Checked<Lowered> {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);

        let (module, info) = parse::parse(source)?;
        let graph = Graph::new();
        let (interface, color) = lower(&module, &info, &graph)?;
        let (draw, pixel) = split(graph.into_nodes(), interface.input_count(), color);
        let sizes = [
            (pixel.order.len(), MAX_OPERATIONS, "operations for each pixel"),
            (draw.word_count(), MAX_WORDS, "numbers from uniforms and tables"),
        ];
        if let Some((count, limit, what)) = sizes.into_iter().find(|(count, limit, _)| count > limit) {
            let message = format!("the material takes {count} {what}; the limit is {limit}");
            return Err(Mistake { offset: interface.offset, message });
        }
        let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
        Ok(Lowered { id, interface, draw, code: Code::new(&pixel), wgsl: wgsl::write(&pixel) })
    }

    /// A number that only this program and its clones have, by which a backend knows what it has already built.
    pub fn id(&self) -> u64 {
        self.0.id
    }

    /// The names of the textures in the slots after the first, which is `source`.
    pub fn textures(&self) -> impl ExactSizeIterator<Item = &str> {
        self.0.interface.textures.iter().map(String::as_str)
    }

    /// Does all the work that is the same for every pixel of one draw, and appends the results to `words`.
    /// `material` has this program's source. After an error, `words` is as it was.
    pub fn bind(
        &self,
        material: &Material,
        placement: &Placement,
        texture_sizes: [UVec2; TEXTURE_SLOTS],
        words: &mut Vec<u32>,
    ) -> Result<(), MaterialError> {
        let interface = &self.0.interface;
        let error = |offset, message| Mistake { offset, message }.located(material.name(), material.source());
        let unknown = |kind: &str, name: &str, known: Vec<&str>| {
            let known = if known.is_empty() { "none".to_owned() } else { format!("`{}`", known.join("`, `")) };
            error(interface.offset, format!("there is no {kind} `{name}` to set; the material has {known}"))
        };
        if let Some((name, _)) = material.textures().find(|(name, _)| self.textures().all(|known| known != *name)) {
            return Err(unknown("texture", name, self.textures().collect()));
        }

        let mut inputs = vec![0; interface.input_count()];
        placement.write(texture_sizes, &mut inputs);
        for (name, value) in material.uniforms() {
            let Some(uniform) = interface.uniforms.iter().find(|uniform| uniform.name == name) else {
                return Err(unknown(
                    "uniform",
                    name,
                    interface.uniforms.iter().map(|uniform| &*uniform.name).collect(),
                ));
            };
            uniform.write(value, &mut inputs).map_err(|message| error(uniform.offset, message))?;
        }
        self.0.draw.run(inputs, words);
        Ok(())
    }

    /// WGSL for a GPU backend to append to its own. It defines `fn material_shade(pixel: vec2i) -> vec4u`, which gives
    /// the premultiplied bytes of a pixel of the output, and helpers whose names also begin with `material_`.
    ///
    /// The backend defines two functions:
    /// - `fn material_word(index: u32) -> u32`: one of the words that [`Program::bind`] gave for the draw;
    /// - `fn material_texel(slot: u32, at: vec2i) -> vec4u`: the bytes of a texel, which lies within the texture.
    pub fn wgsl(&self) -> &str {
        &self.0.wgsl
    }

    pub(crate) fn code(&self) -> &Code {
        &self.0.code
    }
}

impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Program({})", self.0.id)
    }
}
