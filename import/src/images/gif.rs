use gif::{ColorOutput, DecodeOptions, DecodingError};
use verbatick_draw::Image;

use super::{admit, finish};

/// The first frame, in its place on a clear screen.
pub(super) fn decode(bytes: &[u8]) -> Result<Image, String> {
    let mut options = DecodeOptions::new();
    options.set_color_output(ColorOutput::Indexed);
    options.allow_unknown_blocks(true);
    let mut decoder = options.read_info(bytes).map_err(invalid)?;
    let frame = decoder.next_frame_info().map_err(invalid)?.ok_or("not a valid GIF file: it has no picture")?;
    let [left, top, across, down] = [frame.left, frame.top, frame.width, frame.height].map(u32::from);
    let clear = frame.transparent;
    // As in browsers, the screen grows to hold the first frame.
    let (width, height) = (u32::from(decoder.width()).max(left + across), u32::from(decoder.height()).max(top + down));
    let count = admit(width, height, bytes.len())?;

    let mut indices = vec![0; admit(across, down, bytes.len())?];
    decoder.read_into_buffer(&mut indices).map_err(invalid)?;
    let palette = decoder.palette().map_err(invalid)?.as_chunks::<3>().0;
    let mut rgba = vec![0; count * 4];
    let rows = rgba.as_chunks_mut::<4>().0.chunks_mut(width as usize).skip(top as usize);
    for (row, indices) in rows.zip(indices.chunks(across as usize)) {
        for (pixel, index) in row[left as usize..].iter_mut().zip(indices).filter(|(_, index)| Some(**index) != clear) {
            let [r, g, b] = palette.get(usize::from(*index)).copied().unwrap_or_default();
            *pixel = [r, g, b, 255];
        }
    }
    finish(width, height, rgba)
}

fn invalid(error: DecodingError) -> String {
    match error {
        DecodingError::Io(_) | DecodingError::UnexpectedEof => "not a valid GIF file: it is cut short".into(),
        other => format!("not a valid GIF file: {other}"),
    }
}
