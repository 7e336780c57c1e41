//! Every value is a flat list of scalars. This says how long each type's list is, and how it divides.

use naga::{ArraySize, Handle, Module, ScalarKind, Type, TypeInner};

use crate::error::{Checked, Mistake};

/// The most scalars in one value, and in all the variables that exist at once.
pub(super) const MAX_SCALARS: usize = 8192;

pub(super) struct Types<'m> {
    module: &'m Module,
    /// For each type, the kind of each of its scalars.
    kinds: Vec<Vec<ScalarKind>>,
}

impl<'m> Types<'m> {
    pub(super) fn new(module: &'m Module) -> Checked<Self> {
        let mut types = Self { module, kinds: Vec::new() };
        for (handle, ty) in module.types.iter() {
            let span = module.types.get_span(handle);
            let too_large = || Mistake::at(span, format!("a type holds more than {MAX_SCALARS} numbers"));
            let kinds = match &ty.inner {
                TypeInner::Scalar(scalar) | TypeInner::Vector { scalar, .. } | TypeInner::Matrix { scalar, .. } => {
                    vec![scalar.kind; types.len(&ty.inner)]
                }
                TypeInner::Array { base, size: ArraySize::Constant(count), .. } => {
                    let (element, count) = (types.kinds(*base), count.get() as usize);
                    if element.len().saturating_mul(count) > MAX_SCALARS {
                        return Err(too_large());
                    }
                    element.repeat(count)
                }
                TypeInner::Struct { members, .. } => {
                    if types.len(&ty.inner) > MAX_SCALARS {
                        return Err(too_large());
                    }
                    members.iter().flat_map(|member| types.kinds(member.ty)).copied().collect()
                }
                TypeInner::Pointer { .. }
                | TypeInner::ValuePointer { .. }
                | TypeInner::Image { .. }
                | TypeInner::Sampler { .. } => Vec::new(),
                _ => return Err(Mistake::unsupported(span, "atomics, or arrays without a constant size")),
            };
            types.kinds.push(kinds);
        }
        Ok(types)
    }

    pub(super) fn kinds(&self, ty: Handle<Type>) -> &[ScalarKind] {
        &self.kinds[ty.index()]
    }

    /// The scalars in a value, or in what a pointer points to.
    pub(super) fn len(&self, ty: &TypeInner) -> usize {
        match ty {
            TypeInner::Pointer { base, .. } => self.kinds(*base).len(),
            TypeInner::Struct { members, .. } => members.iter().map(|member| self.kinds(member.ty).len()).sum(),
            _ => {
                let (count, each) = self.elements(ty);
                count * each
            }
        }
    }

    /// How many elements a vector, a matrix or an array has, and the scalars in each.
    pub(super) fn elements(&self, ty: &TypeInner) -> (usize, usize) {
        match *ty {
            TypeInner::Pointer { base, .. } => self.elements(&self.module.types[base].inner),
            TypeInner::Vector { size, .. } | TypeInner::ValuePointer { size: Some(size), .. } => (size as usize, 1),
            TypeInner::Matrix { columns, rows, .. } => (columns as usize, rows as usize),
            TypeInner::Array { base, size: ArraySize::Constant(count), .. } => {
                (count.get() as usize, self.kinds(base).len())
            }
            _ => (1, 1),
        }
    }

    /// The scalars before a member or an element.
    pub(super) fn offset(&self, ty: &TypeInner, index: usize) -> usize {
        match ty {
            TypeInner::Pointer { base, .. } => self.offset(&self.module.types[*base].inner, index),
            TypeInner::Struct { members, .. } => {
                members[..index].iter().map(|member| self.kinds(member.ty).len()).sum()
            }
            _ => index * self.elements(ty).1,
        }
    }
}
