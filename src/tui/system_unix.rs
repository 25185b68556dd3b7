//! Signals, job control and hang-ups, on Unix.

use std::io;
use std::sync::mpsc::Sender;
use std::thread;

use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGSTOP, SIGTERM, SIGTSTP, SIGXFSZ};
use signal_hook::iterator::Signals;

use super::event_loop::Message;

/// Whether the terminal can be asked for its background. The Linux console would print the question.
pub(super) fn can_ask_background() -> bool {
    std::env::var("TERM").is_ok_and(|name| name != "linux" && name != "dumb")
}

/// Turns what the system says into messages for the loop.
pub(super) fn listen(sender: &Sender<Message>) -> io::Result<()> {
    let mut signals = Signals::new([SIGTERM, SIGINT, SIGQUIT, SIGHUP, SIGTSTP, SIGCONT, SIGXFSZ])?;
    let (for_signals, for_hang_up) = (sender.clone(), sender.clone());
    thread::spawn(move || {
        signals.forever().try_for_each(|signal| match signal {
            SIGTSTP => for_signals.send(Message::Suspend).ok(),
            SIGCONT => for_signals.send(Message::Resume).ok(),
            // A file size limit then fails the write, like a full disk, and does not end the game.
            SIGXFSZ => Some(()),
            _ => for_signals.send(Message::End).ok(),
        })
    });
    // A terminal can close without a SIGHUP, and crossterm would then spin for ever.
    thread::spawn(move || {
        let mut watch = libc::pollfd { fd: libc::STDOUT_FILENO, events: 0, revents: 0 };
        // SAFETY: `watch` is one valid `pollfd`, and outlives the call.
        while unsafe { libc::poll(&raw mut watch, 1, -1) } < 0
            && io::Error::last_os_error().kind() == io::ErrorKind::Interrupted
        {}
        if watch.revents & libc::POLLHUP != 0 {
            let _ = for_hang_up.send(Message::End);
        }
    });
    Ok(())
}

/// Does what Ctrl-Z does outside raw mode: signals the whole job, a wrapper script included.
pub(super) fn ask_to_suspend() {
    // SAFETY: these calls take and return plain integers.
    unsafe {
        let is_foreground = libc::tcgetpgrp(libc::STDOUT_FILENO) == libc::getpgrp();
        libc::kill(if is_foreground { 0 } else { libc::getpid() }, SIGTSTP);
    }
}

/// Returns when the process is continued.
pub(super) fn stop() -> io::Result<()> {
    signal_hook::low_level::raise(SIGSTOP)
}
