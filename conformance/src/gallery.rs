//! A report as a static web page.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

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

/// The files gather in a folder of their own, so that an earlier report stays whole until this one is.
pub(crate) fn write(report: &Report, folder: &Path) -> io::Result<()> {
    let staging = folder.join(".verbatick-report.tmp");
    // What a kill left there is no part of this report.
    _ = fs::remove_dir_all(&staging);
    fs::create_dir_all(&staging)?;
    let written = write_files(report, &staging).and_then(|()| {
        let files: Vec<_> = staging.read_dir().and_then(Iterator::collect)?;
        files.iter().try_for_each(|file: &fs::DirEntry| fs::rename(file.path(), folder.join(file.file_name())))
    });
    _ = fs::remove_dir_all(&staging);
    written
}

fn write_files(report: &Report, folder: &Path) -> io::Result<()> {
    let title = escape(&report.summary());
    let mut page = format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>{title}</title>\n<style>{STYLE}</style>\n\
         <h1>{title}</h1>\n<p>A difference is yellow within the limit and red beyond it.</p>\n<main>\n"
    );
    for outcome in report.failures().chain(report.outcomes.iter().filter(|outcome| outcome.passed())) {
        page += &section(outcome, folder)?;
    }
    write_file(&folder.join("index.html"), (page + "</main>\n</html>\n").as_bytes())
}

fn section(outcome: &Outcome, folder: &Path) -> io::Result<String> {
    let (name, expected, actual) = (outcome.case.name(), outcome.case.golden(), outcome.picture.clone());
    let difference = expected.as_ref().zip(actual.as_ref()).map(|(a, b)| difference_image(a, b, outcome.tolerance));
    let mut pictures = String::new();
    for (role, picture) in [("expected", expected), ("actual", actual), ("difference", difference)] {
        if let Some(picture) = picture {
            let file = format!("{name}.{role}.png");
            write_file(&folder.join(&file), &picture.to_png())?;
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

/// Some file systems report a full disk only when they are synced.
fn write_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::create(path)?;
    file.write_all(bytes).and_then(|()| file.sync_data())
}
