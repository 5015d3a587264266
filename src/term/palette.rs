//! Colours by role. A screen names a role, and the display picks what this client can show.
//!
//! Roles for text are mid-tones that read on both dark and light backgrounds. The others always come as a pair of
//! ink and ground, so the terminal's own background does not matter.

use ratatui::style::{Color, Style};

use super::profile::{Depth, Look, Theme};

struct Shade {
    rgb: u32,
    /// From the Okabe-Ito set where hue carries meaning.
    colour_blind_rgb: u32,
    /// The foreground code among the 16, 39 being the terminal's own.
    basic: u8,
    colour_blind_basic: u8,
}

macro_rules! roles {
    ($($name:ident = $rgb:literal $basic:literal / $safe_rgb:literal $safe_basic:literal,)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Role { $($name),* }
        $(pub const $name: Color = Color::Indexed(Role::$name as u8);)*
        const SHADES: &[Shade] = &[$(
            Shade { rgb: $rgb, basic: $basic, colour_blind_rgb: $safe_rgb, colour_blind_basic: $safe_basic }
        ),*];
    };
}

roles! {
    GREY     = 0x808080 39 / 0x808080 39,
    FRAME    = 0x5f6f87 34 / 0x5f6f87 34,
    PINK     = 0xe0569f 35 / 0xcc79a7 35,
    VIOLET   = 0x9668e8 35 / 0x8787d7 35,
    GREEN    = 0x1f9d55 32 / 0x2f8fd8 34,
    RED      = 0xe5484d 31 / 0xd55e00 31,
    GOLD     = 0xb8860b 33 / 0xb8860b 33,
    ORANGE   = 0xd96c00 31 / 0xd07800 31,
    TEAL     = 0x0a95ad 36 / 0x2f8fd8 36,
    WATER    = 0x0b4a80 34 / 0x0b4a80 34,
    WAVE     = 0x3a86c0 94 / 0x3a86c0 94,
    BANK     = 0x3f8a3a 32 / 0x5f875f 32,
    AMBER    = 0xffb454 93 / 0xffb000 93,
    AQUA     = 0x7fe9ff 96 / 0x9fd8ff 96,
    LIME     = 0x8dff9c 92 / 0xffffff 97,
    CORAL    = 0xff8787 91 / 0xf0e442 93,
    PAPER    = 0xf6eed8 97 / 0xf6eed8 97,
    INK      = 0x1c1c1c 30 / 0x1c1c1c 30,
    PLUM     = 0x5f1fa0 35 / 0x1f3f9f 34,
    IVORY    = 0xffdfaf 97 / 0xffdfaf 97,
    FLOOR    = 0xdcdad6 37 / 0xdcdad6 37,
    FLAGSTONE= 0xd0cec9 97 / 0xd0cec9 97,
    WALL     = 0x000000 30 / 0x000000 30,
    MORTAR   = 0x303030 30 / 0x303030 30,
    HOLE     = 0x767676 90 / 0x767676 90,
    // Light among the 16, because the Linux console has no gray ground and shows it as black, like a wall.
    RIM      = 0x1c1c1c 37 / 0x1c1c1c 37,
    BLOOD    = 0xb81f2d 31 / 0xb04500 31,
    TREASURE = 0xffd23f 93 / 0xf0e442 93,
    MOSS     = 0x17753f 32 / 0x005f9f 34,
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

/// The parameters that select a role, to follow `ESC [ 0`.
pub(super) fn parameters(role: u8, background: bool, look: Look) -> String {
    let Some(shade) = SHADES.get(usize::from(role)) else { return String::new() };
    let (rgb, basic) = match look.theme {
        Theme::ColourBlind => (shade.colour_blind_rgb, shade.colour_blind_basic),
        _ => (shade.rgb, shade.basic),
    };
    let [_, red, green, blue] = rgb.to_be_bytes();
    let layer = if background { 10 } else { 0 };
    match look.depth {
        Depth::None => String::new(),
        Depth::Basic => format!(";{}", basic + layer),
        Depth::Indexed => format!(";{};5;{}", 38 + layer, nearest_indexed([red, green, blue])),
        Depth::True => format!(";{};2;{red};{green};{blue}", 38 + layer),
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
