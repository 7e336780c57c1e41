use super::verify::Checked;
use crate::failure::Status;

/// A JUnit XML report with a test case for each replay.
pub(super) fn report(game: &str, results: &[Checked]) -> String {
    let count = |status| results.iter().filter(|result| result.status == status).count();
    let (game, seconds) = (escape(game), results.iter().map(|result| result.seconds).sum::<f64>());
    let totals = format!(
        r#"name="{game}" tests="{}" failures="{}" errors="{}" time="{seconds:.3}""#,
        results.len(),
        count(Status::CheckFailed),
        count(Status::BadInput),
    );
    let mut xml =
        format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {totals}>\n  <testsuite {totals}>\n");
    for Checked { file, status, text, seconds, .. } in results {
        xml += &format!(r#"    <testcase classname="{game}" name="{}" time="{seconds:.3}""#, escape(file));
        let element = match status {
            Status::Success => {
                xml += "/>\n";
                continue;
            }
            Status::CheckFailed => "failure",
            Status::BadInput => "error",
        };
        let (headline, whole) = (escape(text.lines().next().unwrap_or_default()), escape(text));
        xml += &format!(">\n      <{element} message=\"{headline}\">{whole}</{element}>\n    </testcase>\n");
    }
    xml + "  </testsuite>\n</testsuites>\n"
}

fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        match character {
            '&' | '<' | '>' | '"' | '\'' | '\t' | '\n' | '\r' => escaped += &format!("&#{};", u32::from(character)),
            // XML 1.0 cannot hold these at all.
            ..' ' | '\u{fffe}' | '\u{ffff}' => escaped.push(char::REPLACEMENT_CHARACTER),
            _ => escaped.push(character),
        }
    }
    escaped
}
