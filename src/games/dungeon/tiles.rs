//! Drawing a level, a cell to a few characters.

use super::map::{HEIGHT, Map, Monster, Tile, WIDTH};
use crate::game::{Pos, Seat};
use crate::term::palette::{self, PLAIN, on};
use crate::term::{Canvas, Color, Rect, Size, Style};

/// Largest first.
const CELL_SIZES: [Size; 3] = [Size::new(9, 4), Size::new(5, 3), Size::new(3, 2)];

pub struct Tiles {
    /// With its frame.
    pub area: Rect,
    cell: Size,
}

impl Tiles {
    /// The largest map that fits, at the top left of `room`.
    pub fn fit(room: Rect) -> Self {
        let sized = |cell: Size| {
            let area = Rect { width: WIDTH as u16 * cell.width + 2, height: HEIGHT as u16 * cell.height + 2, ..room };
            Self { area, cell }
        };
        let fits = |tiles: &Self| tiles.area.width <= room.width && tiles.area.height <= room.height;
        CELL_SIZES.map(sized).into_iter().find(fits).unwrap_or(sized(CELL_SIZES[2]))
    }

    fn cell(&self, Pos(x, y): Pos) -> Rect {
        let Size { width, height } = self.cell;
        Rect::new(self.area.x + 1 + x as u16 * width, self.area.y + 1 + y as u16 * height, width, height)
    }

    /// Two short lines in the middle of a cell.
    fn sprite(&self, canvas: &mut Canvas, at: Pos, lines: [&str; 2], style: Style) {
        let cell = self.cell(at);
        canvas.fill(cell, ' ', style);
        let top = (cell.height - 2) / 2;
        canvas.centre(cell, top, lines[0], PLAIN);
        canvas.centre(cell, top + 1, lines[1], PLAIN);
    }

    /// `open` says that cases can be opened on this level.
    pub fn draw(&self, canvas: &mut Canvas, board: &Map, open: bool) {
        let coloured = canvas.look.has_colour();
        for at in board.terrain.0.positions() {
            match board.terrain.0[at] {
                Tile::Floor => {
                    self.sprite(canvas, at, [if coloured { "" } else { "." }, ""], on(palette::INK, floor(at)))
                }
                Tile::Wall if coloured => canvas.fill(self.cell(at), '░', on(palette::MORTAR, palette::WALL)),
                Tile::Wall => canvas.fill(self.cell(at), '█', PLAIN),
                Tile::Hole => self.sprite(
                    canvas,
                    at,
                    if canvas.look.unicode { ["╭─╮", "╰─╯"] } else { ["/~\\", "\\_/"] },
                    on(palette::RIM, palette::HOLE),
                ),
                Tile::Exit => self.sprite(canvas, at, ["▼", "OUT"], on(palette::PAPER, palette::MOSS).bold()),
            }
        }
        for case in &board.cases {
            let style =
                if open { on(palette::INK, palette::TREASURE).bold() } else { on(palette::HOLE, floor(case.at)) };
            self.sprite(canvas, case.at, ["[$]", &case.amount.to_string()], style);
        }
    }

    pub fn draw_monster(&self, canvas: &mut Canvas, monster: &Monster) {
        let body = format!(
            "{1}{0}{2}",
            monster.glyph(),
            if monster.held { '!' } else { '(' },
            if monster.held { '!' } else { ')' }
        );
        let ground = if monster.held { palette::PLUM } else { palette::BLOOD };
        self.sprite(canvas, monster.at, ["o o", &body], on(palette::PAPER, ground).bold());
    }

    pub fn draw_player(&self, canvas: &mut Canvas, at: Pos, seat: Seat, bitten: bool) {
        let ground = if bitten { palette::CORAL } else { [palette::AMBER, palette::AQUA][seat] };
        let style = if canvas.look.has_colour() { on(palette::INK, ground) } else { PLAIN.reversed() };
        self.sprite(canvas, at, [if bitten { "*@*" } else { "@" }, "/|\\"], style.bold());
    }

    /// A price on the foot of a cell that the armed action can reach.
    pub fn draw_target(&self, canvas: &mut Canvas, at: Pos, price: i64, bites: bool) {
        let cell = self.cell(at);
        let foot = Rect { y: cell.bottom() - 1, height: 1, ..cell };
        let style = on(palette::INK, if bites { palette::CORAL } else { palette::LIME }).bold();
        canvas.fill(foot, ' ', if canvas.look.has_colour() { style } else { PLAIN.reversed() });
        canvas.centre(foot, 0, &format!("{}{price}", if bites { '!' } else { '-' }), PLAIN);
    }
}

fn floor(Pos(x, y): Pos) -> Color {
    if (x + y) % 2 == 0 { palette::FLOOR } else { palette::FLAGSTONE }
}
