//! Bytes to keys, in constant memory, however they are split and whatever they are.
//!
//! The parsers on crates.io buffer an unfinished sequence or paste without limit, or swallow Ctrl-C inside one.

use std::time::Duration;

use ratatui_core::layout::Position;

const ESC: u8 = 0x1b;
const CTRL_C: u8 = 3;
const PASTE_END: &[u8] = b"\x1b[201~";
/// The rest of a longer sequence is dropped as it arrives.
const MAX_SEQUENCE_BYTES: usize = 32;
/// The rest of a longer paste is dropped as it arrives.
const MAX_PASTE_BYTES: usize = 1024;
/// How long a lone Esc waits to turn out to be the start of a sequence.
const ESC_PATIENCE: Duration = Duration::from_millis(50);
const SEQUENCE_PATIENCE: Duration = Duration::from_secs(1);
const PASTE_PATIENCE: Duration = Duration::from_secs(5);

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Key {
    Char(char),
    /// With the lower-case letter.
    Ctrl(char),
    Alt(char),
    Enter,
    Esc,
    Tab,
    Backspace,
    Delete,
    WordBackspace,
    WordDelete,
    Home,
    End,
    PageUp,
    PageDown,
    WheelUp,
    WheelDown,
    Up,
    Down,
    Left,
    Right,
    ShiftUp,
    ShiftRight,
    ShiftDown,
    ShiftLeft,
    /// With Ctrl or Alt.
    WordLeft,
    WordRight,
    Paste(String),
    Click(Position),
    /// A click that landed on a screen's numbered item.
    Pick(usize),
    /// The window has gained or lost the focus.
    Focus(bool),
    /// The terminal answers that it will report the focus.
    ReportsFocus,
}

impl Key {
    /// Enter and Space do the same everywhere outside a text field.
    pub fn acts(&self) -> bool {
        matches!(self, Self::Enter | Self::Char(' '))
    }
}

#[derive(Debug, Default, Clone, Copy, PartialEq)]
enum State {
    #[default]
    Ground,
    AfterReturn,
    Character,
    Escape,
    /// After `ESC [`, or for the keypad and some arrows `ESC O`.
    Sequence {
        keypad: bool,
    },
    /// A terminal's reply, such as an OSC, which runs to BEL or to the next ESC.
    Reply,
    /// The three numbers of an old-style mouse report.
    OldMouse,
    Paste {
        matched: usize,
    },
}

#[derive(Default)]
pub struct Decoder {
    state: State,
    pending: Vec<u8>,
    /// The sequence being read came straight after an Esc.
    follows_esc: bool,
}

impl Decoder {
    pub fn feed(&mut self, bytes: &[u8]) -> Vec<Key> {
        let mut keys = Vec::new();
        bytes.iter().for_each(|&byte| self.step(byte, &mut keys));
        keys
    }

    /// Like `feed`, but a burst of prose counts as a paste even if the terminal did not mark it.
    pub fn feed_warily(&mut self, bytes: &[u8]) -> Vec<Key> {
        match self.state {
            State::Ground | State::AfterReturn if looks_pasted(bytes) => {
                vec![paste(&bytes[..bytes.len().min(MAX_PASTE_BYTES)])]
            }
            _ => self.feed(bytes),
        }
    }

    /// How long to wait for more bytes before calling `give_up`.
    pub fn patience(&self) -> Option<Duration> {
        match self.state {
            State::Ground | State::AfterReturn | State::Character => None,
            State::Escape => Some(ESC_PATIENCE),
            State::Sequence { .. } | State::Reply | State::OldMouse => Some(SEQUENCE_PATIENCE),
            State::Paste { .. } => Some(PASTE_PATIENCE),
        }
    }

    pub fn give_up(&mut self) -> Option<Key> {
        let lone_esc = self.state == State::Escape;
        self.enter(State::Ground);
        lone_esc.then_some(Key::Esc)
    }

    fn enter(&mut self, state: State) {
        self.state = state;
        self.pending.clear();
    }

    fn step(&mut self, byte: u8, keys: &mut Vec<Key>) {
        match (self.state, byte) {
            (_, CTRL_C) => self.ground(byte, keys),
            (State::Paste { matched }, _) => self.pasted(byte, matched, keys),
            (State::AfterReturn, b'\n' | 0) | (State::Reply, 7) | (State::Escape, b'\\') => self.enter(State::Ground),
            (State::Character, 0x80..=0xbf) => {
                self.pending.push(byte);
                match std::str::from_utf8(&self.pending) {
                    Err(error) if error.error_len().is_none() => return,
                    text => keys.extend(text.unwrap_or("").chars().map(Key::Char)),
                }
                self.enter(State::Ground);
            }
            (State::Escape, b'[' | b'O') => self.enter(State::Sequence { keypad: byte == b'O' }),
            (State::Escape, b']' | b'P' | b'_' | b'^' | b'X') => self.enter(State::Reply),
            // Alt with a key. Taken for Esc and that key, it would close a field and then act behind it.
            (State::Escape, 8 | 0x7f | b'\r' | 0x20..=0x7e) => {
                keys.push(if matches!(byte, 8 | 0x7f) { Key::WordBackspace } else { Key::Alt(byte.into()) });
                self.enter(State::Ground);
            }
            (State::Escape, 0x80..) => self.ground(byte, keys),
            (State::Escape, _) => {
                keys.push(Key::Esc);
                self.ground(byte, keys);
                self.follows_esc = byte == ESC;
            }
            // The Linux console's function keys have a second bracket. rxvt ends keys with $, but no answer ends so.
            (State::Sequence { .. }, 0x20..=0x3f | b'[') if byte != b'$' || self.pending.starts_with(b"?") => {
                if self.pending.len() < MAX_SEQUENCE_BYTES {
                    self.pending.push(byte);
                }
            }
            (State::Sequence { keypad }, 0x24..=0x7e) => match (self.pending.as_slice(), byte) {
                (b"200", b'~') => self.enter(State::Paste { matched: 0 }),
                (b"", b'M') if !keypad => self.enter(State::OldMouse),
                // Some terminals send Alt with an arrow as Esc and that arrow.
                (b"", b'C' | b'D') if self.follows_esc && keys.pop_if(|key| *key == Key::Esc).is_some() => {
                    keys.push(if byte == b'C' { Key::WordRight } else { Key::WordLeft });
                    self.enter(State::Ground);
                }
                (parameters, _) => {
                    keys.extend(keypad.then(|| keypad_key(byte)).flatten().or_else(|| sequence(parameters, byte)));
                    self.enter(State::Ground);
                }
            },
            (State::Reply, 0x20..) => {}
            (State::OldMouse, _) if byte != ESC => {
                self.pending.push(byte);
                if let [button, column, row, ..] = old_mouse_numbers(&self.pending)[..] {
                    keys.extend(mouse(button, column, row));
                    self.enter(State::Ground);
                }
            }
            _ => self.ground(byte, keys),
        }
    }

    fn ground(&mut self, byte: u8, keys: &mut Vec<Key>) {
        self.follows_esc = false;
        self.enter(match byte {
            ESC => State::Escape,
            b'\r' => State::AfterReturn,
            0xc2..=0xf4 => State::Character,
            _ => State::Ground,
        });
        match byte {
            b'\r' | b'\n' => keys.push(Key::Enter),
            b'\t' => keys.push(Key::Tab),
            8 | 0x7f => keys.push(Key::Backspace),
            1..=26 => keys.push(Key::Ctrl((b'a' + byte - 1).into())),
            0x20..=0x7e => keys.push(Key::Char(byte.into())),
            0xc2..=0xf4 => self.pending.push(byte),
            _ => {}
        }
    }

    fn pasted(&mut self, byte: u8, matched: usize, keys: &mut Vec<Key>) {
        let matched = if byte == PASTE_END[matched] { matched + 1 } else { usize::from(byte == ESC) };
        if matched == PASTE_END.len() {
            keys.push(paste(&std::mem::take(&mut self.pending)));
            self.enter(State::Ground);
        } else {
            self.state = State::Paste { matched };
            if matched == 0 && self.pending.len() < MAX_PASTE_BYTES {
                self.pending.push(byte);
            }
        }
    }
}

fn paste(bytes: &[u8]) -> Key {
    Key::Paste(crate::base::text::clean(&String::from_utf8_lossy(bytes)))
}

/// Fingers and held keys never make this much varied text at once.
fn looks_pasted(bytes: &[u8]) -> bool {
    const LENGTH: usize = 32;
    const VARIETY: u32 = 12;
    let variety = || bytes.iter().fold(0u128, |seen, byte| seen | 1 << (byte & 0x7f)).count_ones();
    bytes.len() >= LENGTH && !bytes.contains(&ESC) && !bytes.contains(&CTRL_C) && variety() >= VARIETY
}

/// What the keypad sends in application mode, and rxvt for Ctrl with an arrow.
fn keypad_key(last: u8) -> Option<Key> {
    Some(match last {
        b'M' => Key::Enter,
        b'j'..=b'y' => Key::Char((last - b'j' + b'*').into()),
        b'a' => Key::Up,
        b'b' => Key::Down,
        b'c' => Key::WordRight,
        b'd' => Key::WordLeft,
        _ => return None,
    })
}

fn sequence(parameters: &[u8], last: u8) -> Option<Key> {
    Some(match (parameters, last) {
        ([b'<', numbers @ ..], b'M') => {
            let mut numbers = std::str::from_utf8(numbers).ok()?.split(';').map(|number| number.parse().ok());
            return mouse(numbers.next()??, numbers.next()??, numbers.next()??);
        }
        ([b'[', ..], _) => return None,
        (b"1;2" | b"2", b'A') | (b"", b'a') => Key::ShiftUp,
        (b"1;2" | b"2", b'C') | (b"", b'c') => Key::ShiftRight,
        (b"1;2" | b"2", b'B') | (b"", b'b') => Key::ShiftDown,
        (b"1;2" | b"2", b'D') | (b"", b'd') => Key::ShiftLeft,
        (b"1;3" | b"1;5" | b"1;9", b'C') => Key::WordRight,
        (b"1;3" | b"1;5" | b"1;9", b'D') => Key::WordLeft,
        (b"3;3" | b"3;5", b'~') => Key::WordDelete,
        (_, b'A') => Key::Up,
        (_, b'B') => Key::Down,
        (_, b'C') => Key::Right,
        (_, b'D') => Key::Left,
        (_, b'H') | (b"1" | b"7", b'~') => Key::Home,
        (_, b'F') | (b"4" | b"8", b'~') => Key::End,
        (b"3", b'~') => Key::Delete,
        (b"5", b'~') => Key::PageUp,
        (b"6", b'~') => Key::PageDown,
        (b"", b'I' | b'O') => Key::Focus(last == b'I'),
        (b"?1004;1$", b'y') => Key::ReportsFocus,
        _ => return None,
    })
}

/// Those that are complete. Each is sent plus 32: as a byte, or from 96 up perhaps as two bytes of UTF-8.
/// The two forms look alike only past column 161 and below row 95 at once.
fn old_mouse_numbers(mut bytes: &[u8]) -> Vec<u16> {
    let mut numbers = Vec::new();
    loop {
        let (number, rest) = match *bytes {
            [] | [0xc2..=0xdf] => return numbers,
            [lead @ 0xc2..=0xdf, tail @ 0x80..=0xbf, ref rest @ ..] => {
                (u16::from(lead & 0x1f) << 6 | u16::from(tail & 0x3f), rest)
            }
            [byte, ref rest @ ..] => (byte.into(), rest),
        };
        // A place that is too far out for one byte comes as less, and so is no place.
        numbers.push(number.saturating_sub(32));
        bytes = rest;
    }
}

fn mouse(button: u16, column: u16, row: u16) -> Option<Key> {
    match button {
        0 => Some(Key::Click(Position::new(column.checked_sub(1)?, row.checked_sub(1)?))),
        64 => Some(Key::WheelUp),
        65 => Some(Key::WheelDown),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::Key::*;
    use super::*;

    #[test]
    fn keys_decode_whole_or_a_byte_at_a_time() {
        let cases: &[(&[u8], &[Key])] = &[
            (b"\x1b[A\x1bOB\x1b[C\x1bOD", &[Up, Down, Right, Left]),
            (b"\x1b[1;2A\x1b[1;2C\x1b[a\x1b[c", &[ShiftUp, ShiftRight, ShiftUp, ShiftRight]),
            (b"\x1b[1;2B\x1b[1;2D\x1b[b\x1b[d", &[ShiftDown, ShiftLeft, ShiftDown, ShiftLeft]),
            (b"\x1bOa\x1bOb", &[Up, Down]),
            (b"\r\n\n\r\r\0", &[Enter, Enter, Enter, Enter]),
            (b"\x08\x7f\x1b[3~", &[Backspace, Backspace, Delete]),
            ("é世😀".as_bytes(), &[Char('é'), Char('世'), Char('😀')]),
            (
                b"\x1b\x7fq\x1b\x08\x1bq\x1b[1;5D\x1bOc",
                &[WordBackspace, Char('q'), WordBackspace, Alt('q'), WordLeft, WordRight],
            ),
            (b"\x1bOMabc\x1bOq\x1bOk", &[Enter, Char('a'), Char('b'), Char('c'), Char('1'), Char('+')]),
            (b"\xff\xe4\xb8a", &[Char('a')]),
            (b"\x1b\x1b[Ax", &[Esc, Up, Char('x')]),
            (b"\x1b[200~w w\r\x1b[201~a", &[Paste("w w".into()), Char('a')]),
            (b"\x1b]11;rgb:0/0/0\x1b\\a\x1b]x\x07b\x1b[[Ac", &[Char('a'), Char('b'), Char('c')]),
            (b"\x1b[<0;5;3M\x1b[<0;5;3m\x1b[M %#", &[Click(Position::new(4, 2)), Click(Position::new(4, 2))]),
            (b"\x1b[M \xc2\x98*\x1b[M#\xc2\x98*a", &[Click(Position::new(119, 9)), Char('a')]),
            (b"\x1b[M \x98*\x1b[M \xc8*", &[Click(Position::new(119, 9)), Click(Position::new(167, 9))]),
            (b"\x1b[M \0*a", &[Char('a')]),
            (b"\x1b[5~\x1b[6~\x1b[<64;1;1M\x1b[Ma!!", &[PageUp, PageDown, WheelUp, WheelDown]),
            (
                b"\x1b[?1004;1$y\x1b[?1004;0$y\x1b[O\x1b[I\x1b[3$a",
                &[ReportsFocus, Focus(false), Focus(true), Char('a')],
            ),
        ];
        for (bytes, keys) in cases {
            assert_eq!(Decoder::default().feed(bytes), *keys);
            let mut decoder = Decoder::default();
            assert_eq!(bytes.iter().flat_map(|&byte| decoder.feed(&[byte])).collect::<Vec<_>>(), *keys);
        }
    }

    #[test]
    fn esc_and_an_arrow_at_once_are_alt_and_that_arrow() {
        assert_eq!(Decoder::default().feed(b"\x1b\x1b[D\x1b[D"), [WordLeft, Left]);
    }

    #[test]
    fn a_lone_esc_acts_once_its_patience_is_out() {
        let mut decoder = Decoder::default();
        assert_eq!(decoder.feed(b"\x1b"), []);
        assert_eq!(decoder.patience(), Some(ESC_PATIENCE));
        assert_eq!(decoder.give_up(), Some(Esc));
        assert_eq!(decoder.patience(), None);
    }

    #[test]
    fn unmarked_prose_is_a_paste_but_a_held_key_is_not() {
        let prose = "the quick brown fox jumps over the lazy dog";
        assert_eq!(Decoder::default().feed_warily(prose.as_bytes()), [Paste(prose.into())]);
        assert_eq!(Decoder::default().feed_warily(&[b'd'; 100]), vec![Char('d'); 100]);
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]
        #[test]
        fn no_bytes_grow_the_decoder_or_hide_ctrl_c(
            opening in prop::sample::select(&["", "\x1b", "\x1b[", "\x1b]", "\x1bP", "\x1b[200~", "\x1b[<"]),
            filler: u8,
            chunks: Vec<Vec<u8>>,
        ) {
            let mut decoder = Decoder::default();
            for chunk in [opening.into(), vec![filler; 3000]].iter().chain(&chunks) {
                decoder.feed(chunk);
                prop_assert!(decoder.pending.len() <= MAX_PASTE_BYTES);
            }
            prop_assert_eq!(decoder.feed(b"\x03a"), [Ctrl('c'), Char('a')]);
        }
    }
}
