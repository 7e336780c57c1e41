//! The numbers that materials read, in pages of a uniform buffer. Draws within one page can share a call.

use verbatick_material::MAX_WORDS;

use crate::gpu::Gpu;

/// Every device allows this much in one uniform binding.
pub(crate) const PAGE_BYTES: usize = MAX_WORDS * size_of::<u32>();

#[derive(Default)]
pub(crate) struct Words {
    pending: Vec<u32>,
    buffer: Option<wgpu::Buffer>,
}

impl Words {
    pub(crate) fn begin(&mut self) {
        self.pending.clear();
    }

    /// The page that the words of one draw will be in, and where they start in it.
    pub(crate) fn push(&mut self, words: &[u32]) -> (u32, u16) {
        if self.pending.len() % MAX_WORDS + words.len() > MAX_WORDS {
            self.pending.resize(self.pending.len().next_multiple_of(MAX_WORDS), 0);
        }
        let first = self.pending.len();
        self.pending.extend_from_slice(words);
        // A draw without words needs its page to exist too.
        self.pending.extend(words.is_empty().then_some(0));
        ((first / MAX_WORDS) as u32, (first % MAX_WORDS) as u16)
    }

    pub(crate) fn flush(&mut self, gpu: &Gpu) {
        let bytes: &[u8] = bytemuck::cast_slice(&self.pending);
        if !bytes.is_empty() {
            self.buffer.take_if(|kept| kept.size() < bytes.len() as u64);
            let capacity = bytes.len().next_power_of_two().max(PAGE_BYTES);
            let buffer = self.buffer.get_or_insert_with(|| gpu.buffer(capacity, wgpu::BufferUsages::UNIFORM));
            gpu.queue.write_buffer(buffer, 0, bytes);
        }
    }

    /// The buffer, once some frame has had a material.
    pub(crate) fn buffer(&self) -> Option<&wgpu::Buffer> {
        self.buffer.as_ref()
    }
}
