//! The terminal that the program was started in.
//!
//! Threads do the blocking: one reads input and stamps it, one writes frames, one waits for
//! signals, one plays sound. The main thread only ever waits on their channel, until an absolute deadline.

mod audio;
mod input;
mod message;
mod tty;
mod windows;
mod workbench;

use std::io;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant, SystemTime};

use ratatui::buffer::Buffer;
use ratatui::layout::Size;

pub use tty::require_terminal;

use self::audio::Audio;
use self::message::Message;
use self::tty::{MouseReports, Tty};
use self::workbench::Workers;
use super::console::{Console, LAST_QUERY};
use crate::app::{App, Request, Setup, Start};
use crate::profile::{Entry, Input, News, Records};
use crate::store::User;
use crate::store::{EditedFile, Home, Job, Store, refiling, watch_table};
use crate::terminal::Window;

/// A larger window is drawn as if it were this size, which bounds its memory.
const LARGEST: Size = Size::new(500, 200);

/// The machine has slept if its clock has gone this much further than the program's.
const SLEEP: Duration = Duration::from_secs(2);

/// A Windows console cannot give its size in pixels.
pub fn window() -> Window {
    let (columns, rows) = crossterm::terminal::size().unwrap_or_default();
    let pixels = crossterm::terminal::window_size().map_or([0; 2], |it| [it.width, it.height]);
    Window::new([columns.into(), rows.into()], pixels.map(u32::from), LARGEST)
}

/// How a run came to an end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Quit,
    /// By this signal, or by a hang-up.
    Signal(u8),
}

/// What a run leaves behind.
#[derive(Debug)]
pub struct Outcome {
    pub ending: Ending,
    /// What could not be saved.
    pub trouble: Option<String>,
    pub parting_words: Option<String>,
    pub terminal_report: Vec<(&'static str, String)>,
}

struct Host {
    user: User,
    console: Console,
    tty: Tty,
    store: Store,
    audio: Audio,
    /// Set for the workbench.
    workers: Option<Workers>,
    messages: Receiver<Message>,
    start: Instant,
}

/// Runs the app until it quits. The terminal is restored however that happens. `watched` is a table
/// file to reload on each save, or else the one that the workbench starts on.
pub fn run(
    setup: Setup,
    home: Option<Home>,
    watched: Option<PathBuf>,
    user: User,
) -> io::Result<Outcome> {
    let (sender, messages) = mpsc::sync_channel(256);
    input::watch_signals(sender.clone())?;
    let is_edited = matches!(setup.start, Start::Edit(_));
    let tty = Tty::open(if is_edited { MouseReports::Motion } else { MouseReports::Buttons })?;
    if cfg!(unix) {
        input::watch_input(sender.clone());
    } else {
        windows::watch_input(sender.clone());
    }
    let workers = watched.and_then(|path| {
        if let Start::Edit(opening) = &setup.start {
            return Some(Workers::start(EditedFile::new(path, opening), &sender));
        }
        let sender = sender.clone();
        watch_table(path, move |table| sender.send(Message::Table(table)).is_ok());
        None
    });
    let troubles = sender.clone();
    let audio = Audio::start(move |trouble| _ = troubles.send(Message::SoundTrouble(trouble)));
    let tables = setup.library.tables().chain(setup.start.table());
    let refilings = tables.map(|table| refiling(table)).collect();
    let store = Store::open(home, refilings, move |news| _ = sender.send(Message::News(news)));
    let console = Console::new(App::new(setup, Duration::ZERO), Duration::ZERO);
    let mut host =
        Host { user, console, tty, store, audio, workers, messages, start: Instant::now() };
    let ending = host.run();
    host.console.app.close();
    for request in host.console.app.take_requests() {
        host.pass_to_store(request);
    }
    host.leave();
    drop(host.messages);
    let unsaved = host.workers.and_then(|workers| workers.close(host.console.app.take_jobs()));
    let trouble = host.store.close();
    let trouble = trouble.into_iter().chain(unsaved).reduce(|first, second| first + "\n" + &second);
    let app = &host.console.app;
    let parting_words = app.parting_words().map(String::from);
    Ok(Outcome { ending: ending?, trouble, parting_words, terminal_report: app.terminal_report() })
}

impl Host {
    fn run(&mut self) -> io::Result<Ending> {
        let (mut canvas, mut epoch) = (Buffer::default(), SystemTime::now());
        loop {
            let now = self.start.elapsed();
            // The program's own clock stands still while a lid is closed.
            let last_epoch = std::mem::replace(&mut epoch, SystemTime::now() - now);
            if epoch > last_epoch + SLEEP {
                self.console.handle(Input::Focus(false), now);
                self.console.app.set_epoch(super::epoch(now));
            }
            self.console.advance(now);
            self.console.app.take_sound().into_iter().for_each(|sound| self.audio.play(sound));
            let mut quits = false;
            for request in self.console.app.take_requests() {
                match request {
                    Request::Quit => quits = true,
                    Request::Suspend => self.suspend()?,
                    Request::Redraw => self.console.redraw(now),
                    _ => self.pass_to_store(request),
                }
            }
            if let Some(workers) = &self.workers {
                self.console.app.take_jobs().into_iter().for_each(|job| workers.take(job));
            }
            if quits {
                return Ok(Ending::Quit);
            }
            if let Some(frame) = self.console.frame(&mut canvas, self.tty.is_writable(), now) {
                self.tty.write(frame);
            }
            let first = self.wait(self.console.deadline(now));
            // A flood of input must not hold up the ticks for ever.
            for message in
                first.into_iter().chain(self.messages.try_iter().take(64)).collect::<Vec<_>>()
            {
                if let Some(ending) = self.receive(message)? {
                    return Ok(ending);
                }
            }
        }
    }

    fn pass_to_store(&self, request: Request) {
        match request {
            Request::Keep(Entry::Achievement(_)) | Request::SaveSettings(_)
                if self.user == User::Visitor => {}
            Request::KeepGame(game) => self.store.send(Job::KeepGame(game, self.user)),
            Request::Fetch(id) => self.store.send(Job::Fetch(id)),
            Request::Keep(entry) => self.store.send(Job::Keep(entry)),
            Request::SaveSettings(change) => self.store.send(Job::Settings(change)),
            Request::Quit | Request::Suspend | Request::Redraw | Request::Rename(_) => {}
        }
    }

    fn wait(&self, deadline: Option<Duration>) -> Option<Message> {
        let timeout = deadline
            .map_or(Duration::MAX, |deadline| deadline.saturating_sub(self.start.elapsed()));
        match self.messages.recv_timeout(timeout) {
            Ok(message) => Some(message),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => Some(Message::HANG_UP),
        }
    }

    fn receive(&mut self, message: Message) -> io::Result<Option<Ending>> {
        match message {
            Message::Bytes(bytes, at) => {
                self.console.feed(&bytes, at.saturating_duration_since(self.start))
            }
            Message::Key(key, at) => {
                self.console.take_key(key, at.saturating_duration_since(self.start))
            }
            Message::Input(input, at) => {
                self.console.handle(input, at.saturating_duration_since(self.start))
            }
            Message::News(mut news) => {
                if let (News::Records(records), User::Visitor) = (&mut news, self.user) {
                    *records = Records {
                        scores: std::mem::take(&mut records.scores),
                        ..Records::default()
                    };
                }
                self.console.tell(self.start.elapsed(), |app, now| app.hear(news, now))
            }
            Message::Table(table) => {
                self.console.tell(self.start.elapsed(), |app, now| app.reload(table, now))
            }
            Message::Workbench(reply) => {
                self.console.tell(self.start.elapsed(), |app, now| app.reply(reply, now))
            }
            Message::SoundTrouble(trouble) => {
                self.console.tell(self.start.elapsed(), |app, _| app.set_sound_trouble(trouble))
            }
            Message::Resized => self.resize(),
            Message::Suspend => self.suspend()?,
            Message::Continued => self.reenter()?,
            Message::End(signal) => return Ok(Some(Ending::Signal(signal))),
        }
        Ok(None)
    }

    fn resize(&mut self) {
        self.console.resize(window(), self.start.elapsed());
    }

    /// With no shell to bring it back, the game only pauses.
    fn suspend(&mut self) -> io::Result<()> {
        if self.user == User::Visitor {
            return Ok(());
        }
        self.console.handle(Input::Focus(false), self.start.elapsed());
        if !input::has_job_control() {
            return Ok(());
        }
        self.leave();
        input::stop_until_continued();
        self.reenter()
    }

    /// Takes the terminal again after a stop, in which a shell may have done anything to it.
    fn reenter(&mut self) -> io::Result<()> {
        self.tty.leave_screen();
        self.tty.leave_raw_mode();
        self.tty.enter()?;
        self.resize();
        Ok(())
    }

    /// Hands the terminal back, with nothing of ours left in its input.
    fn leave(&mut self) {
        self.tty.leave_screen();
        if cfg!(unix) {
            self.tty.write(LAST_QUERY.to_vec());
            let deadline = self.start.elapsed() + self.console.last_query_patience();
            while let Some(message) =
                self.wait(Some(deadline)).filter(|_| self.start.elapsed() < deadline)
            {
                match message {
                    Message::Bytes(bytes, _)
                        if self.console.has_answered_last_query(&bytes, deadline) =>
                    {
                        break;
                    }
                    Message::End(_) => break,
                    _ => {}
                }
            }
        }
        self.tty.leave_raw_mode();
    }
}
