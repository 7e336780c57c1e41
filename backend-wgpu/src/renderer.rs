//! Draws a frame into a texture: a render pass for each stage.

use hashbrown::HashMap;
use verbatick_backend::{Counters, DrawError, Frame};
use verbatick_math::uvec2;

use crate::batches::{Batch, Batches, Slots};
use crate::bindings::Bindings;
use crate::gpu::Gpu;
use crate::layers::Layers;
use crate::pipelines::Pipelines;
use crate::textures::{Slot, Textures};
use crate::words::PAGE_BYTES;

pub(crate) struct Renderer {
    bindings: Bindings,
    pipelines: Pipelines,
    textures: Textures,
    layers: Layers,
    batches: Batches,
}

/// What the passes of one frame share.
struct Recording<'a> {
    gpu: &'a Gpu,
    encoder: wgpu::CommandEncoder,
    layers: Vec<wgpu::Texture>,
    groups: HashMap<Slots, wgpu::BindGroup>,
    words: Option<wgpu::BindGroup>,
    counters: &'a mut Counters,
}

impl Renderer {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let bindings = Bindings::new(gpu);
        let (pipelines, textures) = (Pipelines::new(gpu, &bindings), Textures::new(gpu));
        Self { bindings, pipelines, textures, layers: Layers::default(), batches: Batches::default() }
    }

    /// Submits the drawing of a checked frame into a window's texture, or else into one that lasts until the next
    /// frame. It returns the texture.
    pub(crate) fn draw(
        &mut self,
        gpu: &Gpu,
        frame: &Frame,
        window: Option<&wgpu::Texture>,
        counters: &mut Counters,
    ) -> Result<wgpu::Texture, DrawError> {
        self.textures.load(gpu, frame, counters)?;
        self.batches.gather(gpu, frame, &self.textures);
        // A shader cannot read a window, so such a frame is drawn off screen and copied.
        let (copy_to, direct) = if self.batches.read_output() { (window, None) } else { (None, window) };
        if copy_to.is_some() {
            self.batches.add_copy(gpu, frame.stages().len(), frame.size());
        }
        self.batches.finish(gpu);

        self.layers.begin_frame();
        let mut layers: Vec<_> = direct.into_iter().cloned().collect();
        for size in &frame.layers()[layers.len()..] {
            layers.push(self.layers.take(gpu, *size)?);
        }
        let targets: Vec<_> =
            frame.stages().iter().map(|stage| &layers[stage.layer as usize]).chain(copy_to).cloned().collect();
        let output = window.unwrap_or(&layers[0]).clone();

        let encoder = gpu.device.create_command_encoder(&Default::default());
        let words = self.batches.words.buffer().map(|buffer| self.bindings.words(gpu, buffer));
        let mut recording = Recording { gpu, encoder, layers, groups: HashMap::new(), words, counters };
        let mut first_batch = 0;
        for (stage, target) in targets.iter().enumerate() {
            let count = self.batches.all()[first_batch..].partition_point(|batch| batch.stage == stage);
            let background = (stage == 0).then(|| frame.background());
            self.record_pass(&mut recording, target, background, first_batch..first_batch + count);
            first_batch += count;
        }
        gpu.queue.submit([recording.encoder.finish()]);
        counters.working_bytes = self.layers.bytes() + self.batches.bytes();
        gpu.check().map(|()| output)
    }

    fn record_pass(
        &mut self,
        Recording { gpu, encoder, layers, groups, words, counters }: &mut Recording,
        target: &wgpu::Texture,
        background: Option<[u8; 4]>,
        batches: std::ops::Range<usize>,
    ) {
        let load = background.map_or(wgpu::LoadOp::Load, |color| {
            let [r, g, b, a] = color.map(|channel| f64::from(channel) / 255.0);
            wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a })
        });
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &target.create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
            })],
            ..Default::default()
        });
        pass.set_bind_group(0, self.bindings.size(gpu, uvec2(target.width(), target.height())), &[]);
        counters.state_changes += 1;

        let mut previous: Option<&Batch> = None;
        for batch in &self.batches.all()[batches] {
            if previous.is_none_or(|previous| previous.style != batch.style) {
                let program = batch.material.as_ref().map(|(program, _)| program);
                pass.set_pipeline(self.pipelines.get(gpu, batch.style, program, target.format()));
                counters.state_changes += 1;
            }
            if let Some((_, page)) = batch.material {
                pass.set_bind_group(2, words.as_ref(), &[page * PAGE_BYTES as u32]);
                counters.state_changes += 1;
            }
            if previous.is_none_or(|previous| previous.slots != batch.slots) {
                let group = groups.entry(batch.slots).or_insert_with(|| {
                    let texture = |slot: Slot| match slot {
                        Slot::Layer(layer) => Some(&layers[layer as usize]),
                        _ => self.textures.alone(slot),
                    };
                    self.bindings.textures(gpu, self.textures.atlas(), batch.slots.map(|slot| slot.and_then(texture)))
                });
                pass.set_bind_group(1, &*group, &[]);
                counters.state_changes += 1;
            }
            let buffer = self.batches.buffer(batch);
            if previous.is_none_or(|previous| self.batches.buffer(previous) != buffer) {
                pass.set_vertex_buffer(0, buffer.slice(..));
                counters.state_changes += 1;
            }
            pass.draw(0..4, batch.instances.clone());
            counters.draw_calls += 1;
            previous = Some(batch);
        }
    }
}
