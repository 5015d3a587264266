//! Lines in and lines out. With a PTY it also echoes and edits, using nothing but spaces and backspaces.

use std::collections::VecDeque;

use super::Stop;
use super::events::Wording;
use crate::refusal::Refusal;
use crate::session::command::{MAX_LINE_BYTES, too_long};
use crate::session::wire::{Gone, Input, Wire};
use crate::term::{Decoder, Field, Key, width};

/// Output is sent once this much has gathered, or when there is nothing more to say.
const FLUSH_BYTES: usize = 16 << 10;

pub enum Typed {
    Line(Result<String, Refusal>),
    Quit,
}

struct Editor {
    decoder: Decoder,
    field: Field,
    /// The text that is on the client's last line, and how far the cursor is back from its end.
    echoed: (String, u16),
}

pub struct Console {
    pub wire: Wire,
    pub json: bool,
    /// A spectator's input may end without ending the watch.
    pub outlasts_input: bool,
    editor: Option<Editor>,
    partial: Vec<u8>,
    typed: VecDeque<Typed>,
    ended: bool,
    out: String,
}

impl Console {
    pub fn new(wire: Wire, json: bool, has_pty: bool) -> Self {
        let editor = || Editor {
            decoder: Decoder::default(),
            field: Field::new(MAX_LINE_BYTES + 1),
            echoed: Default::default(),
        };
        let (partial, typed, out) = Default::default();
        Self { wire, json, outlasts_input: false, editor: has_pty.then(editor), partial, typed, ended: false, out }
    }

    /// For people only.
    pub fn say(&mut self, text: &str) {
        if !self.json {
            self.print(text);
        }
    }

    pub(super) fn tell(&mut self, wording: Wording) {
        self.print(&wording.into_form(self.json));
    }

    pub fn print(&mut self, text: &str) {
        if let Some(editor) = self.editor.as_mut().filter(|_| !text.is_empty()) {
            editor.echo("", 0, &mut self.out);
        }
        for line in text.lines() {
            self.out.extend([line.trim_end(), if self.editor.is_some() { "\r\n" } else { "\n" }]);
        }
    }

    /// People's errors go to standard error, so that a pipe gets only results.
    pub(super) async fn fail(&mut self, wording: Wording<'_>) -> Result<(), Gone> {
        self.flush().await?;
        self.tell(wording);
        self.wire.write(std::mem::take(&mut self.out).into(), !self.json && self.editor.is_none()).await
    }

    pub async fn flush(&mut self) -> Result<(), Gone> {
        self.echo();
        if self.out.is_empty() { Ok(()) } else { self.wire.write(std::mem::take(&mut self.out).into(), false).await }
    }

    pub async fn flush_if_full(&mut self) -> Result<(), Gone> {
        tokio::task::consume_budget().await;
        if self.out.len() < FLUSH_BYTES { Ok(()) } else { self.flush().await }
    }

    pub fn is_exhausted(&self) -> bool {
        self.ended && self.typed.is_empty()
    }

    pub fn take(&mut self) -> Option<Typed> {
        self.typed.pop_front().or_else(|| (self.ended && !self.outlasts_input).then_some(Typed::Quit))
    }

    /// Waits for more input. Safe to cancel.
    pub(super) async fn read(&mut self, seated: bool) -> Result<(), Stop> {
        match self.wire.next(seated).await? {
            Input::Bytes(bytes) if self.editor.is_some() => self.edit(&bytes),
            Input::Bytes(bytes) => {
                for byte in bytes {
                    match byte {
                        b'\n' | b'\r' => self.end_partial_line(),
                        _ if self.partial.len() <= MAX_LINE_BYTES => self.partial.push(byte),
                        _ => {}
                    }
                }
            }
            Input::End => {
                self.end_partial_line();
                self.ended = true;
            }
            Input::Warning(text) => self.tell(Wording::Warning { message: &text }),
            Input::Closing(why) => return Err(Stop::Closing(why)),
            Input::Resized(..) | Input::CaughtUp => {}
        }
        Ok(())
    }

    fn end_partial_line(&mut self) {
        let line = std::mem::take(&mut self.partial);
        self.end_line(&line);
    }

    fn end_line(&mut self, bytes: &[u8]) {
        match String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}').trim() {
            _ if bytes.len() > MAX_LINE_BYTES => self.typed.push_back(Typed::Line(Err(too_long()))),
            "" => {}
            line => self.typed.push_back(Typed::Line(Ok(line.into()))),
        }
    }

    fn edit(&mut self, bytes: &[u8]) {
        for key in self.editor.as_mut().map(|editor| editor.decoder.feed(bytes)).unwrap_or_default() {
            if key == Key::Enter {
                self.echo();
            }
            let Some(editor) = &mut self.editor else { return };
            match key {
                Key::Enter => {
                    let line = editor.field.take();
                    editor.echoed = Default::default();
                    self.out += if self.json { "" } else { "\r\n" };
                    self.end_line(line.as_bytes());
                }
                Key::Ctrl('d') if !editor.field.text().is_empty() => {}
                Key::Ctrl('c' | 'd') => {
                    editor.field.take();
                    self.typed.push_back(Typed::Quit);
                }
                key => editor.field.edit(&key),
            }
        }
    }

    /// An echo would get in a program's way.
    fn echo(&mut self) {
        if let Some(editor) = self.editor.as_mut().filter(|_| !self.json) {
            let (text, back) = (editor.field.text().to_owned(), width(editor.field.after_cursor()));
            editor.echo(&text, back, &mut self.out);
        }
    }
}

impl Editor {
    /// Brings the client's last line to `text`. Typing at its end sends only the new letter, which is all that a
    /// screen reader should speak.
    fn echo(&mut self, text: &str, back: u16, out: &mut String) {
        let (shown, shown_back) = std::mem::replace(&mut self.echoed, (text.into(), back));
        let backspaces = |columns: u16| "\x08".repeat(columns.into());
        match text.strip_prefix(&shown) {
            Some("") if back == shown_back => return,
            Some(added) if shown_back == 0 => *out += added,
            _ => {
                // A combining mark shares its base's cell, so only a whole cut can be left standing.
                let cut = shown.strip_prefix(text).filter(|cut| shown_back == 0 && width(cut) > 0);
                let (kept, gap) = (cut.map_or(0, |_| text.len()), width(&shown).saturating_sub(width(text)));
                *out += &backspaces(width(&shown[kept..]).saturating_sub(shown_back));
                out.extend([&text[kept..], &" ".repeat(gap.into()), &backspaces(gap)]);
            }
        }
        *out += &backspaces(back);
    }
}
