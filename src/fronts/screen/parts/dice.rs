//! The page that explains a match's two hashes, and how to check them.

use super::areas;
use super::dialog::{Frame, Question};
use crate::fronts::screen::context::Context;
use crate::matches::Snapshot;
use crate::rules::Hash;

pub fn explain(snapshot: &Snapshot, context: &Context) -> Question {
    let Snapshot { fixture, commitment, ending, .. } = snapshot;
    let promise = "Every roll, card and level of this match was fixed before its first move. \
                   The commitment is a fingerprint of them all: if anything changed, it would no longer fit.";
    let when = match (ending, fixture.terms.shares_deal) {
        (_, true) => "Once nobody can play this deal any more, run this",
        (None, false) => "Keep a copy now. When the match is over, run this",
        (Some(_), false) => "The digest is a fingerprint of the moves and the result. To check both, run this",
    };
    // A shell joins the lines again.
    let written = |hash: Hash| {
        let mut digits = hash.to_string();
        if areas::is_narrow(context.window) {
            digits.insert_str(digits.len() / 2, "\\\n");
        }
        digits
    };
    let commitment = written(*commitment);
    let digest =
        ending.as_ref().map_or(String::new(), |ending| format!(" \\\n--digest \\\n{}", written(ending.digest)));
    let ssh = context.address.ssh("", "");
    let command = format!("{ssh} \\\nrecord {} |\narcade verify - --commitment \\\n{commitment}{digest}", fixture.id);
    let text = format!(
        "{promise}\n\n{when} on your own computer, with the arcade program installed:\n\n{command}\n\n\
         It replays the match without trusting this server, and names the first thing that does not agree."
    );
    Question::new("Check the dice", text).framed(Frame::None).with_text_to_copy(command)
}
