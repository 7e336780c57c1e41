use std::fmt;

/// One thing wrong with a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// The file, as the user would name it.
    pub file: String,
    /// The line and column, from 1, in a text file.
    pub position: Option<(u32, u32)>,
    /// The way to the value, such as `layers[0].objects[2].prefab`; empty for the file as a whole.
    pub path: String,
    /// What is wrong, and what is allowed.
    pub cause: String,
}

impl Problem {
    /// A problem with `file` as a whole.
    pub fn new(file: impl Into<String>, cause: impl Into<String>) -> Self {
        Self { file: file.into(), position: None, path: String::new(), cause: cause.into() }
    }

    /// The same problem at a line and column, and a path.
    #[must_use]
    pub fn at(self, position: (u32, u32), path: impl Into<String>) -> Self {
        Self { position: Some(position), path: path.into(), ..self }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.file)?;
        if let Some((line, column)) = self.position {
            write!(f, ":{line}:{column}")?;
        }
        if !self.path.is_empty() {
            write!(f, ": {}", self.path)?;
        }
        write!(f, ": {}", self.cause)
    }
}

/// Everything wrong with an asset. It prints one problem a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AssetError {
    problems: Vec<Problem>,
}

impl AssetError {
    /// The problems, in file order.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }
}

impl From<Problem> for AssetError {
    fn from(problem: Problem) -> Self {
        Self { problems: vec![problem] }
    }
}

impl FromIterator<Problem> for AssetError {
    fn from_iter<I: IntoIterator<Item = Problem>>(problems: I) -> Self {
        Self { problems: problems.into_iter().collect() }
    }
}

impl fmt::Display for AssetError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<_> = self.problems.iter().map(Problem::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for AssetError {}
