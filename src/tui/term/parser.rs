//! The bytes that a Unix terminal sends, as keys, clicks, pastes and replies.
//!
//! crossterm's own reader hides the replies, drops rxvt's keys, and waits for ever on a paste that
//! has lost its end.

use std::time::Duration;

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};

use super::{Incoming, MAX_PASTE_BYTES, PROBE_ROW};
use crate::tui::style::Rgb;

const ESC: u8 = 0x1b;
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";
const BACKGROUND: &[u8] = b"\x1b]11;";
/// The bytes of one key or paste come closer together than this, even over a slow link.
const SEQUENCE_GAP: Duration = Duration::from_millis(500);
/// `O` after Esc may start an arrow, but after this long it is a letter under Caps Lock.
const CAPITAL_O_GAP: Duration = Duration::from_millis(30);
/// More than any key sends, and than any reply to the game's questions.
const MAX_KEY_BYTES: usize = 6;
const MAX_SEQUENCE_BYTES: usize = 128;

#[derive(Debug, Default)]
pub(super) struct Parser {
    /// The start of a sequence.
    pending: Vec<u8>,
    /// The Esc that starts it came alone, and has been taken for the key.
    is_escape_sent: bool,
    paste: Option<Vec<u8>>,
    last_read: Duration,
}

/// What some bytes are, when all but the last were only the start of something.
enum Step {
    Unfinished,
    /// `None` is a sequence that means nothing here.
    Done(Option<Incoming>),
    /// The last byte does not belong to those before it.
    Broken,
}

impl Parser {
    /// Takes the bytes of one read.
    pub fn feed(&mut self, bytes: &[u8], now: Duration) -> Vec<Incoming> {
        let pause = now.saturating_sub(std::mem::replace(&mut self.last_read, now));
        let mut found = Vec::new();
        let is_paste_end = bytes.len() > 1 && PASTE_END.starts_with(bytes);
        let is_key = pause > SEQUENCE_GAP && bytes.len() <= MAX_KEY_BYTES && !is_paste_end;
        if (is_key && !bytes.ends_with(b"~")) || bytes == b"\x03" {
            found.extend(self.take_paste());
        }
        // One byte, long after Esc or Alt-[, is the next key. A late reply comes several at a time.
        let patience = if bytes == b"O" { CAPITAL_O_GAP } else { SEQUENCE_GAP };
        if bytes.len() == 1 && self.pending.len() <= 2 && pause > patience {
            self.clear();
        }
        for &byte in bytes {
            self.push(byte, &mut found);
        }
        if self.pending == [ESC] && !std::mem::replace(&mut self.is_escape_sent, true) {
            found.push(key(KeyCode::Esc, KeyModifiers::NONE));
        }
        found
    }

    fn clear(&mut self) {
        self.pending.clear();
        self.is_escape_sent = false;
    }

    fn take_paste(&mut self) -> Option<Incoming> {
        let text = String::from_utf8_lossy(&self.paste.take()?).into_owned();
        Some(Incoming::Event(Event::Paste(text)))
    }

    fn push(&mut self, byte: u8, found: &mut Vec<Incoming>) {
        if let Some(paste) = &mut self.paste {
            paste.push(byte);
            if paste.ends_with(PASTE_END) {
                paste.truncate(paste.len() - PASTE_END.len());
                found.extend(self.take_paste());
            } else if paste.len() > MAX_PASTE_BYTES + 2 * PASTE_END.len() {
                // Enough is kept to show that it is too long, and to see its end.
                paste.remove(paste.len() - PASTE_END.len() - 1);
            }
            return;
        }
        self.pending.push(byte);
        match step(&self.pending) {
            Step::Unfinished if self.pending.len() < MAX_SEQUENCE_BYTES => return,
            Step::Unfinished => {}
            Step::Done(incoming) => {
                self.paste = (self.pending == PASTE_START).then(Vec::new);
                found.extend(incoming);
            }
            Step::Broken => {
                // Alt and a key arrive as Esc and that key, and are taken so.
                if self.pending == [ESC, byte] && !self.is_escape_sent {
                    found.push(key(KeyCode::Esc, KeyModifiers::NONE));
                }
                self.clear();
                return self.push(byte, found);
            }
        }
        self.clear();
    }
}

fn step(bytes: &[u8]) -> Step {
    let plain = |code| Step::Done(Some(key(code, KeyModifiers::NONE)));
    match *bytes {
        [ESC] | [ESC, b'[' | b'O'] | [ESC, b'[', b'['] => Step::Unfinished,
        [ESC, b']', ..] => background_step(bytes),
        // The Linux console's function keys.
        [ESC, b'[', b'[', letter @ b'A'..=b'E'] => plain(KeyCode::F(1 + letter - b'A')),
        // The mouse, from a terminal that has only the oldest form.
        [ESC, b'[', b'M', button, x, y] => {
            let [button, x, y] = [button, x, y].map(|byte| u16::from(byte.saturating_sub(32)));
            Step::Done(mouse(button, x, y))
        }
        [ESC, b'[', b'M', ..] => Step::Unfinished,
        [ESC, b'[' | b'O', .., b'0'..=b'?'] => Step::Unfinished,
        [ESC, kind @ (b'[' | b'O'), ref parameters @ .., last @ (b'$' | b'@'..=b'~')] => {
            Step::Done(sequence(kind, parameters, last))
        }
        [ESC, ..] => Step::Broken,
        [b'\r'] => plain(KeyCode::Enter),
        [b'\t'] => plain(KeyCode::Tab),
        [0x7f] => plain(KeyCode::Backspace),
        [control @ 0..=0x1f] => {
            let letter = b" abcdefghijklmnopqrstuvwxyz34567"[usize::from(control)];
            Step::Done(Some(key(KeyCode::Char(letter.into()), KeyModifiers::CONTROL)))
        }
        _ => match str::from_utf8(bytes) {
            Ok(text) => Step::Done(text.chars().next().map(|typed| {
                let held =
                    if typed.is_uppercase() { KeyModifiers::SHIFT } else { KeyModifiers::NONE };
                key(KeyCode::Char(typed), held)
            })),
            Err(error) if error.error_len().is_none() => Step::Unfinished,
            Err(_) if bytes.len() > 1 => Step::Broken,
            Err(_) => Step::Done(None),
        },
    }
}

/// `11;rgb:ffff/ffff/dddd` or `11;#ffffdd`, ended by a bell or by Esc and a backslash.
fn background_step(bytes: &[u8]) -> Step {
    let Some(rest) = bytes.strip_prefix(BACKGROUND) else {
        return if BACKGROUND.starts_with(bytes) { Step::Unfinished } else { Step::Broken };
    };
    match rest {
        [color @ .., 0x07 | 0x9c] | [color @ .., ESC, b'\\'] => {
            Step::Done(str::from_utf8(color).ok().and_then(parse_color).map(Incoming::Background))
        }
        [.., ESC, _] => Step::Broken,
        [.., last] if !last.is_ascii_hexdigit() && !b"rg:/#?\x1b".contains(last) => Step::Broken,
        _ => Step::Unfinished,
    }
}

fn parse_color(text: &str) -> Option<Rgb> {
    let channels: Vec<&str> = match text.strip_prefix('#') {
        Some(digits) => {
            let width = digits.len() / 3;
            (0..3).map(|place| &digits[place * width..][..width]).collect()
        }
        None => text.split_once(':')?.1.split('/').collect(),
    };
    let channel =
        |place: usize| u8::from_str_radix(channels.get(place)?.repeat(2).get(..2)?, 16).ok();
    Some(Rgb([channel(0)?, channel(1)?, channel(2)?]))
}

/// Esc, then `kind`, then numbers split by semicolons, then `last`.
fn sequence(kind: u8, parameters: &[u8], last: u8) -> Option<Incoming> {
    let text = str::from_utf8(parameters).ok()?;
    let numbers = text.trim_start_matches('<').split(';').map(|number| number.parse().unwrap_or(0));
    let numbers: Vec<u16> = numbers.collect();
    let code = match (last, &numbers[..]) {
        (b'c', _) if text.starts_with('?') => return Some(Incoming::Attributes),
        // A byte that is taken for a control may have moved the cursor down.
        (b'R', &[row, column]) if row >= PROBE_ROW => return Some(Incoming::ProbeEnd(column)),
        (b'M', &[button, x, y]) if text.starts_with('<') => return mouse(button, x, y),
        (b'M', &[button, x, y]) => return mouse(button.checked_sub(32)?, x, y),
        (b'I', [0]) => return Some(Incoming::Event(Event::FocusGained)),
        (b'O', [0]) => return Some(Incoming::Event(Event::FocusLost)),
        (b'Z', _) => return Some(key(KeyCode::BackTab, KeyModifiers::SHIFT)),
        (b'A', _) | (b'a', [0]) => KeyCode::Up,
        (b'B', _) | (b'b', [0]) => KeyCode::Down,
        (b'C', _) | (b'c', [0]) => KeyCode::Right,
        (b'D', _) | (b'd', [0]) => KeyCode::Left,
        (b'H', _) => KeyCode::Home,
        (b'F', _) => KeyCode::End,
        (b'M', _) => KeyCode::Enter,
        (b'P'..=b'S', [0 | 1, ..]) => KeyCode::F(1 + last - b'P'),
        (b'~' | b'$' | b'^', &[number, ..]) => numbered_key(number)?,
        (b'u', &[number, ..]) => {
            match step(char::from_u32(number.into())?.to_string().as_bytes()) {
                Step::Done(Some(Incoming::Event(Event::Key(key)))) => key.code,
                _ => KeyCode::Esc,
            }
        }
        _ => return None,
    };
    // rxvt shows Shift and Ctrl by the last byte, and xterm by a number.
    let held = match (kind, last) {
        (b'[', b'a'..=b'd' | b'$') => KeyModifiers::SHIFT,
        (_, b'a'..=b'd' | b'^') => KeyModifiers::CONTROL,
        _ => modifiers(numbers.get(1).map_or(0, |mask| mask.saturating_sub(1))),
    };
    Some(key(code, held))
}

fn numbered_key(number: u16) -> Option<KeyCode> {
    const FUNCTION_KEYS: [u16; 20] =
        [11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24, 25, 26, 28, 29, 31, 32, 33, 34];
    Some(match number {
        1 | 7 => KeyCode::Home,
        2 => KeyCode::Insert,
        3 => KeyCode::Delete,
        4 | 8 => KeyCode::End,
        5 => KeyCode::PageUp,
        6 => KeyCode::PageDown,
        _ => KeyCode::F((1..).zip(FUNCTION_KEYS).find(|&(_, sent)| sent == number)?.0),
    })
}

/// Bit 0 is Shift and bit 2 is Ctrl. Alt, between them, is not used.
fn modifiers(mask: u16) -> KeyModifiers {
    let mut held = KeyModifiers::NONE;
    held.set(KeyModifiers::SHIFT, mask & 1 != 0);
    held.set(KeyModifiers::CONTROL, mask & 4 != 0);
    held
}

/// Bits 2 to 4 of `button` are the modifiers. `x` and `y` count from 1.
fn mouse(button: u16, x: u16, y: u16) -> Option<Incoming> {
    let kind = match button & !0b1_1100 {
        0 => MouseEventKind::Down(MouseButton::Left),
        2 => MouseEventKind::Down(MouseButton::Right),
        32..=35 => MouseEventKind::Moved,
        64 => MouseEventKind::ScrollUp,
        65 => MouseEventKind::ScrollDown,
        _ => return None,
    };
    let (column, row) = (x.checked_sub(1)?, y.checked_sub(1)?);
    let event = MouseEvent { kind, column, row, modifiers: modifiers(button >> 2) };
    Some(Incoming::Event(Event::Mouse(event)))
}

fn key(code: KeyCode, held: KeyModifiers) -> Incoming {
    Incoming::Event(Event::Key(KeyEvent::new(code, held)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tui::keys::Key;

    /// What these reads give, when each comes `pause` milliseconds after the last.
    fn parse(reads: &[&[u8]], pause: u64) -> Vec<String> {
        let mut parser = Parser::default();
        let times = (1..).map(|read| Duration::from_millis(read * pause));
        let found = reads.iter().zip(times).flat_map(|(bytes, now)| parser.feed(bytes, now));
        let name = |incoming| match incoming {
            Incoming::Event(Event::Key(key)) => Key::from(key).to_string(),
            Incoming::Event(Event::Mouse(at)) => format!("{:?} {} {}", at.kind, at.column, at.row),
            Incoming::Event(other) => format!("{other:?}"),
            other => format!("{other:?}"),
        };
        found.map(name).collect()
    }

    #[test]
    fn a_sequence_means_the_same_wherever_it_is_split() {
        for (bytes, name) in [
            (&b"\x1b[A"[..], "↑"),
            (b"\x1bOD", "←"),
            (b"\x1b[1;2B", "Shift-↓"),
            (b"\x1b[c", "Shift-→"),
            (b"\x1bOa", "Ctrl-↑"),
            (b"\x1b[5$", "Shift-PgUp"),
            (b"\x1b[24~", "F12"),
            (b"\x1b[[B", "F2"),
            (b"\x1b[Z", "Shift-Tab"),
            ("ㅂ".as_bytes(), "q"),
            (b"\x1b[<0;10;5M", "Down(Left) 9 4"),
            (b"\x1b[M`+&", "ScrollUp 10 5"),
            (b"\x1b[O", "FocusLost"),
            (b"\x1b[200~1 2\r0 3\x1b[201~", "Paste(\"1 2\\r0 3\")"),
            (b"\x1b[?64;1;22c", "Attributes"),
            (b"\x1b[2;7R", "ProbeEnd(7)"),
            (b"\x1b[3;5R", "ProbeEnd(5)"),
            (b"\x1b]11;rgb:fdfd/f6f6/e3e3\x1b\\", "Background(Rgb([253, 246, 227]))"),
            (b"\x1b]11;#fdf6e3\x07", "Background(Rgb([253, 246, 227]))"),
        ] {
            assert_eq!(parse(&[bytes, b"q"], 1), [name, "q"]);
            for cut in 1..bytes.len() {
                let mut found = parse(&[&bytes[..cut], &bytes[cut..], b"q"], 1);
                found.retain(|name| name != "Esc" || cut != 1);
                assert_eq!(found, [name, "q"], "cut at {cut}");
            }
        }
    }

    #[test]
    fn a_late_reply_is_no_keys_and_a_late_key_is_no_reply() {
        let reply = b"\x1b]11;rgb:ffff/ffff/ffff\x07";
        for cut in 1..reply.len() {
            let found = parse(&[&reply[..cut], &reply[cut..]], 2000);
            assert_eq!(found[usize::from(cut == 1)..], ["Background(Rgb([255, 255, 255]))"]);
        }
        assert_eq!(parse(&[b"\x1b", b"[", b"A"], 2000), ["Esc", "[", "a"]);
        assert_eq!(parse(&[b"\x1b]11;rgb:ff", b"q"], 1), ["q"]);
        assert_eq!(parse(&[b"\x1bq\x1b\x1b[A\xffq"], 1), ["Esc", "q", "Esc", "↑", "q"]);
    }

    #[test]
    fn a_paste_that_lost_its_end_gives_way_to_keys_but_a_slow_one_is_whole() {
        let start = b"\x1b[200~1 2 3";
        assert_eq!(parse(&[start, b"q"], 600), ["Paste(\"1 2 3\")", "q"]);
        assert_eq!(parse(&[start, b"\x03"], 1), ["Paste(\"1 2 3\")", "Ctrl-c"]);
        assert_eq!(parse(&[start, b"/4 0 5 q", PASTE_END], 600), ["Paste(\"1 2 3/4 0 5 q\")"]);
    }
}
