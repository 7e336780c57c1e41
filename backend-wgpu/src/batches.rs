//! Gathers a frame's quads into as few draw calls as it can.

use std::ops::Range;

use bytemuck::Pod;
use verbatick_backend::{EffectPaint, Frame, Paint, Quad, QuadBlend};
use verbatick_material::Program;
use verbatick_math::UVec2;

use crate::bindings::SLOTS;
use crate::gpu::Gpu;
use crate::instances::{Head, Instance, TriangleInstance};
use crate::pipelines::{Shader, Style};
use crate::textures::{Slot, Textures};
use crate::words::Words;

/// The most instances in one buffer, which keeps it well within every device's limit.
const INSTANCES_PER_BUFFER: usize = 1 << 20;

/// What a draw call binds outside the atlas.
pub(crate) type Slots = [Option<Slot>; SLOTS];

/// Instances that one call draws.
pub(crate) struct Batch {
    /// An index into the frame's stages.
    pub(crate) stage: usize,
    pub(crate) style: Style,
    pub(crate) slots: Slots,
    buffer: usize,
    pub(crate) instances: Range<u32>,
    /// A material's program, and the page of its words.
    pub(crate) material: Option<(Program, u32)>,
}

#[derive(Default)]
pub(crate) struct Batches {
    batches: Vec<Batch>,
    quads: Stream<Instance>,
    triangles: Stream<TriangleInstance>,
    pub(crate) words: Words,
}

impl Batches {
    pub(crate) fn gather(&mut self, gpu: &Gpu, frame: &Frame, textures: &Textures) {
        self.batches.clear();
        self.quads.begin();
        self.triangles.begin();
        self.words.begin();
        for (index, stage) in frame.stages().iter().enumerate() {
            for quad in &frame.quads()[stage.quads.clone()] {
                self.add_quad(gpu, index, quad, frame, textures);
            }
        }
    }

    /// Whether some batch reads what has been drawn of the output.
    pub(crate) fn read_output(&self) -> bool {
        self.batches.iter().any(|batch| batch.slots.contains(&Some(Slot::Layer(0))))
    }

    /// Adds a stage that copies the frame's first layer.
    pub(crate) fn add_copy(&mut self, gpu: &Gpu, stage: usize, size: UVec2) {
        let place = self.quads.push(gpu, Instance::copy(size));
        let style = Style { shader: Shader::Quad, blend: QuadBlend::Replace };
        self.add(stage, style, &[Some(Slot::Layer(0))], place);
    }

    /// Sends the last instances to the GPU.
    pub(crate) fn finish(&mut self, gpu: &Gpu) {
        self.quads.flush(gpu);
        self.triangles.flush(gpu);
        self.words.flush(gpu);
    }

    pub(crate) fn all(&self) -> &[Batch] {
        &self.batches
    }

    pub(crate) fn buffer(&self, batch: &Batch) -> &wgpu::Buffer {
        let buffers =
            if batch.style.shader == Shader::Triangle { &self.triangles.buffers } else { &self.quads.buffers };
        &buffers[batch.buffer]
    }

    pub(crate) fn bytes(&self) -> usize {
        let buffers = self.quads.buffers.iter().chain(&self.triangles.buffers).chain(self.words.buffer());
        buffers.map(|buffer| buffer.size() as usize).sum()
    }

    #[inline]
    fn add_quad(&mut self, gpu: &Gpu, stage: usize, quad: &Quad, frame: &Frame, textures: &Textures) {
        let head = Head::new(quad);
        let mut add = inlined(
            #[inline(always)]
            |shader, instance, slots: &[Option<Slot>]| {
                let place = self.quads.push(gpu, instance);
                self.add(stage, Style { shader, blend: quad.blend }, slots, place);
            },
        );
        match &quad.paint {
            Paint::Solid => add(Shader::Quad, Instance::solid(head), &[]),
            Paint::Image(paint) => {
                let (place, slot) = textures.find(paint.texture.into());
                add(Shader::Quad, Instance::image(head, paint, place), &[slot]);
            }
            Paint::Mask(paint) => {
                let (place, slot) = textures.find(Slot::Mask(paint.mask));
                add(
                    Shader::Quad,
                    Instance::mask(head, paint, frame.masks()[paint.mask as usize].size(), place),
                    &[slot],
                );
            }
            Paint::Shape(paint) => add(Shader::Quad, Instance::shape(head, paint, frame), &[]),
            Paint::MaskedImage(index) => {
                let (image, mask) = &frame.masked_images()[*index as usize];
                let [(place, first), (mask_place, second)] =
                    [image.texture.into(), Slot::Mask(mask.mask)].map(|slot| textures.find(slot));
                add(
                    Shader::MaskedImage,
                    Instance::image(head, image, place).masked(mask, mask_place),
                    &[first, second],
                );
            }
            Paint::Effect(index) => {
                let effect = &frame.effects()[*index as usize];
                let (shader, layers) = match *effect {
                    EffectPaint::Shrink(paint) => (Shader::Shrink, [paint.layer; 3]),
                    EffectPaint::Convolve(paint) => (Shader::Convolve, [paint.layer; 3]),
                    EffectPaint::Recolor(paint) => (Shader::Recolor, [paint.layer; 3]),
                    EffectPaint::Mix(paint) => (Shader::Mix, [paint.mask, paint.shown, paint.hidden]),
                    _ => unreachable!("the frame's feature level was checked"),
                };
                add(shader, Instance::effect(head, effect), &layers.map(|layer| Some(Slot::Layer(layer))));
            }
            Paint::Triangle(index) => {
                let triangle = &frame.triangles()[*index as usize];
                let found = triangle.image.map(|paint| textures.find(paint.texture.into()));
                let place = self.triangles.push(gpu, TriangleInstance::new(head, triangle, found.map(|found| found.0)));
                let style = Style { shader: Shader::Triangle, blend: quad.blend };
                self.add(stage, style, &[found.and_then(|found| found.1)], place);
            }
            Paint::Material(index) => self.add_material(gpu, stage, quad, *index, frame, textures),
            _ => unreachable!("the frame's feature level was checked"),
        }
    }

    #[inline(never)]
    fn add_material(&mut self, gpu: &Gpu, stage: usize, quad: &Quad, index: u32, frame: &Frame, textures: &Textures) {
        let paint = &frame.materials()[index as usize];
        let found = paint.textures.map(|(texture, _)| textures.find(texture.into()));
        let (page, first_word) = self.words.push(&frame.words()[paint.words.clone()]);
        let instance = Instance::material(Head::new(quad), paint, found.map(|found| found.0), first_word);
        let place = self.quads.push(gpu, instance);
        let style = Style { shader: Shader::Material(paint.program.id()), blend: quad.blend };
        if self.batches.last().and_then(|batch| batch.material.as_ref()).is_some_and(|(_, held)| *held != page) {
            self.begin_batch(stage, style, place);
        }
        self.add(stage, style, &found.map(|found| found.1), place);
        if let Some(batch) = self.batches.last_mut() {
            batch.material.get_or_insert_with(|| (paint.program.clone(), page));
        }
    }

    fn begin_batch(&mut self, stage: usize, style: Style, (buffer, index): (usize, u32)) {
        self.batches.push(Batch {
            stage,
            style,
            slots: [None; SLOTS],
            buffer,
            instances: index..index,
            material: None,
        });
    }

    /// An instance joins the latest batch unless it needs another pipeline, or a slot that holds something else.
    #[inline(always)]
    fn add(&mut self, stage: usize, style: Style, slots: &[Option<Slot>], (buffer, index): (usize, u32)) {
        let has_room = |batch: &Batch| {
            (batch.stage, batch.style, batch.buffer) == (stage, style, buffer)
                && slots.iter().zip(&batch.slots).all(|(new, held)| new.is_none() || held.is_none() || new == held)
        };
        if !self.batches.last().is_some_and(has_room) {
            self.begin_batch(stage, style, (buffer, index));
        }
        let Some(batch) = self.batches.last_mut() else { return };
        batch.instances.end = index + 1;
        for (new, held) in slots.iter().zip(&mut batch.slots).filter(|(new, _)| new.is_some()) {
            *held = *new;
        }
    }
}

/// Lets a closure that is bound to a name carry `#[inline(always)]`, which is allowed only on an argument.
fn inlined<F: FnMut(Shader, Instance, &[Option<Slot>])>(closure: F) -> F {
    closure
}

/// Instances of one kind, on their way to buffers that are kept from frame to frame.
struct Stream<T> {
    pending: Vec<T>,
    buffers: Vec<wgpu::Buffer>,
    /// How many buffers this frame has filled.
    filled: usize,
}

impl<T> Default for Stream<T> {
    fn default() -> Self {
        Self { pending: Vec::new(), buffers: Vec::new(), filled: 0 }
    }
}

impl<T: Pod> Stream<T> {
    fn begin(&mut self) {
        self.pending.clear();
        self.filled = 0;
    }

    /// Which buffer the instance will be in, and where.
    #[inline(always)]
    fn push(&mut self, gpu: &Gpu, instance: T) -> (usize, u32) {
        if self.pending.len() == INSTANCES_PER_BUFFER {
            self.flush(gpu);
        }
        self.pending.push(instance);
        (self.filled, self.pending.len() as u32 - 1)
    }

    #[cold]
    fn flush(&mut self, gpu: &Gpu) {
        let bytes: &[u8] = bytemuck::cast_slice(&self.pending);
        if bytes.is_empty() {
            return;
        }
        if self.buffers.get(self.filled).is_none_or(|kept| kept.size() < bytes.len() as u64) {
            let capacity = self.pending.len().next_power_of_two() * size_of::<T>();
            self.buffers.truncate(self.filled);
            self.buffers.push(gpu.buffer(capacity, wgpu::BufferUsages::VERTEX));
        }
        gpu.queue.write_buffer(&self.buffers[self.filled], 0, bytes);
        self.pending.clear();
        self.filled += 1;
    }
}
