//! Aseprite's blend modes on straight alpha, rounded where it rounds, so that a file looks exactly as it did there.

pub(super) type Rgba = [u8; 4];
type Rgb = [f64; 3];

/// Gives the colour to lay on, from the colour under and the colour over.
#[derive(Clone, Copy)]
pub(super) enum Mode {
    Normal,
    ByChannel(fn(i32, i32) -> i32),
    Whole(fn(Rgb, Rgb) -> Rgb),
}

impl Mode {
    pub(super) fn numbered(number: u32) -> Option<Self> {
        Some(match number {
            0 => Self::Normal,
            1 => Self::ByChannel(scale),
            2 => Self::ByChannel(screen),
            3 => Self::ByChannel(overlay),
            4 => Self::ByChannel(i32::min),
            5 => Self::ByChannel(i32::max),
            6 => Self::ByChannel(dodge),
            7 => Self::ByChannel(burn),
            8 => Self::ByChannel(hard_light),
            9 => Self::ByChannel(soft_light),
            10 => Self::ByChannel(|under, over| (under - over).abs()),
            11 => Self::ByChannel(exclusion),
            12 => Self::Whole(|under, over| with_luma(with_saturation(over, saturation(under)), luma(under))),
            13 => Self::Whole(|under, over| with_luma(with_saturation(under, saturation(over)), luma(under))),
            14 => Self::Whole(|under, over| with_luma(over, luma(under))),
            15 => Self::Whole(|under, over| with_luma(under, luma(over))),
            16 => Self::ByChannel(|under, over| (under + over).min(255)),
            17 => Self::ByChannel(|under, over| (under - over).max(0)),
            18 => Self::ByChannel(divide),
            _ => return None,
        })
    }
}

pub(super) fn blend(mode: Mode, under: Rgba, over: Rgba, opacity: u8) -> Rgba {
    if over[3] == 0 {
        return under;
    }
    let alpha = scale(over[3].into(), opacity.into());
    let rgb = |[r, g, b, _]: Rgba| [r, g, b];
    if under[3] == 0 {
        return [over[0], over[1], over[2], alpha as u8];
    }
    let plain = lay(under, rgb(over), alpha);
    let colour = match mode {
        Mode::Normal => return plain,
        Mode::ByChannel(mix) => [0, 1, 2].map(|channel| mix(under[channel].into(), over[channel].into()) as u8),
        Mode::Whole(mix) => {
            let shares = |pixel| rgb(pixel).map(|level| f64::from(level) / 255.0);
            mix(shares(under), shares(over)).map(|share| (share * 255.0) as u8)
        }
    };
    // A mode counts for as much as there is under it to blend with.
    let (mixed, behind) = (lay(under, colour, alpha), under[3].into());
    toward(toward(plain, mixed, behind), mixed, scale(behind, alpha))
}

/// `a × b ÷ 255`, rounded.
pub(super) fn scale(a: i32, b: i32) -> i32 {
    let product = a * b + 128;
    (product + (product >> 8)) >> 8
}

/// `under` must not be clear.
fn lay(under: Rgba, colour: [u8; 3], alpha: i32) -> Rgba {
    let under = under.map(i32::from);
    let total = screen(under[3], alpha);
    let [r, g, b] = [0, 1, 2].map(|at| under[at] + (i32::from(colour[at]) - under[at]) * alpha / total);
    [r, g, b, total].map(|level| level as u8)
}

fn toward(from: Rgba, to: Rgba, share: i32) -> Rgba {
    [0, 1, 2, 3].map(|at| (i32::from(from[at]) + scale(i32::from(to[at]) - i32::from(from[at]), share)) as u8)
}

fn screen(under: i32, over: i32) -> i32 {
    under + over - scale(under, over)
}

fn exclusion(under: i32, over: i32) -> i32 {
    under + over - 2 * scale(under, over)
}

fn hard_light(under: i32, over: i32) -> i32 {
    if over < 128 { scale(under, 2 * over) } else { screen(under, 2 * over - 255) }
}

fn overlay(under: i32, over: i32) -> i32 {
    hard_light(over, under)
}

fn divide(under: i32, over: i32) -> i32 {
    match under {
        0 => 0,
        _ if under >= over => 255,
        _ => (under * 255 + over / 2) / over,
    }
}

fn dodge(under: i32, over: i32) -> i32 {
    divide(under, 255 - over)
}

fn burn(under: i32, over: i32) -> i32 {
    255 - divide(255 - under, over)
}

fn soft_light(under: i32, over: i32) -> i32 {
    let (under, strength) = (f64::from(under) / 255.0, 2.0 * (f64::from(over) / 255.0) - 1.0);
    let lighter = if under <= 0.25 { ((16.0 * under - 12.0) * under + 4.0) * under } else { under.sqrt() };
    let change = if over < 128 { strength * under * (1.0 - under) } else { strength * (lighter - under) };
    ((under + change) * 255.0 + 0.5) as i32
}

fn luma([r, g, b]: Rgb) -> f64 {
    0.3 * r + 0.59 * g + 0.11 * b
}

/// The lowest channel and the highest, and of equals the last.
fn extremes(colour: Rgb) -> (usize, usize) {
    let pick = |beats: fn(&f64, &f64) -> bool| {
        [1, 0].into_iter().fold(2, |best, at| if beats(&colour[at], &colour[best]) { at } else { best })
    };
    (pick(f64::lt), pick(f64::gt))
}

fn saturation(colour: Rgb) -> f64 {
    let (low, high) = extremes(colour);
    colour[high] - colour[low]
}

fn with_luma(colour: Rgb, wanted: f64) -> Rgb {
    let mut colour = colour.map(|level| level + (wanted - luma(colour)));
    let (light, (low, high)) = (luma(colour), extremes(colour));
    let (low, high) = (colour[low], colour[high]);
    if low < 0.0 {
        colour = colour.map(|level| light + (level - light) * light / (light - low));
    }
    if high > 1.0 {
        colour = colour.map(|level| light + (level - light) * (1.0 - light) / (high - light));
    }
    colour
}

fn with_saturation(mut colour: Rgb, wanted: f64) -> Rgb {
    let ([r, g, b], (low, high)) = (colour, extremes(colour));
    // Aseprite can take the lowest or the highest channel for the middle one too, and leave a channel as it was.
    let middle = match (r > g, g > b) {
        (true, true) | (false, false) => 1,
        (true, false) if r > b => 2,
        (false, true) if b > r => 2,
        _ => 0,
    };
    let range = colour[high] - colour[low];
    (colour[middle], colour[high]) =
        if range > 0.0 { ((colour[middle] - colour[low]) * wanted / range, wanted) } else { (0.0, 0.0) };
    colour[low] = 0.0;
    colour
}
