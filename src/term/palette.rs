//! Colours by role. A screen names a role, and the display picks what this client can show.
//!
//! Roles for text are mid-tones that read on both dark and light backgrounds. The others are for pictures, which bring
//! their own background, and for text that names both its ink and its ground.

use std::sync::LazyLock;

use ratatui_core::style::{Color, Style};

use super::profile::{Depth, Look, Theme};

#[derive(Clone, Copy)]
struct Shade {
    rgb: u32,
    /// The foreground code among the 16, 39 being the terminal's own.
    basic: u8,
}

/// A second shade is for colour-blind players, from the Okabe-Ito set where hue carries meaning.
macro_rules! roles {
    ($($name:ident = $rgb:literal $basic:literal $(/ $safe_rgb:literal $safe_basic:literal)?,)*) => {
        #[allow(clippy::upper_case_acronyms)]
        enum Role { $($name),* }
        $(pub const $name: Color = Color::Indexed(Role::$name as u8);)*
        const SHADES: &[&[Shade]] = &[$(
            &[Shade { rgb: $rgb, basic: $basic } $(, Shade { rgb: $safe_rgb, basic: $safe_basic })?]
        ),*];
    };
}

roles! {
    // Text. Of the 16 colours, only red, magenta and bright blue can be read on both white and black.
    GREY     = 0x808080 39,
    FRAME    = 0x5f6f87 94,
    PINK     = 0xe0569f 35 / 0xb5628f 35,
    VIOLET   = 0x9668e8 35 / 0x8787d7 35,
    GREEN    = 0x14965a 94 / 0x2f8fd8 94,
    RED      = 0xe5484d 31 / 0xd55e00 31,
    GOLD     = 0xb8860b 39,
    // Pictures. These are all among xterm's 256, so that no terminal has to round them.
    WHITE    = 0xffffff 97,
    PAPER    = 0xffffd7 97,
    SILVER   = 0xbcbcbc 37,
    STONE    = 0x808080 90,
    SLATE    = 0x585858 90,
    ASH      = 0x444444 90,
    SHADOW   = 0x303030 30,
    BLACK    = 0x000000 30,
    AMBER    = 0xff8700 93 / 0xffaf00 93,
    AQUA     = 0x87d7ff 96,
    TREASURE = 0xffd700 93,
    WOOD     = 0xaf5f00 33,
    BARK     = 0x875f00 33,
    SKIN     = 0xffaf87 91,
    STEEL    = 0x5f87af 36,
    BLOOD    = 0xd70000 31 / 0xaf5f00 31,
    GORE     = 0x870000 31 / 0x875f00 31,
    CORAL    = 0xff8787 91 / 0xffff5f 93,
    LIME     = 0x87ff87 92 / 0xffffff 97,
    MEADOW   = 0x5faf00 92 / 0x87af87 92,
    GRASS    = 0x008700 32 / 0x5f875f 32,
    LEAF     = 0x005f00 32 / 0x005f5f 32,
    DEEP     = 0x000087 34,
    WATER    = 0x005faf 34,
    WAVE     = 0x0087d7 94,
    FOAM     = 0xafffff 96,
    NIGHT    = 0x00005f 34,
    DUSK     = 0x5f0087 34,
    GRAPE    = 0x870087 35,
    BLUSH    = 0xd75f87 35,
    PEACH    = 0xff875f 91,
    HILL     = 0x5f005f 30,
    PLUM     = 0x5f00af 35 / 0x0000af 34,
    LILAC    = 0x875fff 95 / 0x5f87ff 94,
    ROSE     = 0xffafff 95,
    MIST     = 0xd7d7ff 37,
    TORCHLIT = 0xffd7af 97,
    FLOOR    = 0xd7af87 37,
    GLOOM    = 0xaf875f 37,
    GROUT    = 0x875f5f 90,
    CAVE     = 0x262626 30,
    EMBER    = 0x5f0000 31 / 0x5f5f00 31,
}

pub const PLAIN: Style = Style::new();
pub const STRONG: Style = Style::new().bold();
pub const MUTED: Style = Style::new().fg(GREY);
pub const ACCENT: Style = Style::new().fg(PINK).bold();
pub const GOOD: Style = Style::new().fg(GREEN).bold();
pub const BAD: Style = Style::new().fg(RED).bold();
pub const PRIZE: Style = Style::new().fg(GOLD).bold();

pub const fn on(ink: Color, ground: Color) -> Style {
    Style::new().fg(ink).bg(ground)
}

/// A role plus one, or zero for the terminal's own colour.
pub(super) type Ink = u8;

pub(super) fn ink_of(colour: Color) -> Ink {
    if let Color::Indexed(role) = colour { role + 1 } else { 0 }
}

/// The colour of each ink from the first, as `0xRRGGBB`.
pub(super) fn colours(theme: Theme) -> impl Iterator<Item = u32> {
    shades(theme == Theme::ColourBlind).map(|shade| shade.rgb)
}

fn shades(is_colour_blind: bool) -> impl Iterator<Item = Shade> + Clone {
    SHADES.iter().map(move |shades| shades[if is_colour_blind { shades.len() - 1 } else { 0 }])
}

/// What selects each ink on one kind of terminal.
pub(super) struct Codes {
    pub foreground: Vec<String>,
    pub background: Vec<String>,
    pub boldness: Vec<Boldness>,
    /// For each ink, the first that has the same code. With few colours, many have.
    pub first_alike: Vec<Ink>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Boldness {
    AsDrawn,
    /// Many terminals make a bold letter in one of the first eight colours brighter, which spoils its contrast.
    Never,
    /// It is how the Linux console shows the other eight.
    Always,
}

/// The bright colours' codes are this much above the first eight.
const BRIGHTER: u8 = 60;

impl Codes {
    pub fn for_look(look: Look) -> &'static Self {
        static ALL: LazyLock<[[Codes; 2]; 4]> = LazyLock::new(|| {
            [Depth::Basic, Depth::Indexed, Depth::True, Depth::Console]
                .map(|depth| [false, true].map(|safe| Codes::new(depth, safe)))
        });
        let depth = match look.depth {
            Depth::None | Depth::Basic => 0,
            Depth::Indexed => 1,
            Depth::True => 2,
            Depth::Console => 3,
        };
        &ALL[depth][usize::from(look.theme == Theme::ColourBlind)]
    }

    /// It cannot be shown as a ground.
    pub fn is_ink_only(&self, ink: Ink) -> bool {
        self.boldness[usize::from(ink)] == Boldness::Always
    }

    fn new(depth: Depth, is_colour_blind: bool) -> Self {
        let shades = shades(is_colour_blind);
        let codes = |own: &str, layer| -> Vec<_> {
            std::iter::once(own.into()).chain(shades.clone().map(|shade| shade.code(depth, layer))).collect()
        };
        let foreground = codes("39", 0);
        let first_alike = |code| foreground.iter().take_while(|&earlier| earlier != code).count() as Ink;
        Self {
            first_alike: foreground.iter().map(first_alike).collect(),
            foreground,
            background: codes("49", 10),
            boldness: std::iter::once(Boldness::AsDrawn).chain(shades.map(|shade| shade.boldness(depth))).collect(),
        }
    }
}

impl Shade {
    fn boldness(self, depth: Depth) -> Boldness {
        match (depth, self.basic) {
            (Depth::Basic | Depth::Console, ..=37) => Boldness::Never,
            (Depth::Console, 90..) => Boldness::Always,
            _ => Boldness::AsDrawn,
        }
    }

    /// `layer` is 10 for a background.
    fn code(self, depth: Depth, layer: u8) -> String {
        let [_, red, green, blue] = self.rgb.to_be_bytes();
        match depth {
            // The console takes a bright code for bold, and then leaves bold on.
            Depth::Console if self.basic >= 90 => (self.basic - BRIGHTER + layer).to_string(),
            Depth::None | Depth::Console | Depth::Basic => (self.basic + layer).to_string(),
            Depth::Indexed => format!("{};5;{}", 38 + layer, nearest_indexed([red, green, blue])),
            Depth::True => format!("{};2;{red};{green};{blue}", 38 + layer),
        }
    }
}

/// The closest of xterm's 6x6x6 cube and its 24 greys.
fn nearest_indexed(rgb: [u8; 3]) -> u8 {
    const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
    let [red, green, blue] =
        rgb.map(|value| (0..6).min_by_key(|&step| LEVELS[usize::from(step)].abs_diff(value)).unwrap_or(0));
    let cube = (16 + 36 * red + 6 * green + blue, [red, green, blue].map(|step| LEVELS[usize::from(step)]));
    let greys = (0..24).map(|step| (232 + step, [8 + 10 * step; 3]));
    let error = |shown: [u8; 3]| shown.iter().zip(rgb).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum::<u32>();
    greys.chain([cube]).min_by_key(|&(_, shown)| error(shown)).map_or(cube.0, |(index, _)| index)
}
