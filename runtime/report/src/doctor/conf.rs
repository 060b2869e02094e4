//! The settings for the next run, as lines to paste into `spark-submit`.

use crate::canvas::{Canvas, INDENT, Text};
use crate::setting::Setting;

pub(super) fn draw(settings: &[Setting], canvas: &mut Canvas) {
    if settings.is_empty() {
        return;
    }
    canvas.heading("Settings", "for the next run");
    let (in_code, flags): (Vec<_>, Vec<_>) = settings.iter().partition(|it| it.set_in_code);
    if !in_code.is_empty() {
        let list: Vec<_> = in_code.into_iter().map(assignment).collect();
        canvas.remark(&format!(
            "Change in the code, which overrides --conf: {}.",
            list.join(", ")
        ));
    }
    for (index, setting) in flags.iter().enumerate() {
        let more = if index + 1 < flags.len() { " \\" } else { "" };
        let line = format!("--conf {}{more}", shell_word(assignment(setting)));
        // Wrapped or clipped, it could not be pasted.
        canvas.line(INDENT, [Text::from(line)]);
    }
}

fn assignment(setting: &Setting) -> String {
    format!("{}={}", setting.key, setting.proposed)
}

/// Quotes what a shell would split or run.
fn shell_word(text: String) -> String {
    let is_plain = |it: char| it.is_ascii_alphanumeric() || "_-+=.,:/@%".contains(it);
    if text.chars().all(is_plain) {
        text
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}
