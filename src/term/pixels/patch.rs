//! Places and sizes in pixels.

/// A rectangle of pixels. It may lie partly outside the picture.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Patch {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Patch {
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width, height }
    }

    pub fn right(self) -> i32 {
        self.x + self.width
    }

    pub fn bottom(self) -> i32 {
        self.y + self.height
    }

    pub fn middle(self) -> (i32, i32) {
        (self.x + self.width / 2, self.y + self.height / 2)
    }

    pub fn inset(self, by: i32) -> Self {
        Self::new(self.x + by, self.y + by, self.width - 2 * by, self.height - 2 * by)
    }

    pub fn moved(self, right: i32, down: i32) -> Self {
        Self { x: self.x + right, y: self.y + down, ..self }
    }

    /// Another size, about the same middle.
    pub fn resized(self, width: i32, height: i32) -> Self {
        Self::new(self.x + (self.width - width) / 2, self.y + (self.height - height) / 2, width, height)
    }

    /// `part` of the way, from 0 to 1, to where another is.
    pub fn towards(self, other: Self, part: f32) -> Self {
        Self { x: between(self.x, other.x, part), y: between(self.y, other.y, part), ..self }
    }
}

pub fn between(from: i32, to: i32, part: f32) -> i32 {
    from + ((to - from) as f32 * part).round() as i32
}
