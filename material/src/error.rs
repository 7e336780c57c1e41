use naga::Span;

/// What is wrong with a material, and where. Lines and columns count from 1, in characters.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{name}:{line}:{column}: {message}")]
#[non_exhaustive]
pub struct MaterialError {
    /// The material's name.
    pub name: String,
    /// The line of its source.
    pub line: u32,
    /// The column in that line.
    pub column: u32,
    /// The cause.
    pub message: String,
}

/// A mistake whose place is still a byte offset.
#[derive(Debug)]
pub(crate) struct Mistake {
    pub(crate) offset: usize,
    pub(crate) message: String,
}

pub(crate) type Checked<T> = Result<T, Mistake>;

pub(crate) fn offset_of(span: Span) -> usize {
    span.to_range().map_or(0, |range| range.start)
}

impl Mistake {
    pub(crate) fn at(span: Span, message: impl Into<String>) -> Self {
        Self { offset: offset_of(span), message: message.into() }
    }

    pub(crate) fn unsupported(span: Span, what: &str) -> Self {
        Self::at(span, format!("materials do not support {what}"))
    }

    /// An offset in the prelude, which follows `source`, counts as its end.
    pub(crate) fn located(self, name: &str, source: &str) -> MaterialError {
        let before = source.get(..self.offset).unwrap_or(source);
        let line = before.matches('\n').count() as u32 + 1;
        let column = before.chars().rev().take_while(|character| *character != '\n').count() as u32 + 1;
        MaterialError { name: name.to_owned(), line, column, message: self.message }
    }
}
