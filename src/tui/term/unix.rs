//! Signals, job control and hang-ups, on Unix.

use std::io;
use std::thread;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::Errno;
use rustix::process;
use rustix::stdio::stdout;
use rustix::termios::tcgetpgrp;
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGSTOP, SIGTERM, SIGTSTP, SIGXFSZ};
use signal_hook::iterator::Signals;

use super::Signal;

/// Whether the terminal can be asked for its background. The Linux console would print the question.
pub(crate) fn can_ask_background() -> bool {
    std::env::var("TERM").is_ok_and(|name| name != "linux" && name != "dumb")
}

/// Calls `send`, on other threads, with whatever the system has to say.
pub(crate) fn listen(send: impl Fn(Signal) + Clone + Send + 'static) -> io::Result<()> {
    let mut signals = Signals::new([SIGTERM, SIGINT, SIGQUIT, SIGHUP, SIGTSTP, SIGCONT, SIGXFSZ])?;
    let send_hang_up = send.clone();
    thread::spawn(move || {
        for signal in signals.forever() {
            match signal {
                SIGTSTP => send(Signal::Suspend),
                SIGCONT => send(Signal::Resume),
                // A file size limit then fails the write, like a full disk, and the game goes on.
                SIGXFSZ => {}
                _ => send(Signal::End),
            }
        }
    });
    // A terminal can close without a SIGHUP, and crossterm would then spin for ever.
    thread::spawn(move || {
        let mut watch = [PollFd::from_borrowed_fd(stdout(), PollFlags::empty())];
        while poll(&mut watch, None) == Err(Errno::INTR) {}
        if watch[0].revents().contains(PollFlags::HUP) {
            send_hang_up(Signal::End);
        }
    });
    Ok(())
}

/// Does what Ctrl-Z does outside raw mode: signals the whole job, a wrapper script included.
pub(crate) fn ask_to_suspend() {
    // A signal that cannot be sent just leaves the game running.
    let _ = if tcgetpgrp(stdout()) == Ok(process::getpgrp()) {
        process::kill_current_process_group(process::Signal::TSTP)
    } else {
        process::kill_process(process::getpid(), process::Signal::TSTP)
    };
}

/// Returns when the process is continued.
pub(crate) fn stop() -> io::Result<()> {
    signal_hook::low_level::raise(SIGSTOP)
}
