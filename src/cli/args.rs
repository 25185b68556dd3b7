//! The commands and their flags. The comments here are the `--help` text.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::TypedValueParser as _;
use clap::{ArgGroup, Args, Parser, Subcommand};
use jiff::civil::Date;

use super::values::{
    allow_level_range, allow_moves_range, blur_size, bytes, date, goal, level, metric, mode_parser,
    moves, seconds, slide_size, whole_number,
};
use crate::Size;
use crate::blur::{self, Level};

use crate::game::puzzles::blur::BlurRecipe;
use crate::game::puzzles::slide::{Mode, SlideRecipe};
use crate::slide::{Metric, Moves};

/// Two puzzles in the terminal, with solvers that explain their hints.
///
/// With no command, it opens the games where you left them.
#[derive(Debug, Parser)]
#[command(
    name = "slideblur",
    version,
    args_conflicts_with_subcommands = true,
    max_term_width = 100
)]
#[command(after_help = "Examples:
  slideblur                                    Play
  slideblur slide --size 5x4                   Play a sliding puzzle 5 wide and 4 high
  slideblur blur --level hard                  Play a hard ink puzzle
  slideblur slide solve \"1 2 3/4 0 6/7 5 8\"    Print a shortest solution
  slideblur blur solve board.txt --explain     Print the reasoning, step by step

Exit status: 0 done; 1 no solution, or a wrong answer; 2 bad input or usage; 3 out of time;
130 stopped by Ctrl-C.
SLIDEBLUR_HOME names one folder for saves, records and settings.")]
pub(super) struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub picture: PictureArgs,
    #[command(flatten)]
    pub window: WindowArgs,
}

#[derive(Debug, Subcommand)]
pub(super) enum Command {
    /// Play, solve or make sliding-tile puzzles
    Slide(Slide),
    /// Play, solve or make ink puzzles
    Blur(Blur),
    /// Play a level pack from its first unfinished level, or race a friend's challenge
    Play {
        /// A JSON pack, as `new --json` prints, or a challenge's code or a link, in one piece or several
        #[arg(value_name = "PACK|CODE|LINK", required = true)]
        pack: Vec<PathBuf>,
        #[command(flatten)]
        picture: PictureArgs,
        #[command(flatten)]
        window: WindowArgs,
    },
    /// Make levels of your own, and keep them in a pack
    Edit {
        /// A JSON pack; if there is no such file, it is made when you add a level
        pack: Option<PathBuf>,
        #[command(flatten)]
        window: WindowArgs,
    },
    /// Print your records
    Stats(Stats),
    /// Print a shell's completion script
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    Man,
}

// The flags of every command that opens the game.
#[derive(Debug, Args)]
pub(super) struct WindowArgs {
    /// Draw with plain characters, for a font or terminal that has no others
    #[arg(long)]
    pub ascii: bool,
    /// Go on with the games that another window left in save-N.jsonl
    #[arg(long, value_name = "N", value_parser = |text: &str| whole_number(text, 1, 1_000_000))]
    pub save: Option<u32>,
}

#[derive(Debug, Default, Args)]
pub(super) struct PictureArgs {
    /// Cut a PNG, JPEG, WebP, GIF or BMP into the tiles; with no file, the built-in picture
    #[arg(long, value_name = "FILE")]
    pub picture: Option<Option<PathBuf>>,
}

#[derive(Debug, Args)]
#[command(
    args_conflicts_with_subcommands = true,
    after_help = "Examples:
  slideblur slide --size 3 --moves 20
  slideblur slide --board \"1 2 3/4 0 6/7 5 8\"
  slideblur slide --picture holiday.jpg"
)]
pub(super) struct Slide {
    #[command(subcommand)]
    pub command: Option<SlideCommand>,
    #[command(flatten)]
    pub recipe: SlideRecipeArgs,
    /// Play this board: rows split by /, with 0 for the gap
    #[arg(long, conflicts_with_all = ["seed", "moves"])]
    pub board: Option<String>,
    /// Play today's puzzle, or that of a day such as 2026-12-30
    #[arg(long, value_name = "DATE", value_parser = date, conflicts_with_all = ["size", "seed", "moves", "board"])]
    pub daily: Option<Option<Date>>,
    /// Marathon: several boards on one clock. Relay: each size down to 2x2. Blindfold: no numbers
    #[arg(long, value_name = "MODE", conflicts_with = "daily", value_parser = mode_parser())]
    pub mode: Option<Mode>,
    /// The number of boards in a marathon [default: 5]
    #[arg(long, value_name = "N", value_parser = |text: &str| whole_number(text, 1, Mode::MAX_BOARDS))]
    pub boards: Option<u32>,
    #[command(flatten)]
    pub picture: PictureArgs,
    #[command(flatten)]
    pub window: WindowArgs,
}

#[derive(Debug, Args)]
pub(super) struct SlideRecipeArgs {
    /// Width and height, as in 4x3; one number for a square [default: 4x4]
    #[arg(long, value_name = "S", value_parser = slide_size)]
    pub size: Option<Size>,
    /// The same seed always gives the same board
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// A board whose shortest solution is exactly D moves
    #[arg(long, value_name = "D", value_parser = |text: &str| moves(text).map(|moves| moves..=moves))]
    pub moves: Option<RangeInclusive<u32>>,
}

#[derive(Debug, Subcommand)]
pub(super) enum SlideCommand {
    /// Solve boards: one line for each, with the moves, their number and whether it is proven
    #[command(after_help = "Examples:
  slideblur slide solve \"1 2 3/4 0 6/7 5 8\"
  slideblur slide new --count 100 | slideblur slide solve --json
  slideblur slide solve --goal snail --metric multi \"2 8 3/1 6 4/7 0 5\"
  slideblur slide solve --goal gap-first --optimal --file boards.txt")]
    Solve(SlideSolve),
    /// Print random boards, or a level pack
    #[command(
        mut_arg("moves", allow_moves_range),
        after_help = "Examples:
  slideblur slide new --size 3 --count 20
  slideblur slide new --size 4 --moves 8..44 --count 200 --name Warm-up --json > pack.json"
    )]
    New {
        #[command(flatten)]
        recipe: SlideRecipeArgs,
        #[command(flatten)]
        export: Export,
    },
    /// Compare a played game with the shortest solution, stage by stage and move by move
    #[command(after_help = "Examples:
  slideblur slide review \"1 2 3/4 0 6/7 5 8\" LRUL
  slideblur slide review --size 3 --solution RDLUL")]
    Review(SlideReview),
    /// Count the positions at each distance from a board or from the goal
    #[command(after_help = "Example:\n  slideblur slide depths --size 3x3")]
    Depths(SlideDepths),
}

#[derive(Debug, Args)]
pub(super) struct SlideSolve {
    /// Rows split by /, with 0 for the gap [default: boards from standard input]
    #[arg(conflicts_with = "file", allow_negative_numbers = true)]
    pub board: Vec<String>,
    /// Read boards from a file
    #[arg(long, value_name = "F")]
    pub file: Option<PathBuf>,
    /// The size, for boards given as flat lists
    #[arg(long, value_name = "S", value_parser = slide_size)]
    pub size: Option<Size>,
    /// What counts as a move: each single tile, or a run of tiles slid one way
    #[arg(long, default_value = "single", ignore_case = true, value_parser = metric())]
    pub metric: Metric,
    #[command(flatten)]
    pub notation: SlideNotation,
    /// List every shortest solution, up to 10,000, with no time limit unless --time gives one
    #[arg(long)]
    pub all: bool,
    /// Return a proven shortest solution or none, with no time limit unless --time gives one
    #[arg(long)]
    pub optimal: bool,
    /// Seconds for each board [default: 1]
    #[arg(long, value_name = "SECS", value_parser = seconds)]
    pub time: Option<Duration>,
    /// Threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = |text: &str| whole_number(text, 1, 1024))]
    pub threads: Option<u32>,
    /// What the tables may take, as in 100M or 8G; more makes long proofs quicker [default: 430M]
    #[arg(long, value_name = "SIZE", value_parser = bytes)]
    pub memory: Option<usize>,
    /// Print one JSON object for each board
    #[arg(long)]
    pub json: bool,
}

#[derive(Debug, Args)]
pub(super) struct SlideNotation {
    /// The position to reach: gap-last (the default), gap-first, snail, any board, or next if each
    /// board in the input is followed by its goal
    #[arg(long, value_parser = goal(), hide_possible_values = true)]
    pub goal: Option<String>,
    /// Letters are the way that the gap moves, as online judges write them
    #[arg(long)]
    pub gap_moves: bool,
}

#[derive(Debug, Args)]
pub(super) struct SlideReview {
    /// The starting board, a challenge's code or a SlidySim replay link
    #[arg(required_unless_present = "solution", value_name = "BOARD|CODE|LINK")]
    pub board: Option<String>,
    /// The way that each tile moved, as in R2DLU3
    pub moves: Vec<String>,
    /// A whole solve with no board: the start is the position that these moves solve
    #[arg(long, value_name = "MOVES", num_args = 1.., conflicts_with = "board")]
    pub solution: Option<Vec<String>>,
    #[command(flatten)]
    pub notation: SlideNotation,
    /// The size, for --solution or a board given as a flat list
    #[arg(long, value_name = "S", value_parser = slide_size)]
    pub size: Option<Size>,
    /// Print a JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Debug, Args)]
#[command(group = ArgGroup::new("start").args(["board", "size"]).required(true).multiple(true))]
pub(super) struct SlideDepths {
    /// The board to start from
    pub board: Option<String>,
    /// Start from the goal of this size
    #[arg(long, value_name = "S", value_parser = slide_size)]
    pub size: Option<Size>,
    /// Stop at this distance
    #[arg(long, value_name = "D")]
    pub max_depth: Option<usize>,
    /// Print a JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Debug, Args)]
pub(super) struct Export {
    /// How many boards, all different
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = |text: &str| whole_number(text, 1, 10_000_000))]
    pub count: u32,
    /// Print a level pack, with solutions
    #[arg(long)]
    pub json: bool,
    /// The pack's name, which the game shows
    #[arg(long, requires = "json")]
    pub name: Option<String>,
}

#[derive(Debug, Args)]
#[command(
    args_conflicts_with_subcommands = true,
    after_help = "Examples:
  slideblur blur --level expert
  slideblur blur --file board.txt"
)]
pub(super) struct Blur {
    #[command(subcommand)]
    pub command: Option<BlurCommand>,
    #[command(flatten)]
    pub recipe: BlurRecipeArgs,
    /// Play the board in this file
    #[arg(long, conflicts_with_all = ["seed", "level", "faded", "tough", "sparse"])]
    pub file: Option<PathBuf>,
    /// Play this board: the number of drops and the rows, split by /
    #[arg(long, conflicts_with_all = ["seed", "level", "faded", "tough", "sparse", "file"])]
    pub board: Option<String>,
    /// Play today's puzzle, or that of a day such as 2026-12-30
    #[arg(long, value_name = "DATE", value_parser = date, conflicts_with_all = ["size", "seed", "drops", "level", "faded", "tough", "sparse", "file", "board"])]
    pub daily: Option<Option<Date>>,
    #[command(flatten)]
    pub window: WindowArgs,
}

#[derive(Debug, Args)]
pub(super) struct BlurRecipeArgs {
    #[command(flatten)]
    pub shape: BlurShape,
    /// The same seed always gives the same board
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// How hard the reasoning is
    #[arg(long, value_name = "L", ignore_case = true, value_parser = level().map(|level| level..=level))]
    pub level: Option<RangeInclusive<Level>>,
    /// Some cells cannot be read, and are written ?
    #[arg(long)]
    pub faded: bool,
    /// A board that is hard to solve by guessing, with a more varied stain
    #[arg(long)]
    pub tough: bool,
    /// Only a few numbers, on a cloth of 6x6 or 7x7 unless --size is given
    #[arg(long, conflicts_with_all = ["faded", "tough"])]
    pub sparse: bool,
}

#[derive(Debug, Args)]
pub(super) struct BlurShape {
    /// Width and height, as in 12x8 [default: what the rows show, or 10x10]
    #[arg(long, value_name = "S", value_parser = blur_size)]
    pub size: Option<Size>,
    /// The number of drops
    #[arg(long, value_name = "N", value_parser = |text: &str| whole_number(text, 0, blur::MAX_DROPS))]
    pub drops: Option<u32>,
}

#[derive(Debug, Subcommand)]
pub(super) enum BlurCommand {
    /// Solve boards: `x y size` for each drop
    #[command(after_help = "Examples:
  slideblur blur solve < board.txt
  slideblur blur new --level hard | slideblur blur solve --explain")]
    Solve(BlurSolve),
    /// Print boards that have one solution and need no guess, or a level pack
    #[command(
        mut_arg("level", allow_level_range),
        after_help = "Example:\n  slideblur blur new --level easy..expert --count 20 --json > pack.json"
    )]
    New {
        #[command(flatten)]
        recipe: BlurRecipeArgs,
        #[command(flatten)]
        export: Export,
    },
    /// Judge an answer, and name its first fault
    #[command(
        after_help = "Example:\n  slideblur blur solve board.txt | slideblur blur check board.txt -"
    )]
    Check(BlurCheck),
}

#[derive(Debug, Args)]
pub(super) struct BlurSolve {
    /// A board, or a file of boards in the contest's format [default: standard input]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub shape: BlurShape,
    /// Count the distinct solutions, until the time is up
    #[arg(long)]
    pub count_solutions: bool,
    /// Print the reasoning step by step, and grade the board
    #[arg(long)]
    pub explain: bool,
    /// Seconds for each board [default: 10]
    #[arg(long, value_name = "SECS", value_parser = seconds)]
    pub time: Option<Duration>,
    /// Print one JSON object for each board
    #[arg(long)]
    pub json: bool,
}

#[derive(Debug, Args)]
pub(super) struct BlurCheck {
    /// A board, or a file of boards; - is standard input
    pub board_file: PathBuf,
    /// The answers, with `x y size` on each line and an empty line between boards; - is standard input
    pub answer_file: PathBuf,
    #[command(flatten)]
    pub shape: BlurShape,
}

#[derive(Debug, Args)]
pub(super) struct Stats {
    /// Print the records, the streaks and every game as JSON
    #[arg(long)]
    pub json: bool,
    /// Print every game as CSV
    #[arg(long, conflicts_with = "json")]
    pub csv: bool,
}

impl SlideNotation {
    /// Turns the tiles' moves into the letters that the user reads and writes, or back again.
    pub fn written(&self, moves: &Moves) -> Moves {
        if self.gap_moves { moves.opposites() } else { moves.clone() }
    }
}

impl SlideRecipeArgs {
    pub fn recipe(&self) -> SlideRecipe {
        let moves = self.moves.as_ref().map(|range| *range.start());
        SlideRecipe { moves, ..SlideRecipe::plain(self.size) }
    }
}

impl BlurRecipeArgs {
    pub fn recipe(&self) -> BlurRecipe {
        self.recipe_at(self.level.as_ref().map(|range| *range.start()))
    }

    pub fn recipe_at(&self, level: Option<Level>) -> BlurRecipe {
        let Self { faded, tough, sparse, shape: BlurShape { size, drops }, .. } = *self;
        let recipe = BlurRecipe { level, drops, faded, tough, sparse, ..BlurRecipe::plain(size) };
        if size.is_some() { recipe } else { recipe.at_usual_size() }
    }
}
