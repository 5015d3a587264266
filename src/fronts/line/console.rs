//! Lines in and lines out.

use std::collections::VecDeque;

use super::editor::{Editor, MAX_LINE_BYTES};
use super::events::Output;
use super::printout::Printout;
use super::stop::Stop;
use crate::base::cores::meter;
use crate::base::metrics::METRICS;
use crate::base::refusal::{Code, Refusal, Result};
use crate::fronts::shared::{Gone, Input, Stream, Wire};
use crate::term::Key;

/// Output is sent once this much has gathered, or when there is nothing more to say.
const FLUSH_BYTES: usize = 16 << 10;

pub enum Typed {
    Line(Result<String>),
    Quit,
}

#[derive(Clone, Copy)]
pub struct Pty {
    pub echoes: bool,
}

pub struct Console {
    pub wire: Wire,
    pub json: bool,
    /// A spectator's input may end without ending the watch.
    pub outlasts_input: bool,
    editor: Option<Editor>,
    echoes: bool,
    partial: Vec<u8>,
    typed: VecDeque<Typed>,
    ended: bool,
    out: String,
}

impl Console {
    pub fn new(wire: Wire, json: bool, pty: Option<Pty>) -> Self {
        Self {
            wire,
            json,
            outlasts_input: false,
            editor: pty.map(|_| Editor::new()),
            echoes: pty.is_some_and(|pty| pty.echoes),
            partial: Vec::new(),
            typed: VecDeque::new(),
            ended: false,
            out: String::new(),
        }
    }

    /// For people only.
    pub fn say(&mut self, text: &str) {
        if !self.json {
            self.print(text);
        }
    }

    pub fn tell(&mut self, output: Output) {
        if let Output::Refused(refusal) | Output::Error(refusal) = output {
            METRICS.count_refusal(refusal.code);
        }
        self.print(&output.into_form(self.json));
    }

    pub fn show(&mut self, printout: Printout) {
        self.print(&printout.into_form(self.json));
    }

    pub fn print(&mut self, text: &str) {
        if let Some(editor) = self.editor.as_mut().filter(|_| !text.is_empty()) {
            editor.clear(&mut self.out);
        }
        for line in text.lines() {
            self.out.extend([line.trim_end(), if self.editor.is_some() { "\r\n" } else { "\n" }]);
        }
    }

    /// People's errors go to standard error, so that a pipe gets only results.
    pub async fn fail(&mut self, output: Output<'_>) -> Result<(), Gone> {
        self.flush().await?;
        self.tell(output);
        let stream = if self.json || self.editor.is_some() { Stream::Text } else { Stream::Errors };
        self.wire.write(std::mem::take(&mut self.out).into(), stream).await
    }

    pub async fn flush(&mut self) -> Result<(), Gone> {
        self.echo();
        if self.out.is_empty() {
            Ok(())
        } else {
            self.wire.write(std::mem::take(&mut self.out).into(), Stream::Text).await
        }
    }

    pub async fn flush_if_full(&mut self) -> Result<(), Gone> {
        meter::wait_turn().await;
        if self.out.len() < FLUSH_BYTES { Ok(()) } else { self.flush().await }
    }

    pub fn is_exhausted(&self) -> bool {
        self.ended && self.typed.is_empty()
    }

    pub fn take(&mut self) -> Option<Typed> {
        self.typed.pop_front().or_else(|| (self.ended && !self.outlasts_input).then_some(Typed::Quit))
    }

    pub fn quit_next(&mut self) {
        self.typed.push_front(Typed::Quit);
    }

    /// Waits for more input. Safe to cancel.
    pub async fn read(&mut self, seated: bool) -> Result<(), Stop> {
        let input = self.wire.next(seated).await?;
        self.absorb(input)
    }

    /// The lines that have come so far, without waiting for more.
    pub fn take_arrived(&mut self) -> Vec<Typed> {
        for input in self.wire.waiting_inputs() {
            // The session is ending as it is.
            drop(self.absorb(input));
        }
        self.typed.drain(..).collect()
    }

    fn absorb(&mut self, input: Input) -> Result<(), Stop> {
        match input {
            Input::Bytes(bytes) if self.editor.is_some() => self.edit(&bytes),
            Input::Bytes(bytes) => {
                for byte in bytes {
                    if matches!(byte, b'\n' | b'\r') {
                        self.end_partial_line();
                    } else if self.partial.len() <= MAX_LINE_BYTES {
                        self.partial.push(byte);
                    }
                }
            }
            Input::End => {
                self.end_partial_line();
                self.ended = true;
            }
            Input::Warning(text) => self.tell(Output::Warning { message: &text }),
            Input::Closing(why) => return Err(Stop::Closing(why)),
            Input::Resized(columns, _) => self.resize(columns),
            Input::CaughtUp => {}
        }
        Ok(())
    }

    pub fn resize(&mut self, columns: u32) {
        self.editor.iter_mut().for_each(|editor| editor.resize(columns));
    }

    fn end_partial_line(&mut self) {
        let line = std::mem::take(&mut self.partial);
        self.end_line(&line);
    }

    fn end_line(&mut self, bytes: &[u8]) {
        let (text, _) = encoding_rs::UTF_8.decode_with_bom_removal(bytes);
        let line = text.trim();
        if bytes.len() > MAX_LINE_BYTES {
            self.typed.push_back(Typed::Line(Err(too_long())));
        } else if !line.is_empty() {
            self.typed.push_back(Typed::Line(Ok(line.into())));
        }
    }

    fn edit(&mut self, bytes: &[u8]) {
        let now = self.wire.now();
        let echoes = self.echoes();
        for key in self.editor.as_mut().map(|editor| editor.decode(bytes, now)).unwrap_or_default() {
            let Some(editor) = &mut self.editor else { return };
            match key {
                Key::Enter => {
                    if echoes {
                        editor.finish(&mut self.out);
                    }
                    let line = editor.field.take();
                    self.end_line(line.as_bytes());
                }
                Key::Ctrl('d') if !editor.field.text().is_empty() => editor.field.edit(&key),
                Key::Ctrl('c' | 'd') => {
                    editor.field.take();
                    self.typed.push_back(Typed::Quit);
                }
                key => editor.field.edit(&key),
            }
        }
    }

    /// An echo would get in a program's way.
    fn echoes(&self) -> bool {
        self.echoes && !self.json
    }

    fn echo(&mut self) {
        if self.echoes()
            && let Some(editor) = &mut self.editor
        {
            editor.show(&mut self.out);
        }
    }
}

pub fn too_long() -> Refusal {
    Refusal::new(Code::LineTooLong, format!("A line is at most {MAX_LINE_BYTES} bytes."))
}
