//! Giving each job's response to whoever asked for it.

use super::App;
use crate::jobs::{GamesFor, Image, PastGames, Progress, Reply, Response};
use crate::tui::keys::Scope;
use crate::tui::page::{Answer, Handled};
use crate::tui::style::Picture;

impl App {
    pub(super) fn handle_reply(&mut self, Reply { monitor, response }: Reply) {
        if !monitor.is_cancelled() {
            let handled = self.deliver(response);
            self.carry_out(handled);
        }
    }

    fn deliver(&mut self, response: Response) -> Handled {
        let (games, jobs) = (&self.state.games, &mut self.jobs);
        let (slide, blur) = (&mut self.slide_screen, &mut self.blur_screen);
        match response {
            Response::FindPlan(found) => {
                return slide.coach.receive_plan(found, &games.slide, jobs).map(Answer::all);
            }
            Response::FindPars(found) => {
                return slide.coach.receive_pars(found, &games.slide).map(Answer::all);
            }
            Response::ReadGames(PastGames { games, asker: GamesFor::SlideScreen }) => {
                slide.recent_solves.receive(&games)
            }

            Response::FindHint(found) => {
                return blur.coach.receive_hint(found, &games.blur, jobs).map(Answer::all);
            }
            Response::SolveCloth(found) => {
                return blur.coach.receive_solution(found).map(Answer::all);
            }
            Response::CheckDrops(found) => {
                return blur.coach.receive_check(found, &games.blur).map(Answer::all);
            }

            Response::Deal(loaded)
            | Response::DealPractice(loaded)
            | Response::Race(loaded)
            | Response::ReadText(loaded)
            | Response::ReadLink(loaded)
            | Response::OpenTyped(loaded)
            | Response::OpenPack(loaded) => self.receive_loaded(loaded)?,
            Response::OpenPicture(image) => self.receive_saved_picture(image)?,
            Response::FindFinalMarks(marks) => self.receive_final_marks(marks),

            Response::JudgeDraft(verdict) => self.state.editing.verdict.update(verdict)?,
            Response::MakeDraft(draft) => self.receive_draft(draft)?,
            Response::MakeLevel(level) => self.receive_level(level)?,
            Response::OpenPackToEdit(pack) => return self.receive_pack_to_edit(pack),
            Response::WritePack(written) => self.receive_written(written)?,

            Response::ReviewMoves(_) | Response::ReviewStages(_) => {
                return self.pages.deliver(Scope::SlideReview, response, jobs);
            }
            Response::ExplainCloth(_) | Response::JudgeMoves(_) => {
                return self.pages.deliver(Scope::BlurReview, response, jobs);
            }
            Response::ReadGames(_) | Response::SampleStages(_) => {
                return self.pages.deliver(Scope::Records, response, jobs);
            }
            Response::CompletePath(_) | Response::FindNearbyPacks(_) => {
                return self.pages.deliver(Scope::Open, response, jobs);
            }
            Response::FindLevelMarks(_) => {
                return self.pages.deliver(Scope::Levels, response, jobs);
            }
            Response::MakeShare(_) => return self.pages.deliver(Scope::Share, response, jobs),
        }
        Ok(Answer::USED)
    }

    fn receive_saved_picture(&mut self, image: Progress<Image>) -> anyhow::Result<()> {
        let appearance = &mut self.state.appearance;
        let image =
            self.saved_picture.finish(image).inspect_err(|_| appearance.picture_path = None)?;
        appearance.show_picture(Picture::new(image));
        Ok(())
    }
}
