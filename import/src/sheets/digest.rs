//! A digest of all that a simulation can read from a sheet. Replays store it, so the recipe is part of their format.

use std::collections::BTreeMap;

use twox_hash::XxHash3_64;
use verbatick_math::{Rect, Vec2};

use super::Draft;
use super::clips::Clip;

#[derive(Default)]
struct Bytes(Vec<u8>);

impl Bytes {
    fn numbers(&mut self, numbers: &[u32]) {
        self.0.extend((numbers.len() as u32).to_le_bytes());
        self.0.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
    }

    fn text(&mut self, text: &str) {
        self.numbers(&[text.len() as u32]);
        self.0.extend(text.as_bytes());
    }

    fn point(&mut self, point: Option<Vec2>) {
        self.numbers(point.map(|point| point.to_array().map(f32::to_bits)).as_slice().as_flattened());
    }

    fn rect(&mut self, rect: Option<Rect>) {
        self.point(rect.map(|rect| rect.min));
        self.point(rect.map(|rect| rect.max));
    }
}

pub(super) fn digest(draft: &Draft, clips: &BTreeMap<&str, Clip>) -> u64 {
    let mut bytes = Bytes::default();
    bytes.numbers(&[draft.images.len(), draft.frames.len(), clips.len()].map(|count| count as u32));
    draft.images.iter().for_each(|image| bytes.text(image));
    for frame in &draft.frames {
        bytes.numbers([frame.corner, frame.size, frame.whole_size].map(|pair| pair.to_array()).as_flattened());
        bytes.numbers(&[frame.image, frame.rotated.into(), frame.milliseconds.unwrap_or(0)]);
        bytes.point(Some(frame.offset));
        bytes.point(frame.pivot);
    }
    for (name, Clip { frames, direction, looping }) in clips {
        bytes.text(name);
        bytes.numbers(frames);
        bytes.numbers(&[direction.reversed, direction.ping_pong, *looping].map(u32::from));
    }
    for slice in &draft.slices {
        bytes.text(&slice.name);
        bytes.numbers(&slice.keys.iter().map(|(frame, _)| *frame).collect::<Vec<_>>());
        for (_, key) in &slice.keys {
            bytes.rect(Some(key.bounds));
            bytes.rect(key.center);
            bytes.point(key.pivot);
        }
    }
    XxHash3_64::oneshot(&bytes.0)
}
