//! A report as a static web page.

use std::path::Path;
use std::{fs, io};

use verbatick_backend::difference_image;

use crate::report::figures;
use crate::{Outcome, Report};

const STYLE: &str = "
body { font: 15px/1.4 system-ui, sans-serif; margin: 2em; background: #16181d; color: #dde1e8 }
main { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 620px), 1fr)); gap: 1em }
section { padding: .2em 1em 1em; background: #20232b; border-left: 4px solid #4a9d63; overflow-wrap: anywhere }
section.failed { border-color: #e5534b }
h2 { font-size: 1em } h2 span, figcaption { font-weight: normal; color: #9aa3b2 }
li { color: #ff9c94 }
div { display: grid; grid-template-columns: repeat(3, 1fr); gap: .6em } figure { margin: 0 }
img { width: 100%; max-height: 260px; object-fit: contain; image-rendering: pixelated;
      background: repeating-conic-gradient(#555 0 25%, #777 0 50%) 0 0 / 16px 16px }
";

pub(crate) fn write(report: &Report, folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let title = escape(&report.summary());
    let mut page = format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>{title}</title>\n<style>{STYLE}</style>\n\
         <h1>{title}</h1>\n<p>A difference is yellow within the limit and red beyond it.</p>\n<main>\n"
    );
    for outcome in report.failures().chain(report.outcomes.iter().filter(|outcome| outcome.passed())) {
        page += &section(outcome, folder)?;
    }
    replace(&folder.join("index.html"), (page + "</main>\n</html>\n").as_bytes())
}

fn section(outcome: &Outcome, folder: &Path) -> io::Result<String> {
    let (name, expected, actual) = (outcome.case.name(), outcome.case.golden(), outcome.picture.clone());
    let difference = expected.as_ref().zip(actual.as_ref()).map(|(a, b)| difference_image(a, b, outcome.tolerance));
    let mut pictures = String::new();
    for (role, picture) in [("expected", expected), ("actual", actual), ("difference", difference)] {
        if let Some(picture) = picture {
            let file = format!("{name}.{role}.png");
            replace(&folder.join(&file), &picture.to_png())?;
            pictures += &format!(
                "<figure><a href=\"{file}\"><img src=\"{file}\" alt=\"{role}\"></a><figcaption>{role}</figcaption></figure>"
            );
        }
    }
    let faults: String =
        outcome.faults.iter().map(|fault| format!("<li>{}</li>", escape(&fault.to_string()))).collect();
    let (class, faults) = if outcome.passed() { ("passed", faults) } else { ("failed", format!("<ul>{faults}</ul>")) };
    let heading = format!("<h2>{name} <span>{class}; {}</span></h2>", figures(outcome));
    Ok(format!("<section class=\"{class}\" id=\"{name}\">{heading}{faults}<div>{pictures}</div></section>\n"))
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// Writes a file whole or not at all.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let partial = path.with_extension(format!("{}.partial", std::process::id()));
    fs::write(&partial, bytes).and_then(|()| fs::rename(&partial, path)).inspect_err(|_| _ = fs::remove_file(&partial))
}
