//! Cameras store pixels as the sensor gave them, and note in EXIF data which way is up.

const ORIENTATION_TAG: u32 = 0x0112;

/// How to find the stored pixel for an upright one: swap the axes, and then count from the far sides.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Orientation {
    swap: bool,
    from_right: bool,
    from_bottom: bool,
}

impl Orientation {
    /// Damaged metadata gives `None`, since the picture is still good.
    pub(super) fn from_exif(tiff: &[u8]) -> Option<Self> {
        let big_endian = tiff.starts_with(b"MM");
        let number = |at: usize, length: usize| {
            let bytes = tiff.get(at..)?.get(..length)?.iter();
            let push = |number: u32, byte: &u8| (number << 8) | u32::from(*byte);
            Some(if big_endian { bytes.fold(0, push) } else { bytes.rfold(0, push) })
        };
        let directory = number(4, 4)? as usize;
        let mut entries = (0..number(directory, 2)? as usize).map(|index| directory + 2 + 12 * index);
        let entry = entries.find(|entry| number(*entry, 2) == Some(ORIENTATION_TAG))?;
        let code = number(entry + 8, 2)?;
        Some(Self {
            swap: matches!(code, 5..=8),
            from_right: matches!(code, 2 | 3 | 7 | 8),
            from_bottom: matches!(code, 3 | 4 | 6 | 7),
        })
    }

    /// The upright width, height and RGBA bytes.
    pub(super) fn apply(self, width: u32, height: u32, rgba: Vec<u8>) -> (u32, u32, Vec<u8>) {
        if self == Self::default() {
            return (width, height, rgba);
        }
        let (across, down) = if self.swap { (height, width) } else { (width, height) };
        let (stored, mut upright) = (rgba.as_chunks::<4>().0, Vec::with_capacity(rgba.len()));
        for (x, y) in (0..down).flat_map(|y| (0..across).map(move |x| if self.swap { (y, x) } else { (x, y) })) {
            let x = if self.from_right { width - 1 - x } else { x };
            let y = if self.from_bottom { height - 1 - y } else { y };
            upright.extend(stored[(y * width + x) as usize]);
        }
        (across, down, upright)
    }
}
