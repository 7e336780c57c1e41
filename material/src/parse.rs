//! From a material's source to naga's IR, checked.

use std::error::Error;

use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{Module, Span};

use crate::error::{Checked, Mistake, offset_of};
use crate::nesting;

const MAX_SOURCE_BYTES: usize = 64 << 10;

/// What every material may use. It follows the source, so that places in that stay as they are.
const PRELUDE: &str = "
struct Pixel { uv: vec2f, position: vec2f, size: vec2f, screen: vec2f }
var source: texture_2d<f32>;
var nearest: sampler;
var bilinear: sampler;
var nearest_repeat: sampler;
var bilinear_repeat: sampler;
";

pub(crate) fn parse(source: &str) -> Checked<(Module, ModuleInfo)> {
    if source.len() > MAX_SOURCE_BYTES {
        let message = format!("the source is {} bytes long; the limit is {MAX_SOURCE_BYTES}", source.len());
        return Err(Mistake { offset: 0, message });
    }
    nesting::check(source)?;
    let is_in_source = |span: &Span| span.is_defined() && offset_of(*span) < source.len();

    // A byte-order mark gives way to as many bytes of space.
    let text = source.strip_prefix('\u{feff}').map_or_else(|| source.to_owned(), |rest| format!("   {rest}"));
    let module = naga::front::wgsl::parse_str(&(text.clone() + PRELUDE)).map_err(|error| {
        let (ours, others): (Vec<Span>, Vec<Span>) = error.labels().map(|(span, _)| span).partition(is_in_source);
        match ours.first() {
            Some(span) if error.message().starts_with("redefinition") && !others.is_empty() => {
                Mistake::at(*span, format!("{}, which every material already has", error.message()))
            }
            Some(span) => Mistake::at(*span, error.message()),
            // Something was left open, and ran into the prelude.
            None => {
                let alone = naga::front::wgsl::parse_str(&text).err().filter(|_| !others.is_empty());
                Mistake { offset: source.len(), message: alone.unwrap_or(error).message().to_owned() }
            }
        }
    })?;

    // Uniforms and textures go by name and are read through our own code, so bindings, layout and uniformity are moot.
    let flags = ValidationFlags::EXPRESSIONS | ValidationFlags::BLOCKS | ValidationFlags::CONSTANTS;
    let info = Validator::new(flags, Capabilities::empty()).validate(&module).map_err(|error| {
        let narrowest = error.spans().map(|(span, _)| *span).filter(is_in_source).last();
        let causes = std::iter::successors(Some(error.as_inner() as &dyn Error), |cause| (*cause).source());
        Mistake::at(narrowest.unwrap_or_default(), causes.last().map(ToString::to_string).unwrap_or_default())
    })?;
    Ok((module, info))
}
