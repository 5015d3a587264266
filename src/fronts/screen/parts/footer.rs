//! Handing out rows from the bottom of the window up. What the footer has no room for goes over the page.

use super::areas::Areas;
use crate::term::palette::PLAIN;
use crate::term::{Canvas, Rect, Style, text_height};

pub struct Footer {
    own: Rect,
    /// The top of what has been handed out.
    top: u16,
}

impl Footer {
    pub fn new(areas: Areas) -> Self {
        Self { own: areas.footer, top: areas.footer.bottom() }
    }

    pub fn width(&self) -> u16 {
        self.own.width
    }

    /// The rows that can be had without covering anything.
    pub fn free_rows(&self) -> u16 {
        self.top.saturating_sub(self.own.y)
    }

    /// The next rows up, cleared.
    pub fn take(&mut self, canvas: &mut Canvas, rows: u16) -> Rect {
        let bottom = self.top;
        self.top = bottom.saturating_sub(rows);
        let area = Rect { y: self.top, height: bottom - self.top, ..self.own };
        if canvas.is_moving() && self.top < self.own.y {
            // It has to go over every frame of the motion.
            canvas.animate(canvas.area());
        }
        canvas.fill(Rect { x: 0, width: canvas.area().width, ..area }, ' ', PLAIN);
        area
    }

    pub fn say(&mut self, canvas: &mut Canvas, text: &str, style: Style) {
        let area = self.take(canvas, text_height(text, self.width()));
        canvas.paragraph(area, 0, text, style);
    }
}
