//! Reading the terminal's events.

use std::io::{self, IsTerminal};
use std::time::Duration;
use std::{panic, thread};

use crossterm::event::{self, Event, KeyCode, KeyEventKind};

use super::{HAS_BRACKETED_PASTE, Incoming};

/// How soon to read again after a failure. Reads fail while a shell has the terminal.
const RETRY: Duration = Duration::from_millis(30);
/// Nobody types this many characters with no pause as long as [`TYPING_PAUSE`] between them.
const MIN_PASTE_CHARS: usize = 4;
const TYPING_PAUSE: Duration = Duration::from_millis(5);

/// Calls `send` with each event as it arrives. It has a thread of its own, so that the time of a
/// key is known however long a frame takes.
pub(super) fn read_input(send: impl Fn(Incoming) + Send + 'static) {
    thread::spawn(move || {
        loop {
            match panic::catch_unwind(next_events) {
                Ok(Ok(events)) => {
                    for event in events {
                        send(Incoming::Event(event));
                    }
                }
                Ok(Err(_)) if io::stdout().is_terminal() => thread::sleep(RETRY),
                // With no keys the game could not even be quit.
                _ => return send(Incoming::End),
            }
        }
    });
}

fn next_events() -> io::Result<Vec<Event>> {
    let mut burst = vec![event::read()?];
    if HAS_BRACKETED_PASTE {
        return Ok(burst);
    }
    while matches!(burst.last(), Some(Event::Key(_))) && event::poll(TYPING_PAUSE)? {
        burst.push(event::read()?);
    }
    Ok(join_paste(burst))
}

/// Makes one paste of the text in a burst of keys, so that its letters do not run as commands.
fn join_paste(mut burst: Vec<Event>) -> Vec<Event> {
    let text: String = burst.iter().filter_map(typed_char).collect();
    if text.chars().count() >= MIN_PASTE_CHARS {
        burst.retain(|event| !matches!(event, Event::Key(_)));
        burst.insert(0, Event::Paste(text));
    }
    burst
}

fn typed_char(event: &Event) -> Option<char> {
    match event {
        Event::Key(key) if key.kind != KeyEventKind::Release => match key.code {
            KeyCode::Enter => Some('\n'),
            KeyCode::Tab => Some('\t'),
            code => code.as_char(),
        },
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use crossterm::event::{KeyEvent, KeyModifiers};

    use super::*;

    /// Each key goes down and up, as Windows reports it.
    fn burst(codes: impl IntoIterator<Item = KeyCode>) -> Vec<Event> {
        let strokes = |code| {
            [KeyEventKind::Press, KeyEventKind::Release]
                .map(|kind| Event::Key(KeyEvent::new_with_kind(code, KeyModifiers::NONE, kind)))
        };
        codes.into_iter().flat_map(strokes).collect()
    }

    #[test]
    fn a_burst_of_text_is_a_paste() {
        let code = |typed| if typed == '\n' { KeyCode::Enter } else { KeyCode::Char(typed) };
        let mut events = burst("quiz\n1 2\n0 3".chars().map(code));
        events.push(Event::FocusLost);
        assert_eq!(join_paste(events), [Event::Paste("quiz\n1 2\n0 3".into()), Event::FocusLost]);
    }

    #[test]
    fn arrows_and_a_roll_of_the_fingers_stay_keys() {
        for keys in [burst([KeyCode::Left; 9]), burst("wasd".chars().take(3).map(KeyCode::Char))] {
            assert_eq!(join_paste(keys.clone()), keys);
        }
    }
}
