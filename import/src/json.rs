//! A strict JSON parser that keeps each value's place, which serde_json's tree does not.

use std::borrow::Cow;

const DEEPEST: usize = 64;

/// A value, and the offset in the text where it starts.
#[derive(Clone, Debug)]
pub(crate) struct Node<'a> {
    pub(crate) at: usize,
    pub(crate) json: Json<'a>,
}

#[derive(Clone, Debug)]
pub(crate) enum Json<'a> {
    Null,
    Bool(bool),
    /// A whole number, however it was written: `32`, `32.0` and `3.2e1` are the same.
    Integer(i64),
    Number(f64),
    Text(Cow<'a, str>),
    List(Vec<Node<'a>>),
    /// In file order, duplicates included.
    Object(Vec<Member<'a>>),
}

#[derive(Clone, Debug)]
pub(crate) struct Member<'a> {
    pub(crate) key_at: usize,
    pub(crate) key: Cow<'a, str>,
    pub(crate) value: Node<'a>,
}

#[derive(Debug)]
pub(crate) struct SyntaxError {
    pub(crate) at: usize,
    pub(crate) cause: String,
}

/// Where a format keeps long lists of whole numbers: under `key`, in objects that are reached only `through` some keys.
/// Such a list is given as the text between its brackets, since a node takes 32 bytes and a map has millions of cells.
/// If anything else is in it, it stays a list, so that the item at fault has its place.
#[derive(Clone, Copy)]
pub(crate) struct Bulk {
    pub(crate) through: &'static [&'static str],
    pub(crate) key: &'static str,
}

pub(crate) fn parse(text: &str) -> Result<Node<'_>, SyntaxError> {
    parse_with(text, None)
}

pub(crate) fn parse_with(text: &str, bulk: Option<Bulk>) -> Result<Node<'_>, SyntaxError> {
    let mut parser = Parser { text, at: 0 };
    if parser.peek().is_none() {
        return parser.fail("the file is empty");
    }
    let node = parser.value(0, bulk)?;
    match parser.peek() {
        None => Ok(node),
        Some(_) => parser.unexpected("the end of the file"),
    }
}

fn is_space(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\n' | b'\r')
}

/// A number of nothing but digits, as JSON allows them.
fn plain_whole(token: &str) -> Option<u32> {
    matches!(token.as_bytes(), [b'0'] | [b'1'..=b'9', ..]).then(|| token.parse().ok())?
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Parser<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// Skips white space, and shows the next byte.
    fn peek(&mut self) -> Option<u8> {
        self.at += self.rest().bytes().take_while(is_space).count();
        self.rest().bytes().next()
    }

    fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == Some(byte);
        self.at += usize::from(found);
        found
    }

    fn fail<T>(&self, cause: impl Into<String>) -> Result<T, SyntaxError> {
        Err(SyntaxError { at: self.at, cause: cause.into() })
    }

    fn unexpected<T>(&self, wanted: &str) -> Result<T, SyntaxError> {
        let rest = self.rest();
        match rest.chars().next() {
            None => self.fail(format!("the file ends where {wanted} should be")),
            Some(_) if rest.starts_with("//") || rest.starts_with("/*") || rest.starts_with('#') => {
                self.fail("JSON has no comments; remove this one")
            }
            Some(quote @ ('\'' | '“' | '”' | '‘' | '’')) => {
                self.fail(format!("JSON text goes between straight double quotes, not {quote}"))
            }
            Some(found) => self.fail(format!("expected {wanted}, found {found:?}")),
        }
    }

    fn value(&mut self, depth: usize, bulk: Option<Bulk>) -> Result<Node<'a>, SyntaxError> {
        let next = self.peek();
        let at = self.at;
        let json = match next {
            Some(b'[' | b'{') if depth == DEEPEST => return self.fail(format!("nested more than {DEEPEST} deep")),
            Some(b'[') => Json::List(self.items(b']', |parser| parser.value(depth + 1, bulk))?),
            Some(b'{') => Json::Object(self.items(b'}', |parser| parser.member(depth + 1, bulk))?),
            Some(b'"') => Json::Text(self.string()?),
            Some(b'-' | b'0'..=b'9') => self.number()?,
            _ => {
                let words = [("null", Json::Null), ("true", Json::Bool(true)), ("false", Json::Bool(false))];
                let Some((word, json)) = words.into_iter().find(|(word, _)| self.rest().starts_with(word)) else {
                    return self.unexpected("a value");
                };
                self.at += word.len();
                json
            }
        };
        Ok(Node { at, json })
    }

    fn items<T>(
        &mut self,
        close: u8,
        item: impl Fn(&mut Self) -> Result<T, SyntaxError>,
    ) -> Result<Vec<T>, SyntaxError> {
        self.at += 1;
        let mut items = Vec::new();
        if self.eat(close) {
            return Ok(items);
        }
        loop {
            items.push(item(self)?);
            if self.eat(close) {
                items.shrink_to_fit();
                return Ok(items);
            }
            let comma = self.at;
            if !self.eat(b',') {
                return self.unexpected(&format!("',' or '{}'", char::from(close)));
            }
            if self.peek() == Some(close) {
                return Err(SyntaxError { at: comma, cause: "JSON allows no trailing comma; remove this one".into() });
            }
        }
    }

    fn member(&mut self, depth: usize, bulk: Option<Bulk>) -> Result<Member<'a>, SyntaxError> {
        if self.peek() != Some(b'"') {
            return self.unexpected("a key in double quotes");
        }
        let key_at = self.at;
        let key = self.string()?;
        if !self.eat(b':') {
            return self.unexpected("':'");
        }
        let value = match bulk.filter(|bulk| bulk.key == key).and_then(|_| self.wholes_as_text()) {
            Some(text) => text,
            None => self.value(depth, bulk.filter(|bulk| bulk.through.contains(&&*key)))?,
        };
        Ok(Member { key_at, key, value })
    }

    fn wholes_as_text(&mut self) -> Option<Node<'a>> {
        self.peek();
        let (at, rest) = (self.at, self.rest().strip_prefix('[')?);
        let length = rest.bytes().position(|byte| !(byte.is_ascii_digit() || byte == b',' || is_space(&byte)))?;
        let text = &rest[..length];
        if !rest[length..].starts_with(']') || !text.split(',').all(|item| plain_whole(item.trim_ascii()).is_some()) {
            return None;
        }
        self.at += length + 2;
        Some(Node { at, json: Json::Text(text.into()) })
    }

    fn string(&mut self) -> Result<Cow<'a, str>, SyntaxError> {
        let bytes = self.rest().as_bytes();
        let (mut end, mut escaped) = (1, false);
        loop {
            match bytes.get(end) {
                Some(b'"') => break,
                Some(b'\\') => (end, escaped) = (end + 2, true),
                None | Some(b'\n' | b'\r') => return self.fail("this text has no closing quote on its line"),
                Some(..0x20) => return self.fail("this text holds a tab or control character; escape it, as in \\t"),
                Some(_) => end += 1,
            }
        }
        let quoted = &self.rest()[..=end];
        let text = if escaped {
            serde_json::from_str(quoted)
                .map(Cow::Owned)
                .or_else(|_| self.fail(r"this text holds a bad escape; a backslash is written \\"))?
        } else {
            Cow::Borrowed(&quoted[1..end])
        };
        self.at += quoted.len();
        Ok(text)
    }

    fn number(&mut self) -> Result<Json<'a>, SyntaxError> {
        let length =
            self.rest().bytes().take_while(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(byte)).count();
        let token = &self.rest()[..length];
        if let Some(whole) = plain_whole(token) {
            self.at += length;
            return Ok(Json::Integer(whole.into()));
        }
        let Ok(number) = token.parse::<serde_json::Number>() else {
            return self.fail(format!("{token:.40} is not a JSON number, or is out of range"));
        };
        self.at += length;
        let float = number.as_f64().unwrap_or_default();
        let whole = (float.fract() == 0.0 && float.abs() < i64::MAX as f64).then_some(float as i64);
        Ok(number.as_i64().or(whole).map_or(Json::Number(float), Json::Integer))
    }
}
