//! XML text to a tree of elements. No DTD is read, and no entity but XML's own is known.

use std::borrow::Cow;

use xmlparser::{ElementEnd, Token, Tokenizer};

use crate::json::SyntaxError;

const DEEPEST: usize = 64;

pub(super) struct Element<'a> {
    pub(super) at: usize,
    pub(super) name: &'a str,
    /// Each with the offset of its name.
    pub(super) attributes: Vec<(usize, &'a str, Cow<'a, str>)>,
    pub(super) children: Vec<Element<'a>>,
    pub(super) text: Cow<'a, str>,
}

impl Element<'_> {
    pub(super) fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(_, own, _)| *own == name).map(|(.., value)| &**value)
    }
}

/// The name of the outermost element, if the text is XML as far as that.
pub(crate) fn root_name(text: &str) -> Option<&str> {
    Tokenizer::from(text.trim_start()).map_while(Result::ok).find_map(|token| match token {
        Token::ElementStart { local, .. } => Some(local.as_str()),
        _ => None,
    })
}

pub(super) fn parse(text: &str) -> Result<Element<'_>, SyntaxError> {
    let fail = |at, cause: String| SyntaxError { at, cause };
    let (mut open, mut root, mut reached) = (Vec::<Element>::new(), None, 0);
    // A declaration must come first, and people do put a blank line before it.
    let start = text.len() - text.trim_start().len();
    for token in Tokenizer::from(&text[start..]) {
        let token = token.map_err(|error| {
            let message = error.to_string();
            let cause = message.split(" at ").next().unwrap_or_default();
            fail(start + offset_of(&text[start..], error.pos()).max(reached), format!("this is not valid XML: {cause}"))
        })?;
        let at = start + token.span().start();
        reached = token.span().end();
        match (token, open.last_mut()) {
            (Token::ElementStart { local, .. }, _) => {
                if open.len() == DEEPEST {
                    return Err(fail(at, format!("nested more than {DEEPEST} deep")));
                }
                let (attributes, children, text) = Default::default();
                open.push(Element { at, name: local.as_str(), attributes, children, text });
            }
            (Token::Attribute { local, value, .. }, Some(element)) => {
                element.attributes.push((at, local.as_str(), unescape(value.as_str(), at)?));
            }
            (Token::Text { text }, Some(element)) if element.children.is_empty() => {
                append(&mut element.text, unescape(text.as_str(), at)?);
            }
            (Token::Cdata { text, .. }, Some(element)) => append(&mut element.text, plain_lines(text.as_str())),
            (Token::ElementEnd { end: ElementEnd::Close(_, name), .. }, Some(element)) if name != element.name => {
                return Err(fail(at, format!("expected </{}>, found </{name}>", element.name)));
            }
            (Token::ElementEnd { end: ElementEnd::Close(..) | ElementEnd::Empty, .. }, _) => {
                match (open.pop(), open.last_mut()) {
                    (Some(closed), Some(outer)) => adopt(outer, closed),
                    (closed, _) => root = closed,
                }
            }
            (Token::EntityDeclaration { .. }, _) => return Err(fail(at, "a map may not declare entities".into())),
            _ => {}
        }
    }
    let wanted = open.last().map_or_else(|| "an element".into(), |element| format!("</{}>", element.name));
    root.ok_or_else(|| fail(text.len(), format!("the file ends where {wanted} should be")))
}

/// An element for each cell would take a hundred times the memory of the cell, so those become CSV at once.
fn adopt<'a>(outer: &mut Element<'a>, inner: Element<'a>) {
    if inner.name == "tile" && matches!(outer.name, "data" | "chunk") {
        outer.text.to_mut().extend([inner.attribute("gid").unwrap_or("0"), ","]);
    } else {
        outer.children.push(inner);
    }
}

fn append<'a>(text: &mut Cow<'a, str>, more: Cow<'a, str>) {
    if text.is_empty() { *text = more } else { text.to_mut().push_str(&more) }
}

fn plain_lines(text: &str) -> Cow<'_, str> {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text.into() }
}

fn unescape(raw: &str, at: usize) -> Result<Cow<'_, str>, SyntaxError> {
    let raw = plain_lines(raw);
    if !raw.contains('&') {
        return Ok(raw);
    }
    let mut parts = raw.split('&');
    let mut text = String::from(parts.next().unwrap_or_default());
    for part in parts {
        let known = part.split_once(';').and_then(|(name, rest)| Some((entity(name)?, rest)));
        let cause = || format!("unknown entity &{part:.12}; an ampersand is written &amp;");
        let (character, rest) = known.ok_or_else(|| SyntaxError { at, cause: cause() })?;
        text.push(character);
        text.push_str(rest);
    }
    Ok(text.into())
}

fn entity(name: &str) -> Option<char> {
    match name.strip_prefix('#') {
        Some(number) => {
            let (digits, radix) = number.strip_prefix('x').map_or((number, 10), |hex| (hex, 16));
            char::from_u32(u32::from_str_radix(digits, radix).ok()?)
        }
        None => {
            let known = [("lt", '<'), ("gt", '>'), ("amp", '&'), ("quot", '"'), ("apos", '\'')];
            known.into_iter().find(|(own, _)| *own == name).map(|(_, character)| character)
        }
    }
}

fn offset_of(text: &str, place: xmlparser::TextPos) -> usize {
    let line: usize = text.split_inclusive('\n').take((place.row as usize).saturating_sub(1)).map(str::len).sum();
    line + text[line..].chars().take((place.col as usize).saturating_sub(1)).map(char::len_utf8).sum::<usize>()
}
