//! Signals and job control, on Unix.

use std::{io, thread};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::retry_on_intr;
use rustix::process::{self, Signal};
use rustix::stdio::stdout;
use rustix::termios::{OptionalActions, tcgetattr, tcgetpgrp, tcsetattr};
use signal_hook::consts::{
    SIGABRT, SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGTTIN, SIGXFSZ,
};
use signal_hook::iterator::Signals;
use signal_hook::low_level;

use super::Incoming;

/// Calls `send`, on other threads, with whatever the system has to say.
pub(super) fn watch_signals(send: impl Fn(Incoming) + Clone + Send + 'static) -> io::Result<()> {
    let mut signals = Signals::new([SIGTERM, SIGINT, SIGQUIT, SIGHUP, SIGTSTP, SIGCONT, SIGXFSZ])?;
    // A read from the background then fails. It would otherwise stop a game that was told to end.
    // SAFETY: ignoring a signal runs no code.
    unsafe { libc::signal(SIGTTIN, libc::SIG_IGN) };
    watch_for_hang_up(send.clone());
    thread::spawn(move || {
        for signal in signals.forever() {
            match signal {
                SIGTSTP => send(Incoming::Suspend),
                SIGCONT => send(Incoming::Resume),
                // A file size limit then fails the write, like a full disk, and the game goes on.
                SIGXFSZ => {}
                _ => send(Incoming::End),
            }
        }
    });
    Ok(())
}

/// A terminal may close with no SIGHUP, and crossterm then reads nothing from it for ever.
fn watch_for_hang_up(send: impl Fn(Incoming) + Send + 'static) {
    thread::spawn(move || {
        let mut terminal = [PollFd::from_borrowed_fd(stdout(), PollFlags::HUP)];
        while retry_on_intr(|| poll(&mut terminal, None)) == Ok(0) {}
        if terminal[0].revents().contains(PollFlags::HUP) {
            send(Incoming::End);
        }
    });
}

/// False while a shell has the terminal. Setting its modes would then stop the process.
pub(super) fn is_foreground() -> bool {
    tcgetpgrp(stdout()).ok().is_none_or(|group| group == process::getpgrp())
}

/// Running out of memory aborts, with no panic. The terminal is then sent what `write_reset` writes,
/// and gets back the modes that it had at this call.
pub(super) fn restore_on_abort(write_reset: fn(&mut Vec<u8>)) -> io::Result<()> {
    let modes = tcgetattr(stdout())?;
    let mut reset = Vec::new();
    write_reset(&mut reset);
    let restore = move || {
        let _ = rustix::io::write(stdout(), &reset);
        let _ = tcsetattr(stdout(), OptionalActions::Now, &modes);
        let _ =
            rustix::io::write(stdout(), b"slideblur has stopped. It may have run out of memory.\n");
        // After a signal from another process, returning would let the game go on.
        let _ = low_level::emulate_default_handler(SIGABRT);
    };
    // SAFETY: the handler makes only system calls that are allowed in one, and allocates nothing.
    unsafe { low_level::register(SIGABRT, restore) }.map(drop)
}

/// Stops as Ctrl-Z does outside raw mode, and returns when the process is continued. With no shell
/// to continue it, as under `ssh -t`, the system drops the signal and this returns at once.
///
/// `whole_job` includes any script that started the game.
pub(super) fn stop(whole_job: bool) {
    // SAFETY: all zeros is a valid `sigaction`, and means the default action.
    let (default, mut handler) = unsafe { (std::mem::zeroed(), std::mem::zeroed()) };
    // SAFETY: both pointers are to live values.
    unsafe { libc::sigaction(SIGTSTP, &default, &mut handler) };
    // A signal that cannot be sent just leaves the game running.
    let _ = if whole_job && tcgetpgrp(stdout()) == Ok(process::getpgrp()) {
        process::kill_current_process_group(Signal::TSTP)
    } else {
        process::kill_process(process::getpid(), Signal::TSTP)
    };
    // SAFETY: this puts back the handler that was just taken out.
    unsafe { libc::sigaction(SIGTSTP, &handler, std::ptr::null_mut()) };
}
