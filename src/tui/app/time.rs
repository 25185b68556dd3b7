//! What the passing of time does: clocks, playback, saving, and when to wake next.

use std::time::Duration;

use jiff::civil::Date;

use super::{App, Win};
use crate::game::{Job, Kind, Revision};
use crate::store::Save;
use crate::tui::clerk::Chore;
use crate::tui::pages::Page;
use crate::tui::screens::{BlurScreen, Glide, SlideScreen};

const FRAME: Duration = Duration::from_millis(14);
const PROGRESS: Duration = Duration::from_millis(100);
const SECOND: Duration = Duration::from_secs(1);
/// The least time between saves, so that fast play does not hammer the disk.
const SAVE_GAP: Duration = Duration::from_millis(400);
/// After this long with no input the player has gone, and the game pauses.
const GONE: Duration = Duration::from_secs(15 * 60);

impl App {
    pub fn is_clock_running(&self) -> bool {
        self.tally().is_timed()
            && !self.page.as_ref().is_some_and(Page::hides_board)
            && self.has_focus
            && !self.awaits_key
    }

    /// The player did something, so they are here.
    pub(super) fn notice_player(&mut self) {
        (self.awaits_key, self.has_focus, self.last_input) = (false, true, self.out.now);
    }

    pub fn today(&self) -> Date {
        self.zone.to_datetime(self.wall).date()
    }

    pub(super) fn pass_time(&mut self, now: Duration) {
        let elapsed = now.saturating_sub(std::mem::replace(&mut self.out.now, now));
        if self.is_clock_running() {
            on_table!(self, self.screen, |table| table.game.tally.clock += elapsed);
            if now.saturating_sub(self.last_input) >= GONE {
                self.page = Some(Page::Pause);
            }
        }
        match &mut self.page {
            Some(page) => page.pass_time(elapsed),
            None => on_table!(self, self.screen, |table| table.game.run_playback(elapsed)),
        }
    }

    /// The job whose progress is on show.
    pub fn busy(&self) -> Option<&Job> {
        let of_screen = match (&self.page, self.screen) {
            (Some(page), _) => page.job(),
            (None, Kind::Slide) => self.slide.help.job.as_ref(),
            (None, Kind::Blur) => self.blur.job.as_ref(),
        };
        self.dealing.as_ref().or(of_screen)
    }

    /// How long the loop may sleep if nothing happens. `None` is for ever.
    pub fn next_tick(&self) -> Option<Duration> {
        let now = self.out.now;
        let until = |time: Duration| time.checked_sub(now).filter(|left| !left.is_zero());
        let animations = [
            self.slide.help.glides.first().map(|glide| glide.since + Glide::TIME),
            self.blur.splash.map(|(_, since)| since + BlurScreen::SPLASH),
            self.wins[self.screen as usize].as_ref().map(|win| win.since + Win::FLOURISH),
        ];
        let animation = animations.into_iter().flatten().filter_map(until).min();
        let playback = match (&self.page, self.screen) {
            (Some(page), _) => page.due_in(),
            (None, Kind::Slide) => {
                self.slide.table.game.playback.as_ref().and_then(|playback| playback.due_in())
            }
            (None, Kind::Blur) => {
                self.blur.table.game.playback.as_ref().and_then(|playback| playback.due_in())
            }
        };
        let into_second = Duration::from_nanos(self.tally().clock.subsec_nanos().into());
        let waits = [
            animation.filter(|_| self.settings.animation).map(|left| left.min(FRAME)),
            playback.map(|due| due.max(FRAME)),
            self.is_clock_running().then_some(SECOND - into_second),
            self.busy().map(|_| PROGRESS),
            self.slide.due_at().and_then(until),
            (self.saved != Some(self.revision()))
                .then(|| (self.saved_at + SAVE_GAP).saturating_sub(now)),
        ];
        waits.into_iter().flatten().min()
    }

    fn revision(&self) -> (Kind, [Revision; 2]) {
        (self.screen, [self.slide.table.game.revision(), self.blur.table.game.revision()])
    }

    pub(super) fn save_if_due(&mut self) {
        let revision = Some(self.revision());
        if self.saved != revision
            && (self.saved.is_none() || self.out.now >= self.saved_at + SAVE_GAP)
        {
            (self.saved, self.saved_at) = (revision, self.out.now);
            self.out.chore(Chore::Save(self.save()));
        }
    }

    pub fn save(&self) -> Save {
        Save {
            screen: self.screen,
            games: self.slide.table.save().chain(self.blur.table.save()).collect(),
        }
    }
}
