//! Blur's screen: the cloth, and the words beside it.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::blur_board::{Ink, pencil_sign, rivals, sign};
use super::panel::Panel;
use super::{Scene, Target, status};
use crate::blur::{self, DropSize, Hint, InkDrop};
use crate::game::{Kind, Source, Stroke, Tally, clock_text};
use crate::text::counted;
use crate::tui::keys::Command;
use crate::tui::screens::{BlurScreen, Stage};
use crate::tui::theme::Tint;

pub(super) fn screen(scene: &mut Scene, area: Rect) {
    let screen = &scene.app.blur;
    let (game, cloth) = (&screen.table.game, screen.cloth());
    let area = ink(scene).draw(scene, area);

    let mut panel = Panel::new(scene.theme, area.width);
    let is_long_hint = matches!(&screen.hint, Some((Hint::Place { support, .. }, Stage::Why)) if !support.is_empty());
    if status::has_room(scene, area, screen.hint.is_some()) && !(is_long_hint && area.height < 28) {
        panel.figures([("Drops", format!("{} left", cloth.drops_left())), status::clock(scene)]);
        let ink_left: u64 = cloth.ink_left().iter().copied().map(u64::from).sum();
        panel.figures([("Ink", format!("{ink_left} left")), status::best(scene)]);
        panel.figures([("Moves", game.tally.moves.to_string()), ("", String::new())]);
    }
    status::notices(scene, &mut panel);
    if scene.app.is_solved() {
        status::win(scene, &mut panel, &summary(&game.tally), "walk-through");
    } else if let Some(playback) = &game.playback {
        status::playback(&mut panel, playback);
        placed(scene, &mut panel);
    } else if let Some((hint, stage)) = &screen.hint {
        self::hint(scene, &mut panel, hint, *stage);
    } else if let Some(job) = &screen.job {
        status::progress(scene, &mut panel, "Reasoning", job);
    } else {
        tools(scene, &mut panel, usize::from(area.height));
    }
    panel.draw(scene, area);
}

fn ink<'a>(scene: &Scene<'a>) -> Ink<'a> {
    let screen = &scene.app.blur;
    let (game, cloth) = (&screen.table.game, screen.cloth());
    let mut ink = Ink::new(cloth);
    ink.flourish = status::flourish(scene);
    ink.splash = screen
        .splash
        .and_then(|(drop, since)| Some((drop, scene.progress(since, BlurScreen::SPLASH)?)));
    ink.shows_original = screen.shows_original != scene.app.is_solved();
    if scene.app.is_solved() {
        return ink;
    }
    if game.playback.is_some() {
        if let Some(&(Stroke::Place(drop), _)) = game.line().last() {
            ink.focus.push((drop.x, drop.y));
        }
        return ink;
    }
    ink.cursor = Some(screen.cursor);
    match &screen.hint {
        Some((Hint::Place { step, support }, Stage::Where)) => {
            ink.look(support.first().unwrap_or(step))
        }
        Some((Hint::Place { step, support }, Stage::Why)) => ink.explain(step, support),
        Some((Hint::Lift { drop, .. }, _)) => {
            ink.tint_drop(*drop, Tint::Wrong);
        }
        _ => ink.tint_drop(screen.preview(), Tint::Footprint),
    }
    // Once the cursor moves, it comes before a hint's cells.
    ink.focus.extend((screen.hint.is_none() || screen.has_moved).then_some(screen.cursor));
    screen.refused.into_iter().for_each(|drop| ink.tint(cloth.in_the_way(drop), Tint::Wrong));
    ink
}

pub(super) fn summary(tally: &Tally) -> String {
    let time = clock_text(tally.clock, true);
    format!(
        "Time {time}\n{}, {}",
        counted(tally.hints, "hint"),
        counted(tally.lifts, "lifted drop")
    )
}

pub(super) fn name(drop: InkDrop) -> String {
    format!("{} drop at ({},{})", drop.size, drop.x, drop.y)
}

fn hint(scene: &Scene, panel: &mut Panel, hint: &Hint, stage: Stage) {
    let theme = scene.theme;
    match (hint, stage) {
        // The way in is the first step, even if that only rules drops out.
        (Hint::Place { step, support }, Stage::Where) => {
            let first = support.first().unwrap_or(step);
            panel.heading(&format!("Hint: {}", first.technique.name()));
            panel.plain(first.technique.summary());
            if !first.cells.is_empty() {
                panel.dim("Look where the ? marks are.");
            }
            panel.gap();
            panel.keys(scene, &[(Command::Hint, "shows why")]);
        }
        (Hint::Place { step, support }, Stage::Why) => {
            for (number, earlier) in support.iter().enumerate() {
                panel.heading(&format!(
                    "{}: {}",
                    if number == 0 { "Hint" } else { "Then" },
                    earlier.technique.name()
                ));
                panel.plain(&earlier.text);
            }
            let rivals = rivals(scene.app.blur.cloth(), step, support);
            if !rivals.is_empty() {
                let out = rivals.into_iter().map(|drop| Span::raw(listed(drop)));
                panel.flow(
                    std::iter::once(Span::styled("Out, marked /:", theme.dim))
                        .chain(out)
                        .map(|span| (vec![span], None)),
                );
            }
            panel.heading(&format!(
                "{}: {}",
                if support.is_empty() { "Hint" } else { "Then" },
                step.technique.name()
            ));
            panel.text(&step.text, theme.strong);
            panel.gap();
            panel.keys(
                scene,
                &[(
                    Command::Hint,
                    if step.places.len() == 1 { "places it" } else { "places them" },
                )],
            );
        }
        (Hint::Lift { text, .. }, _) => {
            panel.heading("Hint: a wrong drop");
            panel.text(text, theme.strong);
            panel.gap();
            panel.keys(scene, &[(Command::Hint, "lifts it")]);
        }
        _ => {}
    }
}

/// What the player works with, less whatever there is no room for.
fn tools(scene: &Scene, panel: &mut Panel, height: usize) {
    let (app, theme) = (scene.app, scene.theme);
    let (screen, tally) = (&app.blur, app.tally());
    let lessons = blur::lessons();
    let lesson = match tally.origin.source {
        Source::Lesson { number } => (1..).zip(&lessons).find(|&(other, _)| other == number),
        _ => None,
    };
    if let Some((number, lesson)) = lesson {
        panel.heading(&format!("{} ({number} of {})", lesson.title, lessons.len()));
        panel.plain(lesson.text);
    }
    if screen.shows_original {
        panel.heading("The original ink");
        panel.keys(scene, &[(Command::View, "back to the ink left")]);
    }
    panel.gap();
    shapes(scene, panel, Some(screen.size), panel.lines.len() + 10 <= height);

    let (fitting, cloth) = (screen.fitting(), screen.cloth());
    let (x, y) = screen.cursor;
    panel.gap();
    panel.dim(&format!(
        "{} over ({x},{y})",
        if fitting.is_empty() { "No drop fits" } else { "Fits" }
    ));
    panel.flow(fitting.into_iter().map(|drop| {
        let (mark, style) =
            match (cloth.pencilled().contains(&drop), cloth.crossed().contains(&drop)) {
                (true, _) => (pencil_sign(drop.size), theme.good),
                (_, true) => ("/", theme.dim.crossed_out()),
                _ => ("", Style::new()),
            };
        let style = if drop == screen.preview() { theme.selected } else { style };
        (vec![Span::styled(format!("{}{mark}", listed(drop)), style)], Some(Target::Drop(drop)))
    }));
    panel.keys(
        scene,
        &[(Command::Fits, "next"), (Command::Pencil, "pencil"), (Command::Cross, "cross out")],
    );
    placed(scene, panel);
    for (title, marked) in [("Pencilled in", cloth.pencilled()), ("Crossed out", cloth.crossed())] {
        list(panel, title, marked.iter());
    }
    let is_new_player =
        app.has_records && !app.records.standings.keys().any(|recipe| recipe.puzzle == Kind::Blur);
    if is_new_player && lesson.is_none() && !tally.begun {
        panel.gap();
        panel.keys(scene, &[(Command::Lesson, "new here? A short lesson")]);
    }
    if !tally.begun && lesson.is_none() {
        panel.gap();
        panel.keys(scene, &[(Command::Options, "level, daily, journey")]);
    }
}

fn listed(drop: InkDrop) -> String {
    format!("{}{},{}", sign(drop.size), drop.x, drop.y)
}

fn placed(scene: &Scene, panel: &mut Panel) {
    list(panel, "Placed, latest first", scene.app.blur.cloth().placed().iter().rev());
}

fn list<'a>(panel: &mut Panel, title: &str, drops: impl ExactSizeIterator<Item = &'a InkDrop>) {
    if drops.len() > 0 {
        panel.gap();
        panel.dim(title);
        panel.flow(drops.take(200).map(|&drop| (vec![Span::raw(listed(drop))], None)));
    }
}

/// The three shapes with their keys, drawn if `is_drawn` and else only named.
pub(super) fn shapes(scene: &Scene, panel: &mut Panel, chosen: Option<DropSize>, is_drawn: bool) {
    const COMMANDS: [Command; 3] = [Command::Small, Command::Medium, Command::Large];
    let theme = scene.theme;
    let pitch = panel.width.div_ceil(3).min(12);
    let style =
        |size| if chosen.is_none_or(|chosen| chosen == size) { theme.accent } else { theme.dim };
    let rows: &[[isize; 2]] = match is_drawn {
        false => &[],
        true if theme.is_ascii => &[[-2; 2], [-1; 2], [0; 2], [1; 2], [2; 2]],
        true => &[[-3, -2], [-1, 0], [1, 2]],
    };
    for row in rows {
        panel.lines.push(Line::from_iter(DropSize::ALL.map(|size| {
            let block = |dx| {
                [" ", "▀", "▄", "█"][row.iter().rev().fold(0, |bits, &dy| {
                    2 * bits + usize::from(size.offsets().contains(&(dx, dy)))
                })]
            };
            Span::styled(
                format!(
                    "  {:<1$}",
                    (-2..=2).map(block).collect::<String>(),
                    pitch.saturating_sub(2)
                ),
                style(size),
            )
        })));
    }
    let names = DropSize::ALL.into_iter().zip(COMMANDS).flat_map(|(size, command)| {
        let name = format!("{} {size} {}", scene.key(command), sign(size));
        let padding = " ".repeat(pitch.saturating_sub(name.chars().count()));
        [
            Span::styled(name, if chosen == Some(size) { theme.selected } else { theme.dim }),
            Span::raw(padding),
        ]
    });
    panel.lines.push(Line::from_iter(names));
    for (place, command) in COMMANDS.into_iter().enumerate().filter(|_| chosen.is_some()) {
        panel.target(rows.len() + 1, place * pitch, pitch, Target::Command(command));
    }
}
