//! Slow work, as data.
//!
//! Whoever wants some work gives its request to [`Jobs::start`], and keeps the [`Job`]. The host
//! runs the request on a thread or in a Worker, and brings back each [`Response`]. A request, its
//! result and its response are listed together in `table.rs`, under one name.

mod blur;
mod editor;
mod files;
mod job;
mod opening;

mod share;
mod slide;
mod table;

pub(crate) use blur::{CheckDrops, ExplainCloth, FindHint, JudgeMoves, SolveCloth, Walk};
pub(crate) use editor::{JudgeDraft, MakeDraft, MakeLevel};
pub(crate) use files::{
    CompletePath, EditedPack, FileStamp, FindNearbyPacks, GamesFor, Image, NearbyPack, OpenPack,
    OpenPackToEdit, OpenPicture, PackWritten, PastGames, ReadGames, WritePack,
};
pub(crate) use job::{Job, JobStatus, Progress, Runner};
pub(crate) use opening::{
    Deal, DealPractice, Loaded, MAX_PASTE_BYTES, OpenTyped, Race, ReadLink, ReadText, is_numbers,
};

pub(crate) use share::{MakeShare, ShareSection};
pub(crate) use slide::{
    FindFinalMarks, FindLevelMarks, FindPars, FindPlan, GameStart, Pars, PlanFor, ReviewMoves,
    ReviewStages, SampleStages, StageReview,
};
pub(crate) use table::{FileRequest, JobRequest, Jobs, Reply, Request, Response};
