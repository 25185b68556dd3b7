//! A line on standard error that shows long work going on. It appears only on a terminal.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

/// Work that ends sooner shows nothing.
const REFRESH: Duration = Duration::from_millis(250);

pub(super) struct Progress {
    bar: ProgressBar,
    ticker: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Progress {
    /// Counts up to `length`, if there is one. `describe` is given the time since it last spoke,
    /// and says nothing while there is no work.
    pub fn start(
        length: Option<u64>,
        mut describe: impl FnMut(Duration) -> Option<String> + Send + 'static,
    ) -> Self {
        let template = if length.is_some() {
            "{bar:30} {pos} of {len}, {eta} left"
        } else {
            "{spinner} {elapsed:>3} {wide_msg}"
        };
        let style = ProgressStyle::with_template(template).expect("the templates are valid");
        let bar =
            ProgressBar::with_draw_target(length, ProgressDrawTarget::hidden()).with_style(style);
        let ticker = io::stderr().is_terminal().then(|| {
            let (stop, stopped) = mpsc::channel();
            let bar = bar.clone();
            let thread = thread::spawn(move || {
                let mut last = Instant::now();
                while stopped.recv_timeout(REFRESH) == Err(RecvTimeoutError::Timeout) {
                    let since = std::mem::replace(&mut last, Instant::now()).elapsed();
                    if let Some(message) = describe(since) {
                        if bar.is_hidden() {
                            bar.set_draw_target(ProgressDrawTarget::stderr());
                        }
                        bar.set_message(message);
                        bar.tick();
                    }
                }
            });
            (stop, thread)
        });
        Self { bar, ticker }
    }

    /// For work that has only its name to show, or its count.
    pub fn labelled(length: Option<u64>, label: &'static str) -> Self {
        Self::start(length, move |_| Some(label.into()))
    }

    pub fn advance(&self) {
        self.bar.inc(1);
    }

    /// Runs `print` with the line out of its way. The line returns when there is more to say.
    pub fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        if self.bar.length().is_none() && !self.bar.is_hidden() {
            self.bar.finish_and_clear();
            self.bar.set_draw_target(ProgressDrawTarget::hidden());
            self.bar.reset();
        }
        self.bar.suspend(print)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.ticker.take() {
            drop(stop);
            let _ = thread.join();
        }
        self.bar.finish_and_clear();
    }
}
