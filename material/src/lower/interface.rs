//! What a material declares outside its functions.

use std::rc::Rc;

use naga::{
    AddressSpace, Expression, Function, Handle, ImageClass, ImageDimension, Scalar, ScalarKind, Span, Type, TypeInner,
    VectorSize,
};

use super::texture::Sampler;
use super::types::MAX_SCALARS;
use super::{Lowering, Value};
use crate::error::{Checked, Mistake, offset_of};
use crate::graph::Term;
use crate::inputs::{self, Declared, TEXTURE_SLOTS};

const MAX_UNIFORM_SCALARS: usize = 2048;

/// What a draw may set.
#[derive(Debug, Default)]
pub(crate) struct Interface {
    pub(crate) uniforms: Vec<Declared>,
    /// The names of the slots after `source`.
    pub(crate) textures: Vec<String>,
    /// Where in the source the function `material` is.
    pub(crate) offset: usize,
}

impl Interface {
    pub(crate) fn input_count(&self) -> usize {
        self.uniforms.last().map_or(inputs::UNIFORMS, |last| last.first + last.kinds.len())
    }
}

impl<'g> Lowering<'_, 'g> {
    /// Gives each constant and variable of the module its value, and finds the function to run.
    pub(super) fn interface(&mut self, memory: &mut Vec<Term<'g>>) -> Checked<(Interface, Handle<Function>)> {
        let module = self.module;
        if let Some((handle, _)) = module.overrides.iter().next() {
            return Err(Mistake::unsupported(module.overrides.get_span(handle), "`override`; use a uniform"));
        }
        let entry = self.entry()?;
        self.evaluate_constants()?;

        let mut interface = Interface { offset: offset_of(module.functions.get_span(entry)), ..Default::default() };
        for (handle, variable) in module.global_variables.iter() {
            let (span, name) = (module.global_variables.get_span(handle), variable.name.as_deref().unwrap_or_default());
            let start = memory.len();
            let value = match (variable.space, &module.types[variable.ty].inner) {
                (AddressSpace::Uniform, _) => {
                    let first = interface.input_count();
                    self.declare_uniform(name, variable.ty, span, &mut interface)?;
                    memory.extend((first..interface.input_count()).map(|input| self.graph.input(input)));
                    self.pointer(start)
                }
                (AddressSpace::Private, _) => {
                    let first = variable.init.map(|init| self.constants[init.index()].clone());
                    memory.extend(first.unwrap_or_else(|| self.zeros(variable.ty)).iter());
                    self.privates.push(start..memory.len());
                    self.pointer(start)
                }
                (AddressSpace::Handle, &TEXTURE_2D) if name == "source" => Value::Texture(0),
                (AddressSpace::Handle, &TEXTURE_2D) => {
                    interface.textures.push(name.to_owned());
                    if interface.textures.len() == TEXTURE_SLOTS {
                        return Err(Mistake::unsupported(span, "more than four textures besides `source`"));
                    }
                    Value::Texture(interface.textures.len())
                }
                (AddressSpace::Handle, TypeInner::Sampler { .. }) => {
                    let others = "other samplers than `nearest`, `bilinear`, `nearest_repeat` and `bilinear_repeat`";
                    Value::Sampler(Sampler::named(name).ok_or_else(|| Mistake::unsupported(span, others))?)
                }
                (AddressSpace::Handle, _) => {
                    return Err(Mistake::unsupported(span, "other textures than `texture_2d<f32>`"));
                }
                _ => return Err(Mistake::unsupported(span, "other address spaces than `uniform` and `private`")),
            };
            self.globals.push(value);
            check_memory(memory, span)?;
        }
        Ok((interface, entry))
    }

    fn entry(&self) -> Checked<Handle<Function>> {
        const SIGNATURE: &str = "`fn material(pixel: Pixel) -> vec4f`";
        let module = self.module;
        if let Some(point) = module.entry_points.first() {
            let span = Span::total_span(point.function.body.span_iter().map(|(_, span)| *span));
            return Err(Mistake::unsupported(span, &format!("entry points; write {SIGNATURE}, with no attribute")));
        }
        let found = module.functions.iter().find(|(_, function)| function.name.as_deref() == Some("material"));
        let (handle, function) =
            found.ok_or_else(|| Mistake::at(Span::UNDEFINED, format!("there is no {SIGNATURE}")))?;
        let takes_pixel =
            matches!(&function.arguments[..], [only] if module.types[only.ty].name.as_deref() == Some("Pixel"));
        let color = TypeInner::Vector { size: VectorSize::Quad, scalar: Scalar::F32 };
        if takes_pixel && function.result.as_ref().is_some_and(|result| module.types[result.ty].inner == color) {
            Ok(handle)
        } else {
            Err(Mistake::at(module.functions.get_span(handle), format!("this must be {SIGNATURE}")))
        }
    }

    fn evaluate_constants(&mut self) -> Checked<()> {
        let module = self.module;
        for (handle, expression) in module.global_expressions.iter() {
            let span = module.global_expressions.get_span(handle);
            let earlier = |handle: Handle<Expression>| &self.constants[handle.index()];
            let terms: Rc<[Term]> = match expression {
                Expression::Literal(literal) => [self.literal(*literal, span)?].into(),
                Expression::Constant(constant) => earlier(module.constants[*constant].init).clone(),
                Expression::ZeroValue(ty) => self.zeros(*ty),
                Expression::Splat { size, value } => earlier(*value).repeat(*size as usize).into(),
                Expression::Compose { components, .. } => {
                    components.iter().flat_map(|component| earlier(*component).iter().copied()).collect()
                }
                _ => return Err(Mistake::unsupported(span, "this in a constant")),
            };
            self.spend(terms.len(), span)?;
            self.constants.push(terms);
        }
        Ok(())
    }

    /// A struct's members are each a uniform.
    fn declare_uniform(&self, name: &str, ty: Handle<Type>, span: Span, interface: &mut Interface) -> Checked<()> {
        let parts = match &self.module.types[ty].inner {
            TypeInner::Struct { members, .. } => {
                members.iter().map(|member| (member.name.as_deref().unwrap_or_default(), member.ty)).collect()
            }
            _ => vec![(name, ty)],
        };
        for (name, ty) in parts {
            if interface.uniforms.iter().any(|uniform| uniform.name == name) {
                return Err(Mistake::at(span, format!("two uniforms are called `{name}`")));
            }
            let (inner, kinds) = (&self.module.types[ty].inner, self.types.kinds(ty).to_vec());
            let is_array = matches!(inner, TypeInner::Array { .. });
            let element = if is_array { self.types.elements(inner).1 } else { kinds.len() };
            let first = interface.input_count();
            interface.uniforms.push(Declared { name: name.to_owned(), offset: offset_of(span), first, kinds, element });
            if interface.input_count() - inputs::UNIFORMS > MAX_UNIFORM_SCALARS {
                return Err(Mistake::at(span, format!("the uniforms hold more than {MAX_UNIFORM_SCALARS} numbers")));
            }
        }
        Ok(())
    }
}

const TEXTURE_2D: TypeInner = TypeInner::Image {
    dim: ImageDimension::D2,
    arrayed: false,
    class: ImageClass::Sampled { kind: ScalarKind::Float, multi: false },
};

pub(super) fn check_memory(memory: &[Term], span: Span) -> Checked<()> {
    if memory.len() > MAX_SCALARS {
        return Err(Mistake::at(span, format!("the variables hold more than {MAX_SCALARS} numbers")));
    }
    Ok(())
}
