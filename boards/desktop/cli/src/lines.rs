//! Lines of numbers as people type and save them.

use std::str::FromStr;

use anyhow::{Result, bail};

/// One number. Text copied from a page often has the typographer's minus sign.
pub fn number<T: FromStr>(text: &str) -> Option<T> {
    let text = text.trim();
    text.parse()
        .or_else(|_| text.replace('−', "-").parse())
        .ok()
}

/// Replaces `numbers` with those on the line. A blank line or a `# comment` has none.
pub fn parse(line: &str, numbers: &mut Vec<f32>) -> Result<()> {
    numbers.clear();
    // Without its space, a spreadsheet's `#N/A` would pass for a comment.
    let line = line.split_once("# ").map_or(line, |parts| parts.0);
    if has_decimal_commas(trimmed(line)) {
        bail!(
            "commas between digits could be decimal marks; write 0.5, and use one kind of separator"
        );
    }
    split(line, numbers)
}

/// Appends the numbers between commas, semicolons or spaces.
pub fn split(line: &str, numbers: &mut Vec<f32>) -> Result<()> {
    for field in trimmed(line).split_terminator([',', ';']) {
        let before = numbers.len();
        for word in field.split_whitespace() {
            let Some(number) = number(word.trim_matches('"')) else {
                bail!("`{word:.40}` is not a number");
            };
            numbers.push(number);
        }
        if numbers.len() == before {
            bail!("a number is missing before a separator");
        }
    }
    Ok(())
}

/// Spreadsheets start a file with a mark, and pad rows with empty fields.
fn trimmed(line: &str) -> &str {
    line.trim_start_matches('\u{feff}')
        .trim_start()
        .trim_end_matches(is_separator)
}

fn is_separator(letter: char) -> bool {
    matches!(letter, ',' | ';') || letter.is_whitespace()
}

/// Whether the line reads as well with decimal commas: `0,5 0,25 1,0` is three numbers or six.
fn has_decimal_commas(line: &str) -> bool {
    let comma_in_digits = |three: &[u8]| matches!(three, [b'0'..=b'9', b',', b'0'..=b'9']);
    !line.contains('.')
        && line.contains(|letter: char| letter.is_whitespace() || matches!(letter, ';' | '"'))
        && line.as_bytes().windows(3).any(comma_in_digits)
}

#[cfg(test)]
mod tests {
    fn parse(line: &str) -> Result<Vec<f32>, String> {
        let mut numbers = vec![9.0];
        super::parse(line, &mut numbers)
            .map(|()| numbers)
            .map_err(|error| error.to_string())
    }

    #[test]
    fn separators_are_alike() {
        for line in [
            "0.5 -2",
            "\u{feff} 0.5\t-2\r\n",
            "0.5,-2,,",
            "0.5;-2",
            "5e−1 −2",
            "\"0.5\", \"-2\"",
            "5e-1 , -2 # note",
        ] {
            assert_eq!(parse(line), Ok(vec![0.5, -2.0]), "{line}");
        }
        assert_eq!(parse("0,1,2"), Ok(vec![0.0, 1.0, 2.0]));
        assert_eq!(parse(" ,,\r\n"), Ok(vec![]));
    }

    #[test]
    fn doubtful_lines_are_refused() {
        for (line, cause) in [
            ("0,5 0,5 1,0", "decimal"),
            ("0.5,,1", "missing"),
            (",1,1", "missing"),
            ("u v", "`u`"),
            ("1,1,#N/A", "`#N/A`"),
        ] {
            assert!(parse(line).unwrap_err().contains(cause), "{line}");
        }
    }
}
