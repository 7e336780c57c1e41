//! Numbers as text, and under a drag.

use verbatick_core::Hint;
use verbatick_ecs::Value;

/// How far the pointer goes to cross the whole of a range, unless that makes a step longer than [`LONGEST_STEP`].
const RANGE_LENGTH: f64 = 200.0;
const LONGEST_STEP: f64 = 12.0;

fn is_float(value: &Value) -> bool {
    matches!(value, Value::F32(_) | Value::F64(_))
}

/// What is shown of a stored 1.
fn unit(value: &Value, hint: &Hint) -> f64 {
    if hint.is_angle && is_float(value) { 1_f64.to_degrees() } else { 1.0 }
}

fn float_like(like: &Value, number: f64) -> Value {
    // Adding zero leaves no −0.
    if matches!(like, Value::F32(_)) { Value::F32(number as f32 + 0.0) } else { Value::F64(number + 0.0) }
}

fn whole(number: i128) -> Value {
    let narrow = u64::try_from(number).map(Value::UInt).or(i64::try_from(number).map(Value::Int));
    narrow.unwrap_or(Value::Int128(number))
}

/// Every digit of it.
pub(super) fn exact(value: &Value, hint: &Hint) -> String {
    let text = match *value {
        Value::F32(_) | Value::F64(_) if hint.is_angle => {
            format!("{:?}", value.as_f64().unwrap_or(0.0).to_degrees() as f32)
        }
        Value::F32(number) => format!("{number:?}"),
        Value::F64(number) => format!("{number:?}"),
        _ => value.to_string(),
    };
    text.strip_suffix(".0").unwrap_or(&text).into()
}

/// As much of it as can be taken in at a glance.
pub(super) fn brief(value: &Value, hint: &Hint) -> String {
    let (text, unit) = (exact(value, hint), unit(value, hint));
    let number = value.as_f64().unwrap_or(0.0) * unit;
    let text = match number.abs() {
        _ if text.len() <= 7 || !is_float(value) => text,
        size @ 0.001..1e7 => {
            let decimals = if size < 100.0 { 3 } else { 1 };
            format!("{number:.decimals$}").trim_end_matches('0').trim_end_matches('.').into()
        }
        _ => format!("{number:.1e}"),
    };
    if unit == 1.0 { text } else { text + "°" }
}

/// The number that was typed in place of `like`. Whether it fits the field's type is for that to say.
pub(super) fn parse(text: &str, like: &Value, hint: &Hint) -> Result<Value, String> {
    let (text, unit) = (text.trim().trim_end_matches('°').replace('_', ""), unit(like, hint));
    let float = text.parse::<f64>().ok().filter(|number| !number.is_nan());
    let (value, number) = if is_float(like) {
        let number = float.ok_or_else(|| format!("{text:?} is not a number"))? / unit;
        // Going by way of an `f64` would round twice.
        let direct = text.parse().ok().filter(|_| unit == 1.0 && matches!(like, Value::F32(_)));
        let value = direct.map_or_else(|| float_like(like, number), Value::F32);
        if value.as_f64().is_some_and(f64::is_infinite) && !text.contains("inf") {
            return Err(format!("{text} is too large"));
        }
        (value, number)
    } else {
        let radix =
            [("0x", 16), ("0b", 2)].into_iter().find_map(|(mark, radix)| Some((text.strip_prefix(mark)?, radix)));
        let (digits, radix) = radix.unwrap_or((&text, 10));
        let value =
            i128::from_str_radix(digits, radix).map(whole).or(u128::from_str_radix(digits, radix).map(Value::UInt128));
        let value = value.map_err(|_| format!("{text:?} is not a whole number"))?;
        let number = value.as_f64().unwrap_or(0.0);
        (value, number)
    };
    // An end in radians is seldom a whole number of degrees to the last bit.
    let slack = if unit == 1.0 { 0.0 } else { 1e-6 };
    let end = |end: f64| (end * unit) as f32;
    match hint.range.filter(|(least, most)| number < least - slack || number > most + slack) {
        None => Ok(value),
        Some((least, f64::INFINITY)) => Err(format!("{text} is below the least, {}", end(least))),
        Some((f64::NEG_INFINITY, most)) => Err(format!("{text} is above the most, {}", end(most))),
        Some((least, most)) => Err(format!("{text} is not from {} to {}", end(least), end(most))),
    }
}

/// What `start` becomes when the pointer has gone `travel` points. With `finely`, a fraction takes tenths of a step.
pub(super) fn dragged(start: &Value, hint: &Hint, limits: (i128, u128), travel: f64, finely: bool) -> Option<Value> {
    let (number, unit) = (start.as_f64()?, unit(start, hint));
    let (least, most) = hint.range.unwrap_or((f64::NEG_INFINITY, f64::INFINITY));
    let step = hint.step.unwrap_or(match (most - least, number.abs()) {
        _ if !is_float(start) => 1.0,
        _ if hint.is_angle => 1.0 / unit,
        (..=4.0, _) => 0.01,
        (..=40.0, _) => 0.1,
        (..f64::INFINITY, _) | (_, 20.0..) => 1.0,
        (_, 2.0.. | 0.0) => 0.1,
        _ => 0.01,
    });
    let steps_a_point = match (most - least) / step / RANGE_LENGTH {
        rate if rate.is_finite() => rate.clamp(1.0 / LONGEST_STEP, 1.0),
        _ if is_float(start) => 1.0,
        _ => 0.25,
    };
    if !is_float(start) {
        let change = ((travel * steps_a_point).round() as i128).saturating_mul((step.round() as i128).max(1));
        let number = start.to_string().parse::<i128>().ok()?.saturating_add(change);
        let number = number.max(least.ceil() as i128).min(most.floor() as i128);
        return Some(whole(number.clamp(limits.0, limits.1.try_into().unwrap_or(i128::MAX))));
    }
    let grain = if finely { step / 10.0 } else { step };
    let from = if number.is_finite() { number } else { 0.0 };
    let number = ((from + travel * steps_a_point * step) / grain).round() * grain;
    // Three steps of 0.1 are to be 0.3.
    let number = if unit == 1.0 { format!("{number:.14e}").parse().ok()? } else { number };
    Some(float_like(start, number.clamp(least, most)))
}

/// How far through its range it is, if that has two ends.
pub(super) fn share(value: &Value, hint: &Hint) -> Option<f32> {
    let (least, most) = hint.range.filter(|(least, most)| (most - least).is_normal())?;
    Some(((value.as_f64()? - least) / (most - least)).clamp(0.0, 1.0) as f32)
}
