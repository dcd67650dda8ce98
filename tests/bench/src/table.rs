//! Reads the benchmark's own tables: columns of words under a line of headings.

use std::str::FromStr;

/// One line of a table.
pub struct Line(Vec<(&'static str, &'static str)>);

pub fn lines(table: &'static str) -> impl Iterator<Item = Line> {
    let mut lines = table.lines().map(str::split_whitespace);
    let headings = lines.next().expect("a table has headings");
    lines.map(move |words| Line(headings.clone().zip(words).collect()))
}

impl Line {
    pub fn word(&self, heading: &str) -> &'static str {
        let cell = self.0.iter().find(|cell| cell.0 == heading);
        cell.unwrap_or_else(|| panic!("no {heading} in {:?}", self.0))
            .1
    }

    pub fn number<T: FromStr>(&self, heading: &str) -> T {
        let number = self.word(heading).parse();
        number.unwrap_or_else(|_| panic!("{heading} is no number in {:?}", self.0))
    }

    /// A dash stands for no figure.
    pub fn figure(&self, heading: &str) -> Option<f64> {
        (self.word(heading) != "-").then(|| self.number(heading))
    }
}
