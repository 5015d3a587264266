//! What has been said between two players. It belongs to no page, so it outlasts a rematch.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::footer::Footer;
use super::widgets;
use crate::base::sync::push_bounded;
use crate::fronts::screen::context::Context;
use crate::model::ChatLine;
use crate::session::Hearer;
use crate::term::Canvas;

const KEPT: usize = 50;
/// How long a line may cover part of a match, in a window that has no rows to spare for it.
const SHOWN_OVER_MATCH: Duration = Duration::from_secs(10);

#[derive(Default)]
pub struct ChatLog {
    /// Oldest first.
    lines: VecDeque<Arc<ChatLine>>,
    /// With whom they were exchanged, and when the last came.
    latest: Option<(Hearer, Instant)>,
}

impl ChatLog {
    pub fn add(&mut self, line: Arc<ChatLine>, hearer: Hearer, now: Instant) {
        if !self.is_with(hearer) {
            self.lines.clear();
        }
        push_bounded(&mut self.lines, line, KEPT);
        self.latest = Some((hearer, now));
    }

    pub fn is_with(&self, hearer: Hearer) -> bool {
        self.latest.is_some_and(|(with, _)| with == hearer)
    }

    pub fn lines(&self, hearer: Hearer) -> Vec<&ChatLine> {
        self.lines.iter().filter(|_| self.is_with(hearer)).map(|line| &**line).collect()
    }

    /// In the rows that the footer has left. A new line is shown whole even if there are none.
    pub fn draw(&self, canvas: &mut Canvas, footer: &mut Footer, context: &Context) {
        let now = context.now;
        let Some((line, (_, at))) = self.lines.back().zip(self.latest) else { return };
        let mut rows = footer.free_rows();
        let needed = widgets::wrap_chat(line, footer.width()).len() as u16;
        if needed > rows && now < at + SHOWN_OVER_MATCH {
            canvas.redraw_in(at + SHOWN_OVER_MATCH - now);
            rows = needed;
        }
        let area = footer.take(canvas, rows);
        widgets::chat(canvas, area, self.lines.iter().map(|line| &**line), context);
    }
}
