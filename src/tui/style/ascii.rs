//! Plain characters, for fonts that have no others.

use ratatui::buffer::Buffer;

pub(crate) fn replace_non_ascii(buffer: &mut Buffer) {
    for cell in buffer.content.iter_mut().filter(|cell| !cell.symbol().is_ascii()) {
        cell.set_char(stand_in(cell.symbol()));
    }
}

fn stand_in(symbol: &str) -> char {
    const STAND_INS: [(&str, char); 14] = [
        ("←‹◀≤", '<'),
        ("→›▶", '>'),
        ("↑▲", '^'),
        ("↓▼", 'v'),
        ("×", 'x'),
        ("·…☆▁▂░╌➖", '.'),
        ("★●•◆", '*'),
        ("○□◇", 'o'),
        ("■█▓▀▄▅▆▇🟩", '#'),
        ("▃▒╎", ':'),
        ("─–🔻", '-'),
        ("━", '='),
        ("│┃", '|'),
        ("╭╮╰╯┏┓┗┛✓🟡", '+'),
    ];
    STAND_INS.iter().find(|(symbols, _)| symbols.contains(symbol)).map_or('?', |&(_, plain)| plain)
}
