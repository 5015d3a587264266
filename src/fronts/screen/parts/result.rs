//! The end of a match: a picture with the verdict, the margin, what it earned, and what to do next.

use std::time::Instant;

use super::marquee;
use super::widgets;
use crate::fronts::screen::context::Context;
use crate::fronts::screen::hooks::ResultPanel;
use crate::fronts::shared::{Mood, Verdict, sentences, verdict};
use crate::games::screen::Occasion;
use crate::games::seats::{ghost_badge, seat_badge};
use crate::matches::Snapshot;
use crate::model::Ending;
use crate::rules::{Feat, Seat, Square, Variant, WayOn};
use crate::term::palette::{ACCENT, BAD, BLACK, GOOD, MUTED, PLAIN, PRIZE, STRONG, TREASURE};
use crate::term::{Canvas, Rect, Style, centred, rows, width, wrap};

const MOST_COLUMNS: u16 = 130;
const GOOD_POSTER_ROWS: u16 = 7;
const LONGEST_SUMMARY: u16 = 70;

enum Row {
    /// It goes if room is short.
    Gap,
    Blank,
    Text(String, Style),
    /// A seat, or else the ghost: its name, how far it came, and what it earned.
    Standing(Option<Seat>, [String; 3]),
    Squares,
    /// The title of one that has just been earned.
    Feat(&'static str),
}

/// The rows beneath the picture.
struct Story {
    rows: Vec<Row>,
    columns: u16,
}

impl Story {
    fn say(&mut self, text: &str, style: Style) {
        let lines = wrap(text, self.columns).into_iter().filter(|line| !line.is_empty());
        self.rows.extend(lines.map(|line| Row::Text(line.into(), style)));
    }

    fn tell(&mut self, snapshot: &Snapshot, ending: &Ending, verdict: &Verdict, star: Seat) {
        let earned = |seat: Seat| ending.earned[seat].join(" · ");
        self.rows.push(Row::Gap);
        self.say(&format!("{} {}", verdict.headline, verdict.detail), STRONG);
        self.say(&earned(star), if verdict.mood == Mood::Defeat { PLAIN } else { PRIZE });
        self.rows.push(Row::Gap);
        // Of a run alone that was played out, the first sentence has said it all.
        if snapshot.seats() == 1
            && ending.ghost.is_none()
            && ending.invitation.is_none()
            && ending.result.forfeited.is_none()
        {
            return;
        }
        for (seat, standing) in Seat::all(snapshot.seats()).zip(&verdict.standings) {
            let earned = if seat == star { String::new() } else { earned(seat) };
            self.rows.push(Row::Standing(Some(seat), [snapshot.name(seat), standing.clone(), earned]));
        }
        if let Some(ghost) = &ending.ghost {
            self.rows.push(Row::Standing(None, [ghost.player.label(), ghost.run.clone(), String::new()]));
        }
        self.rows.push(Row::Gap);
    }

    fn celebrate(&mut self, feats: &[Feat]) {
        for feat in feats {
            self.rows.push(Row::Feat(feat.title));
            // Several would crowd out the rest, and the profile has their words.
            if feats.len() == 1 {
                self.say(feat.text, PRIZE);
            }
        }
        self.rows.push(Row::Gap);
    }

    /// Its rows are kept until it has come, so that nothing jumps.
    fn tell_summary(&mut self, summary: &str) {
        let end = self.rows.len() + usize::from(LONGEST_SUMMARY.div_ceil(self.columns));
        self.say(summary, PLAIN);
        self.rows.resize_with(end, || Row::Blank);
        self.rows.push(Row::Gap);
    }

    fn tell_what_next(&mut self, snapshot: &Snapshot, ending: &Ending, own: Seat, context: &Context) {
        match &ending.invitation {
            _ if let Some(way) = snapshot.fixture.format.way().filter(|_| ending.ghost.is_some()) => {
                self.say(&format!("Press r for {}.", way.next_called()), ACCENT);
            }
            Some(invitation) => {
                self.say(&invitation.prospect, PLAIN);
                self.say(&sentences::invite_lines(context.address, &invitation.code), ACCENT);
            }
            _ if !snapshot.squares.is_empty() => {
                self.rows.push(Row::Squares);
                let how = match context.is_in_browser() {
                    true => "Share sends this to a friend.",
                    false => "This is left in your terminal, to share, when you leave.",
                };
                self.say(how, MUTED);
            }
            _ if context.room.is_some() => self.say("On to the standings…", ACCENT),
            _ if snapshot.fixture.terms.clocked => {
                let (text, style) = rematch_line(snapshot, own);
                self.say(&text, style);
            }
            _ if snapshot.fixture.terms.repeatable => self.say("Press r to play again.", ACCENT),
            _ => {}
        }
    }

    /// From the last, until the story is no longer than `rows`.
    fn close_gaps(&mut self, rows: u16) {
        while self.rows.len() > rows.into()
            && let Some(gap) = self.rows.iter().rposition(|row| matches!(row, Row::Gap))
        {
            self.rows.remove(gap);
        }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, snapshot: &Snapshot) {
        let names = self.rows.iter().map(|row| if let Row::Standing(_, [name, ..]) = row { width(name) } else { 0 });
        let column = names.max().unwrap_or(0) + 6;
        for (y, row) in (0..area.height).zip(&self.rows) {
            match row {
                Row::Text(text, style) => drop(canvas.line(area, y).put(text, *style)),
                Row::Standing(seat, [name, standing, earned]) => {
                    let mut line = match seat {
                        Some(seat) => seat_badge(canvas, area, y, *seat),
                        None => ghost_badge(canvas, area, y),
                    };
                    line.put(name, STRONG).at(column).fit(standing, PLAIN);
                    if width(earned) + 3 <= line.room() {
                        line.skip(3).put(earned, MUTED);
                    }
                }
                Row::Feat(title) => {
                    let chip = canvas.look.chip(BLACK, TREASURE);
                    canvas.line(area, y).put(" ★ New feat ", chip).skip(1).put(title, PRIZE);
                }
                Row::Gap | Row::Blank => {}
                Row::Squares => draw_squares(canvas, area, y, &snapshot.squares),
            }
        }
    }
}

/// What an ending is drawn from.
pub struct Finale<'a> {
    pub snapshot: &'a Snapshot,
    pub own: Option<Seat>,
    /// When its opening motion began.
    pub began: Option<Instant>,
    pub panel: Option<&'a dyn ResultPanel>,
}

/// Someone in a room has their next match arranged for them.
pub fn way_on(snapshot: &Snapshot, context: &Context) -> Option<(Variant, WayOn)> {
    verdict::way_on(snapshot, context.seat.filter(|_| context.room.is_none())?, context.offered)
}

/// Draws nothing while the match goes on.
pub fn draw(canvas: &mut Canvas, area: Rect, finale: Finale, context: &Context) {
    let Finale { snapshot, own, began, panel } = finale;
    let Some(ending) = &snapshot.ending else { return };
    let to_send = ending.invitation.as_ref().filter(|invitation| invitation.must_be_sent && own.is_some());
    let area = to_send.map_or(area, |invitation| widgets::beside_invite(canvas, area, 15, &invitation.code, context));
    let verdict = Verdict::of(snapshot, ending, own, context.now);
    let winner = ending.result.winner.unwrap_or(Seat::FIRST);
    let mut story = Story { rows: Vec::new(), columns: (area.width - 2).min(MOST_COLUMNS) };
    let star = snapshot.you(own).unwrap_or(winner);
    story.tell(snapshot, ending, &verdict, star);
    let feats = own.map_or(&[][..], |own| &ending.feats[own]);
    if !feats.is_empty() {
        story.celebrate(feats);
    }
    if let Some(panel) = panel.filter(|_| snapshot.was_played()) {
        story.tell_summary(panel.summary(star).unwrap_or_default());
    }
    if let Some(own) = own {
        story.tell_what_next(snapshot, ending, own, context);
    }
    if let Some((_, WayOn { lure, name, .. })) = way_on(snapshot, context) {
        story.say(&format!("{lure} Press n for {name}."), GOOD);
    }
    story.close_gaps(area.height.saturating_sub(GOOD_POSTER_ROWS.min(marquee::most_rows(area) - 2)));
    let spare = area.height.saturating_sub(story.rows.len() as u16);
    let has_poster = canvas.look.has_pixels() && spare >= marquee::LEAST_ROWS;
    let [poster, words] = rows(area, if has_poster { spare.min(marquee::most_rows(area)) } else { spare.min(4) });
    if has_poster {
        let progress = marquee::progress(canvas, began, context.now);
        let title = verdict.headline.trim_end_matches('.');
        let titles =
            [title, title.trim_end_matches('!'), if verdict.mood == Mood::Triumph { "WINNER" } else { "THE END" }];
        let occasion = Occasion { star: winner, is_gloomy: verdict.mood == Mood::Defeat, progress };
        marquee::draw(canvas, poster, snapshot.fixture.variant.about(), &titles, occasion);
        if verdict.mood == Mood::Triumph || !feats.is_empty() {
            marquee::throw_confetti(canvas, poster, progress);
        }
    } else if poster.height >= 3 {
        let title = verdict.headline.to_uppercase();
        let title = if verdict.mood == Mood::Triumph { format!("★  {title}  ★") } else { title };
        let inside = canvas.panel(centred(Rect { y: poster.bottom() - 3, height: 3, ..poster }, story.columns, 3), "");
        canvas.centre(inside, 0, &title, PRIZE);
    }
    story.draw(canvas, centred(words, story.columns, words.height), snapshot);
}

/// Each kind has its own height, so that colour tells nothing alone.
fn draw_squares(canvas: &mut Canvas, area: Rect, row: u16, squares: &[Square]) {
    let mut line = canvas.line(area, row);
    line.put("Your run ", MUTED);
    for square in squares {
        let (glyphs, style) = match square {
            Square::Fast => ("██".into(), GOOD),
            Square::Slow => ("▄▄".into(), PRIZE),
            Square::Still => ("··".into(), MUTED),
            Square::Back => ("▼▼".into(), BAD),
            Square::Failed(reach) => (format!("▼{reach}"), BAD),
            Square::Solved(reach) => (format!("█{reach}"), GOOD),
        };
        line.put(&glyphs, style).skip(1);
    }
}

fn rematch_line(snapshot: &Snapshot, own: Seat) -> (String, Style) {
    let rival = snapshot.attendance[own.other()];
    let name = &snapshot.name(own.other());
    if rival.absent {
        (snapshot.has_left(own.other()).message, MUTED)
    } else if snapshot.attendance[own].wants_rematch {
        (format!("Waiting for {name} to accept the rematch…"), PLAIN)
    } else if rival.wants_rematch {
        (format!("{name} wants a rematch! Press r."), ACCENT)
    } else {
        ("Press r for a rematch.".into(), ACCENT)
    }
}
