//! Input, signals and job control, on Unix.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::os::fd::AsFd;
use std::thread;
use std::time::{Duration, Instant};

use crossterm::event::Event;
use rustix::process::{self, Signal};
use rustix::stdio::stdout;
use rustix::termios::{OptionalActions, tcgetattr, tcgetpgrp, tcsetattr};
use signal_hook::consts::{
    SIGABRT, SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGTTIN, SIGWINCH, SIGXFSZ,
};
use signal_hook::iterator::Signals;

use super::Incoming;
use super::parser::Parser;

/// Whether the terminal's replies can be read.
pub(crate) const CAN_ASK: bool = true;
/// How soon to read again from a terminal that a shell has.
const RETRY: Duration = Duration::from_millis(30);

/// Calls `send`, on other threads, with the terminal's input and whatever the system has to say.
pub(crate) fn listen(send: impl Fn(Incoming) + Clone + Send + 'static) -> io::Result<()> {
    let input = if io::stdin().is_terminal() {
        io::stdin().as_fd().try_clone_to_owned()?.into()
    } else {
        File::open("/dev/tty")?
    };
    let mut signals =
        Signals::new([SIGTERM, SIGINT, SIGQUIT, SIGHUP, SIGTSTP, SIGCONT, SIGWINCH, SIGXFSZ])?;
    // A read from the background then fails. It would otherwise stop a game that was told to end.
    // SAFETY: ignoring a signal runs no code.
    unsafe { libc::signal(SIGTTIN, libc::SIG_IGN) };
    let send_input = send.clone();
    thread::spawn(move || read_input(input, send_input));
    thread::spawn(move || {
        for signal in signals.forever() {
            match signal {
                SIGTSTP => send(Incoming::Suspend),
                SIGCONT => send(Incoming::Resume),
                // Each frame asks for the size.
                SIGWINCH => send(Incoming::Event(Event::Resize(0, 0))),
                // A file size limit then fails the write, like a full disk, and the game goes on.
                SIGXFSZ => {}
                _ => send(Incoming::End),
            }
        }
    });
    Ok(())
}

/// Reads until the terminal closes, which it may do with no SIGHUP.
fn read_input(mut input: File, send: impl Fn(Incoming)) {
    let (mut parser, start, mut bytes) = (Parser::default(), Instant::now(), [0; 1 << 14]);
    loop {
        match input.read(&mut bytes) {
            Ok(length @ 1..) => {
                for incoming in parser.feed(&bytes[..length], start.elapsed()) {
                    send(incoming);
                }
            }
            Err(_) if input.is_terminal() => thread::sleep(RETRY),
            _ => return send(Incoming::End),
        }
    }
}

/// False while a shell has the terminal. Setting its modes would then stop the process.
pub(crate) fn is_foreground() -> bool {
    tcgetpgrp(stdout()).ok().is_none_or(|group| group == process::getpgrp())
}

/// Running out of memory aborts, with no panic. This then writes `reset`, and restores the modes
/// that the terminal had at this call.
pub(crate) fn restore_on_abort(reset: &'static str) -> io::Result<()> {
    let modes = tcgetattr(stdout())?;
    let restore = move || {
        let _ = rustix::io::write(stdout(), reset.as_bytes());
        let _ = tcsetattr(stdout(), OptionalActions::Now, &modes);
        let _ =
            rustix::io::write(stdout(), b"slideblur has stopped. It may have run out of memory.\n");
    };
    // SAFETY: the handler makes only system calls that are allowed in one, and allocates nothing.
    unsafe { signal_hook::low_level::register(SIGABRT, restore) }.map(drop)
}

/// Stops as Ctrl-Z does outside raw mode, and returns when the process is continued. With no shell
/// to continue it, as under `ssh -t`, the system drops the signal and this returns at once.
///
/// `whole_job` includes any script that started the game.
pub(crate) fn stop(whole_job: bool) {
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
