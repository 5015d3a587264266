//! The letters on a client's screen, and no more. A real emulator for each would take time from the server.

use vte::{Params, Parser, Perform};

pub struct Terminal {
    parser: Parser,
    letters: Letters,
}

struct Letters {
    /// Whatever is not ASCII is a `#`.
    rows: Vec<Vec<u8>>,
    row: usize,
    column: usize,
}

impl Terminal {
    pub fn new(columns: u16, rows: u16) -> Self {
        let rows = vec![vec![b' '; columns.into()]; rows.into()];
        Self { parser: Parser::new(), letters: Letters { rows, row: 0, column: 0 } }
    }

    pub fn process(&mut self, bytes: &[u8]) {
        self.parser.advance(&mut self.letters, bytes);
    }

    pub fn row(&self, row: u16) -> &str {
        str::from_utf8(&self.letters.rows[usize::from(row)]).unwrap()
    }
}

impl Perform for Letters {
    fn print(&mut self, letter: char) {
        if let Some(cell) = self.rows[self.row].get_mut(self.column) {
            *cell = if letter.is_ascii() { letter as u8 } else { b'#' };
        }
        self.column += 1;
    }

    /// The arcade only ever places the cursor, moves it right, and clears the screen.
    fn csi_dispatch(&mut self, numbers: &Params, _: &[u8], _: bool, action: char) {
        let number = |index| numbers.iter().nth(index).map_or(1, |number| usize::from(number[0]).max(1));
        match action {
            'H' => (self.row, self.column) = (number(0) - 1, number(1) - 1),
            'C' => self.column += number(0),
            'J' => self.rows.iter_mut().for_each(|row| row.fill(b' ')),
            _ => {}
        }
    }
}
