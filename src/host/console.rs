//! One person's terminal and their app, joined by bytes. It does no I/O, so that any host can
//! drive it.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use crate::app::App;
use crate::profile::{Dialect, Glyphs, Input};
use crate::terminal::{Decoded, Decoder, Encoder, Pacer, QUERY, RawKey, Window};
use crate::terminal::{EffectsBudget, Sent, TRUE_COLOR_QUERY};
use crate::view::Extent;

/// Takes a terminal over: the alternate screen, no cursor and no wrapping; mouse buttons, focus
/// and marked pastes; then kitty's keyboard flags, which are kept for each screen, and a query whether they took.
pub const ENTER: &[u8] =
    b"\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1000h\x1b[?1006h\x1b[?1004h\x1b[?2004h\x1b[>31u\x1b[?u";

/// Undoes [`ENTER`], after ending any frame that was cut short.
pub const LEAVE: &[u8] =
    b"\x1b[?2026l\x1b[<u\x1b[?2004l\x1b[?1004l\x1b[?1006l\x1b[?1000l\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l";

/// The first part of each of those, for a Windows console, which is told the rest in other ways.
pub const ENTER_SCREEN: &[u8] = b"\x1b[?1049h\x1b[?25l\x1b[?7l";
pub const LEAVE_SCREEN: &[u8] = b"\x1b[?2026l\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l";

/// Asks what kind of terminal this is. Sent after [`LEAVE`], its answer comes after every report
/// that was still on its way, none of which must reach the shell.
pub const LAST_QUERY: &[u8] = b"\x1b[c";

/// Frames that only input calls for come no closer together than this.
const FRAME_GAP: Duration = Duration::from_millis(15);

/// Writes a character of ambiguous width in the corner, and asks where that has left the cursor.
/// The frame that follows paints over it.
const WIDTH_PROBE: &str = "\x1b[H●\x1b[6n";

const BELL: u8 = 0x07;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Probe {
    Due,
    Sent,
    Answered,
}

#[derive(Debug)]
pub struct Console {
    pub app: App,
    decoder: Decoder,
    decoded: Vec<Decoded>,
    encoder: Encoder,
    pacer: Pacer,
    effects_budget: EffectsBudget,
    probe: Probe,
    has_asked_for_color: bool,
    /// Whether a terminal gets its bytes, and so can be asked things.
    is_live: bool,
    /// The earliest time for the next frame, if there is anything new to show.
    frame_due: Option<Duration>,
    last_frame: Duration,
    /// Whether the last frame that was due had to wait for the terminal.
    is_held_back: bool,
    last_input: Duration,
}

impl Console {
    pub fn new(app: App, now: Duration) -> Self {
        Self {
            app,
            decoder: Decoder::default(),
            decoded: Vec::new(),
            encoder: Encoder::default(),
            pacer: Pacer::default(),
            effects_budget: EffectsBudget::default(),
            probe: Probe::Due,
            has_asked_for_color: false,
            is_live: true,
            frame_due: Some(now),
            last_frame: Duration::ZERO,
            is_held_back: false,
            last_input: now,
        }
    }

    /// For frames that go to a file.
    pub fn without_queries(self) -> Self {
        Self { is_live: false, ..self }
    }

    /// Takes bytes that arrived at `now`.
    pub fn feed(&mut self, bytes: &[u8], now: Duration) {
        self.decoder.feed(bytes, now, &mut self.decoded);
        self.take_decoded(now);
    }

    /// Takes a key from a terminal that does not send bytes.
    pub fn take_key(&mut self, key: RawKey, now: Duration) {
        self.decoder.take_key(key, &mut self.decoded);
        self.take_decoded(now);
    }

    fn take_decoded(&mut self, now: Duration) {
        let mut decoded = std::mem::take(&mut self.decoded);
        for each in decoded.drain(..) {
            self.pacer.hear(now);
            match each {
                Decoded::Input(input) => {
                    self.report_link(now);
                    self.handle(input, now);
                }
                Decoded::Cursor(column) if self.probe == Probe::Sent => {
                    self.probe = Probe::Answered;
                    if column == 2 {
                        self.tell(now, |app, _| app.widen_ambiguous_characters());
                    }
                }
                Decoded::Cursor(column) => self.pacer.answer(column, now),
                Decoded::TrueColor => self.tell(now, |app, _| app.confirm_true_color()),
                Decoded::Identity => {}
            }
        }
        self.decoded = decoded;
        self.report_link(now);
    }

    fn report_link(&mut self, now: Duration) {
        let link = self.pacer.link(now);
        if self.app.link().is_some_and(|known| known != link) {
            self.tell(now, |app, now| app.set_link(link, now));
        }
    }

    pub fn handle(&mut self, input: Input, now: Duration) {
        if input.is_by_hand() {
            self.last_input = now;
        }
        self.tell(now, |app, now| app.handle(input, now));
    }

    pub fn resize(&mut self, window: Window, now: Duration) {
        self.encoder.forget();
        self.tell(now, |app, now| app.resize(window.size, window.cell, now));
    }

    /// When the last key or click came. The terminal's own answers do not count.
    pub fn last_input(&self) -> Duration {
        self.last_input
    }

    /// Does something to the app that may change what it shows.
    pub fn tell(&mut self, now: Duration, tell: impl FnOnce(&mut App, Duration)) {
        self.tick(now);
        tell(&mut self.app, now);
        self.expect_change(now);
    }

    /// Takes bytes that arrived after [`LAST_QUERY`] was sent, and tells whether they held its answer.
    pub fn has_answered_last_query(&mut self, bytes: &[u8], now: Duration) -> bool {
        self.decoder.feed(bytes, now, &mut self.decoded);
        self.decoded.drain(..).any(|each| each == Decoded::Identity)
    }

    /// How long to wait for that answer.
    pub fn last_query_patience(&self) -> Duration {
        Duration::from_millis(if self.probe == Probe::Answered || self.pacer.is_answered() {
            1000
        } else {
            100
        })
    }

    /// Sends everything again, to a terminal whose contents are no longer known.
    pub fn redraw(&mut self, now: Duration) {
        self.encoder.forget();
        self.expect_change(now);
    }

    /// Books a frame. A running game's next tick brings one anyway, with the key's effect in it.
    fn expect_change(&mut self, now: Duration) {
        let next_tick = self.app.deadline().filter(|&deadline| deadline < now + 2 * FRAME_GAP);
        self.book_frame(next_tick.unwrap_or(now.max(self.last_frame + FRAME_GAP)));
    }

    fn book_frame(&mut self, at: Duration) {
        self.frame_due = Some(self.frame_due.map_or(at, |due| due.min(at)));
    }

    fn tick(&mut self, now: Duration) {
        if let Some(deadline) = self.app.deadline().filter(|&deadline| deadline <= now) {
            self.app.advance(now);
            self.book_frame(deadline);
        }
    }

    /// Does whatever is due by `now`, short of drawing.
    pub fn advance(&mut self, now: Duration) {
        self.feed(&[], now);
        self.tick(now);
    }

    /// The bytes of a frame, if one is due and the terminal is ready for it. `is_writable` says
    /// whether the last has been written. `canvas` is scratch space, which consoles can share.
    pub fn frame(
        &mut self,
        canvas: &mut Buffer,
        is_writable: bool,
        now: Duration,
    ) -> Option<Vec<u8>> {
        let delay = now.checked_sub(self.frame_due?)?;
        let was_held_back = self.is_held_back;
        self.is_held_back = !(is_writable && self.pacer.allows_frame(now));
        if self.is_held_back {
            return None;
        }
        (self.frame_due, self.last_frame) = (None, now);
        canvas.resize(Rect::from((Position::ORIGIN, self.app.size())));
        let abilities = self.app.abilities();
        let extent =
            if self.encoder.knows(canvas, abilities) { Extent::Changes } else { Extent::Whole };
        let areas = self.app.draw(canvas, extent);
        let mut bytes = Vec::with_capacity(512);
        let can_ask = self.is_live && abilities.dialect != Dialect::WindowsConsole;
        if can_ask
            && abilities.glyphs != Glyphs::Ascii
            && self.probe == Probe::Due
            && extent == Extent::Whole
        {
            bytes.extend_from_slice(WIDTH_PROBE.as_bytes());
            self.probe = Probe::Sent;
        }
        if can_ask
            && extent == Extent::Whole
            && !self.has_asked_for_color
            && self.app.wants_true_color()
        {
            bytes.extend_from_slice(TRUE_COLOR_QUERY);
            self.has_asked_for_color = true;
        }
        self.encoder.update(canvas, &areas, abilities, &mut bytes);
        if self.app.take_bell() {
            bytes.push(BELL);
        }
        if can_ask
            && let Some(column) = self.pacer.send(bytes.len(), self.app.is_played_remotely(), now)
        {
            self.encoder.park(column, &mut bytes);
            bytes.extend_from_slice(QUERY);
        }
        let sent = Sent { bytes: bytes.len(), rows: canvas.area.height, delay, was_held_back };
        self.app.limit_effects(self.effects_budget.count(sent, now));
        (!bytes.is_empty()).then_some(bytes)
    }

    /// When it next needs attention. With `None` it can sleep until there is input.
    pub fn deadline(&self, now: Duration) -> Option<Duration> {
        let frame = if self.is_held_back { Some(now + 2 * FRAME_GAP) } else { self.frame_due };
        [self.app.deadline(), self.decoder.deadline(), frame].into_iter().flatten().min()
    }
}
