//! What a page is, and the frame that every page shares.

use async_trait::async_trait;

use crate::refusal::Refusal;
use crate::session::visitor::{Event, Visitor};
use crate::term::{Canvas, Hint, Key, Rect, Size, centred};

/// Two rows fewer than is asked for, so that a status bar or two does no harm.
const SMALLEST: Size = Size::new(80, 22);
/// Menus and lists stop growing here.
const LARGEST_PAGE: Size = Size::new(112, 36);

/// Where a key or an event leads.
pub enum Nav {
    /// The page has no use for the key.
    Pass,
    Stay,
    Open(Box<dyn Page>),
    /// Closes every page above the lobby, and opens this one.
    Switch(Box<dyn Page>),
    Back,
    Home,
    /// Home, and why.
    TurnedBack(Refusal),
    Quit,
}

impl Nav {
    pub fn open(page: impl Page + 'static) -> Self {
        Self::Open(Box::new(page))
    }
}

pub type Outcome = Result<Nav, Refusal>;

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Page,
    /// It takes the whole window.
    Match,
    /// It is drawn over the page beneath.
    Overlay,
}

#[async_trait]
pub trait Page: Send + Sync {
    fn draw(&self, visitor: &Visitor, canvas: &mut Canvas, frame: Frame);
    /// The keys that work now.
    fn hints(&self, visitor: &Visitor) -> Vec<Hint>;
    /// What `?` says. None where `?` is just a character to type.
    fn help(&self, visitor: &Visitor) -> Option<String>;
    async fn key(&mut self, key: &Key, visitor: &mut Visitor) -> Outcome;

    /// Every open page hears every event.
    async fn hear(&mut self, _event: &Event, _visitor: &mut Visitor) -> Outcome {
        Ok(Nav::Stay)
    }

    /// Called whenever the page comes to the top.
    async fn refresh(&mut self, _visitor: &Visitor) -> Result<(), Refusal> {
        Ok(())
    }

    fn shape(&self) -> Shape {
        Shape::Page
    }

    /// Click reports are off meanwhile, as they get in the way of selecting text.
    fn has_text_to_copy(&self, _visitor: &Visitor) -> bool {
        false
    }
}

pub fn fits(window: Size) -> bool {
    window.width >= SMALLEST.width && window.height >= SMALLEST.height
}

#[derive(Clone, Copy)]
pub struct Frame {
    pub header: Rect,
    /// Empty on a short window, and so is `message`.
    pub subheader: Rect,
    /// At least 78 by 20.
    pub body: Rect,
    pub message: Rect,
    pub hints: Rect,
}

impl Frame {
    pub fn of(window: Rect, shape: Shape) -> Self {
        let whole =
            if shape == Shape::Match { window } else { centred(window, LARGEST_PAGE.width, LARGEST_PAGE.height) };
        let spare = whole.height.saturating_sub(SMALLEST.height);
        let (subheader, message) = (u16::from(spare > 1), u16::from(spare > 0));
        let mut y = whole.y;
        let mut take = |height| {
            y += height;
            Rect::new(whole.x + 1, y - height, whole.width.saturating_sub(2), height)
        };
        Self {
            header: take(1),
            subheader: take(subheader),
            body: take(whole.height.saturating_sub(2 + subheader + message)),
            message: take(message),
            hints: take(1),
        }
    }
}
