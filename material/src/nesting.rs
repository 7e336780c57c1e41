//! naga recurses once for each level of a syntax tree, and bounds only some kinds. This measures the depth beforehand.

use crate::error::{Checked, Mistake};

/// Each bracket is a level, as is each operator and each `else` in a chain of them.
const MAX_NESTING: usize = 256;

/// What lies between a pair of brackets.
#[derive(Default)]
struct Group {
    /// The operators in the current item, and the depth of the deepest group in that item.
    chain: usize,
    inner: usize,
    /// The depth of the deepest item so far.
    deepest: usize,
}

pub(crate) fn check(source: &str) -> Checked<()> {
    let bytes = source.as_bytes();
    let (mut outer, mut group) = (Vec::new(), Group::default());
    let (mut offset, mut after_block) = (0, false);
    while let Some(&byte) = bytes.get(offset) {
        let rest = &bytes[offset..];
        let blank = blank_length(rest);
        if blank > 0 {
            offset += blank;
            continue;
        }
        let is_else = rest.starts_with(b"else");
        if matches!(byte, b',' | b';') || (after_block && !is_else) {
            (group.chain, group.inner) = (0, 0);
        }
        after_block = byte == b'}';

        let run = |belongs: fn(&u8) -> bool| rest.iter().take_while(|byte| belongs(byte)).count();
        let mut length = 1;
        match byte {
            b'(' | b'[' | b'{' => {
                group.chain += usize::from(byte == b'[');
                outer.push(std::mem::take(&mut group));
            }
            b')' | b']' | b'}' => {
                let depth = group.deepest + 1;
                group = outer.pop().unwrap_or_default();
                group.inner = group.inner.max(depth);
            }
            b'0'..=b'9' => length = run(|byte| byte.is_ascii_alphanumeric() || *byte == b'.'),
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => {
                length = run(|byte| byte.is_ascii_alphanumeric() || *byte == b'_');
                group.chain += usize::from(is_else && length == 4);
            }
            b'.' | b'+' | b'-' | b'*' | b'/' | b'%' | b'&' | b'|' | b'^' | b'<' | b'>' | b'!' | b'~' => {
                group.chain += 1
            }
            _ => {}
        }
        group.deepest = group.deepest.max(group.chain + group.inner);
        if outer.len() + group.deepest > MAX_NESTING {
            let message = format!("brackets, operators and `else` nest more than {MAX_NESTING} deep; split this up");
            return Err(Mistake { offset, message });
        }
        offset += length;
    }
    Ok(())
}

/// The bytes of the space or the comment with which `text` starts.
fn blank_length(text: &[u8]) -> usize {
    if text.starts_with(b"//") {
        // Some line breaks are not ASCII: U+0085, U+2028 and U+2029.
        let breaks = |rest: &[u8]| matches!(rest, [0x0a..=0x0d, ..] | [0xc2, 0x85, ..] | [0xe2, 0x80, 0xa8 | 0xa9, ..]);
        return (0..text.len()).find(|at| breaks(&text[*at..])).unwrap_or(text.len());
    }
    let (mut depth, mut length) = (0, 0);
    while length < text.len() {
        match &text[length..] {
            [b'/', b'*', ..] => (depth, length) = (depth + 1, length + 2),
            [b'*', b'/', ..] if depth > 0 => (depth, length) = (depth - 1, length + 2),
            [byte, ..] if depth > 0 || !byte.is_ascii_graphic() => length += 1,
            _ => break,
        }
    }
    length
}
