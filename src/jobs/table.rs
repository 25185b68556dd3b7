//! Every request with the type of its result, and how one is asked for.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::job::{Job, JobStatus, Runner};
use super::{
    CheckDrops, CompletePath, Deal, DealPractice, EditedPack, ExplainCloth, FindFinalMarks,
    FindHint, FindLevelMarks, FindNearbyPacks, FindPars, FindPlan, Image, JudgeDraft, JudgeMoves,
    Loaded, MakeDraft, MakeLevel, MakeShare, NearbyPack, OpenPack, OpenPackToEdit, OpenPicture,
    OpenTyped, PackWritten, Pars, PastGames, Progress, Race, ReadGames, ReadLink, ReadText,
    ReviewMoves, ReviewStages, SampleStages, ShareSection, SolveCloth, StageReview, Walk,
    WritePack,
};
use crate::Monitor;
use crate::blur::{Hint, InkDrop};
use crate::game::analysis::{Judgement, StageSample};
use crate::game::{Draft, Marks, Verdict};
use crate::slide::{Review, Solution};

/// Something that can be asked for.
pub(crate) trait Work {
    type Output;

    fn into_request(self) -> Request;
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Request {
    /// It needs nothing of the host, so it can run anywhere.
    Solver(SolverRequest),
    File(FileRequest),
    /// It is served in order with the requests to the store.
    History(ReadGames),
}

/// Makes the enums of requests and responses. A variant of each has the name of the request's type,
/// and a solver's request is served by that type's own `run` method.
macro_rules! table {
    (
        solver { $($solver:ident -> $found:ty,)+ }
        file { $($file:ident -> $read:ty,)+ }
    ) => {
        #[derive(Debug, Serialize, Deserialize)]
        pub(crate) enum SolverRequest { $($solver($solver),)+ }

        #[derive(Debug, Serialize, Deserialize)]
        pub(crate) enum FileRequest { $($file($file),)+ }

        #[derive(Debug, Serialize, Deserialize)]
        pub(crate) enum Response {
            $($solver(Progress<$found>),)+
            $($file(Progress<$read>),)+
            ReadGames(PastGames),
        }

        $(impl Work for $solver {
            type Output = $found;

            fn into_request(self) -> Request {
                Request::Solver(SolverRequest::$solver(self))
            }
        })+

        $(impl Work for $file {
            type Output = $read;

            fn into_request(self) -> Request {
                Request::File(FileRequest::$file(self))
            }
        })+

        impl SolverRequest {
            /// Does the work on this thread. `send` gets any early results, and then the last.
            pub fn run(self, runner: &Runner, monitor: &Monitor, send: &dyn Fn(Response)) {
                match self {$(
                    Self::$solver(work) => runner.run(
                        monitor,
                        |task| work.run(task),
                        &|progress| send(Response::$solver(progress)),
                    ),
                )+}
            }
        }

        impl Request {
            /// Makes the response that says, with a cause, that the work could not be done.
            pub fn failure(&self) -> Option<fn(String) -> Response> {
                match self {
                    $(Self::Solver(SolverRequest::$solver(_)) => {
                        Some(|cause| Response::$solver(Progress::Failed(cause)))
                    })+
                    $(Self::File(FileRequest::$file(_)) => {
                        Some(|cause| Response::$file(Progress::Failed(cause)))
                    })+
                    Self::History(_) => None,
                }
            }
        }
    };
}

table! {
    solver {
        FindPlan -> Solution,
        FindPars -> Pars,
        FindFinalMarks -> Marks,
        FindLevelMarks -> (u64, Marks),
        ReviewMoves -> Review,
        ReviewStages -> StageReview,
        SampleStages -> Vec<Vec<StageSample>>,

        FindHint -> Option<Hint>,
        SolveCloth -> Vec<Hint>,
        CheckDrops -> Vec<InkDrop>,
        ExplainCloth -> Walk,
        JudgeMoves -> Vec<Judgement>,

        Deal -> Loaded,
        DealPractice -> Loaded,
        Race -> Loaded,
        ReadText -> Loaded,
        ReadLink -> Loaded,
        MakeShare -> Vec<ShareSection>,

        JudgeDraft -> Verdict,
        MakeDraft -> Draft,
        MakeLevel -> Box<RawValue>,
    }
    file {
        OpenTyped -> Loaded,
        OpenPack -> Loaded,
        OpenPicture -> Image,
        OpenPackToEdit -> EditedPack,
        WritePack -> PackWritten,
        CompletePath -> Vec<String>,
        FindNearbyPacks -> Vec<NearbyPack>,
    }
}

#[cfg(feature = "browser")]
impl SolverRequest {
    /// Whether it searches a board of up to 16 cells, whose tables are worth keeping for the next.
    pub fn uses_tables(&self) -> bool {
        match self {
            Self::FindPlan(work) => work.board.is_small(),
            Self::FindPars(FindPars { start, .. })
            | Self::FindLevelMarks(FindLevelMarks { start, .. }) => start.boards[0].is_small(),
            Self::ReviewMoves(ReviewMoves(review)) => review.position(0).is_small(),
            Self::ReviewStages(work) => work.start.is_small(),
            _ => false,
        }
    }
}

impl Work for ReadGames {
    type Output = PastGames;

    fn into_request(self) -> Request {
        Request::History(self)
    }
}

#[derive(Debug)]
pub(crate) struct JobRequest {
    pub request: Request,
    /// It is shared with the [`Job`], which cancels it when it is dropped.
    pub monitor: Monitor,
    /// It takes milliseconds, and keys typed ahead must see its result, so input waits for it.
    pub is_quick: bool,
}

#[derive(Debug)]
pub(crate) struct Reply {
    /// The request's monitor. If that has been cancelled, nobody wants the response.
    pub monitor: Monitor,
    pub response: Response,
}

/// The jobs that one update asks for.
#[derive(Debug, Default)]
pub(crate) struct Jobs {
    /// The time that they start at.
    pub now: Duration,
    pub requests: Vec<JobRequest>,
}

impl Jobs {
    pub fn start<W: Work>(&mut self, work: W) -> Job<W::Output> {
        self.start_as(false, work)
    }

    /// Starts a job that input waits for.
    pub fn start_quick<W: Work>(&mut self, work: W) -> Job<W::Output> {
        self.start_as(true, work)
    }

    pub fn start_as<W: Work>(&mut self, is_quick: bool, work: W) -> Job<W::Output> {
        let monitor = Monitor::default();
        self.requests.push(JobRequest {
            request: work.into_request(),
            monitor: monitor.clone(),
            is_quick,
        });
        Job::Running(JobStatus { monitor, started: self.now }, None)
    }
}
