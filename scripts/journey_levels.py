"""The chapters and levels of the journeys, for journey.py."""

from dataclasses import dataclass


@dataclass
class Dealt:
    """The board that `slide new` or `blur new` gives for this seed and these options."""

    name: str
    seed: int
    options: str
    note: str = ""


@dataclass
class Tiles:
    """A Slide board, written out."""

    name: str
    board: str
    note: str = ""


@dataclass
class Stain:
    """A Blur board, as a map of its drops' centres: `s`, `m` or `l`. `?` or a capital is faded."""

    name: str
    drops: str
    note: str = ""


@dataclass
class Kept:
    """The level of this name in assets/. No seed gives it, as it is older than the generator."""

    name: str
    note: str = ""


Level = Dealt | Tiles | Stain | Kept


@dataclass
class Chapter:
    name: str
    idea: str
    levels: list[Level]
    is_about_par: bool = False


SLIDE = [
    Chapter(
        "First slides",
        "Before you move, look for a tile that one slide brings home or nearer home.",
        [
            Dealt("Two steps", 9000, "--size 2x2 --moves 2"),
            Dealt("Follow the leader", 9001, "--size 3x2 --moves 4"),
            Dealt("Round the corner", 9003, "--size 3x3 --moves 5"),
            Dealt("Short walk", 9004, "--size 3x3 --moves 8"),
            Dealt("Longer walk", 9006, "--size 3x3 --moves 11"),
        ],
    ),
    Chapter(
        "Rings",
        "When the gap walks once round a ring, every tile on that ring moves on by one place.",
        [
            Tiles(
                "Three in a ring",
                "1 2 3/4 8 5/7 6 0",
                "The smallest ring has four cells. Which way round?",
            ),
            Tiles("Five in a ring", "1 2 3/7 4 5/8 6 0", "Five tiles are each one step from home."),
            Tiles(
                "The long way round",
                "5 1 2 3/9 6 7 4/13 10 11 8/14 15 12 0",
                "Leave the middle alone.",
            ),
            Tiles(
                "Figure of eight",
                "4 1 3/2 8 5/7 6 0",
                "Two rings share the centre. Start one, do the other, and finish the first.",
            ),
            Tiles(
                "There and back",
                "5 1 3 4/2 6 7 8/9 10 11 12/13 14 15 0",
                "Walk to the ring, turn it, and go back the way that you came.",
            ),
        ],
    ),
    Chapter(
        "The end of a row",
        "The last two tiles of a row go home together, one behind the other.",
        [
            Tiles(
                "Two at once",
                "1 2 7 3/5 6 0 4/9 10 11 8/13 14 15 12",
                "3 waits in the corner with 4 below it. Remember this shape.",
            ),
            Tiles(
                "Locked out",
                "1 2 3 8/5 6 4 7/9 10 11 0",
                "4 cannot reach its corner until 3 leaves home.",
            ),
            Tiles(
                "So near",
                "1 2 5/4 6 3/7 8 0",
                "3 is one step from home, and that step is the one that you cannot make.",
            ),
            Tiles(
                "Wrong way round",
                "1 2 4 3/5 6 8 7/9 10 11 0",
                "One of 3 and 4 must go down to let the other past.",
            ),
        ],
    ),
    Chapter(
        "Two rows",
        "With two rows left, work by columns: put the left column's two tiles together, then slide both home.",
        [
            Dealt("Narrow lane", 9002, "--size 3x2 --moves 7"),
            Dealt("Passing place", 9005, "--size 3x2 --moves 12"),
            Dealt(
                "Upside down",
                9010,
                "--size 3x2 --moves 21",
                "No 3×2 board takes more moves than this one.",
            ),
            Dealt("Long corridor", 9013, "--size 4x2 --moves 24"),
        ],
    ),
    Chapter(
        "Row by row",
        "Finish the top row and leave it alone. What is left is a smaller puzzle.",
        [
            Dealt("Top first", 9008, "--size 4x3 --moves 12"),
            Dealt("Three rows", 9007, "--size 3x3 --moves 14"),
            Dealt("The fifteen", 9011, "--size 4x4 --moves 14"),
            Dealt("Small but deep", 9009, "--size 3x3 --moves 17"),
            Dealt("Wider rows", 9014, "--size 4x3 --moves 22"),
            Dealt("Tangle", 9012, "--size 3x3 --moves 21"),
        ],
    ),
    Chapter(
        "Break it to mend it",
        "Sometimes the shortest way moves the tiles of a finished row, and then puts them back.",
        [
            Tiles(
                "Borrowed room",
                "1 2 3/4 8 0/5 7 6",
                "With the top row left alone, this takes 15 moves.",
            ),
            Tiles(
                "Short cut",
                "1 2 3 4/5 9 6 8/0 10 11 7",
                "With the top row left alone, this takes 29 moves.",
            ),
            Tiles(
                "Ten saved",
                "1 2 3 4/9 6 0 8/5 10 11 7",
                "With the top row left alone, this takes 32 moves.",
            ),
        ],
        is_about_par=True,
    ),
    Chapter(
        "Two jobs at once",
        "The gap often has two equally short paths. Take the one that also helps the next tile.",
        [
            Dealt("On the way", 9015, "--size 4x4 --moves 22"),
            Dealt("Crowded room", 9016, "--size 3x3 --moves 26"),
            Dealt("Fellow travellers", 9017, "--size 4x3 --moves 29"),
            Dealt("Convoy", 9018, "--size 4x4 --moves 29"),
            Dealt("Cross traffic", 9021, "--size 4x4 --moves 36"),
            Dealt("Rush hour", 9022, "--size 4x3 --moves 40"),
        ],
        is_about_par=True,
    ),
    Chapter(
        "Rows and columns",
        "On a large board, finish whichever is nearer to done: the top row or the left column.",
        [
            Dealt("Wide road", 9020, "--size 5x3 --moves 33"),
            Dealt("Nineteen", 9023, "--size 5x4 --moves 36"),
            Dealt("Twenty-four", 9025, "--size 5x5 --moves 40"),
            Dealt("Open country", 9028, "--size 5x5 --moves 50"),
        ],
        is_about_par=True,
    ),
    Chapter(
        "Far from home",
        "Par is very hard here. Solve it by your method, then review the game and improve your worst stage.",
        [
            Dealt("Long haul", 9024, "--size 4x4 --moves 43"),
            Dealt(
                "The hardest eight",
                9019,
                "--size 3x3 --moves 31",
                "No 3×3 board takes more moves than this one.",
            ),
            Dealt("Fifty", 9026, "--size 4x4 --moves 50"),
            Dealt("Deep water", 9027, "--size 4x4 --moves 56"),
            Dealt("Summit", 9029, "--size 4x4 --moves 64"),
        ],
    ),
]

BLUR = [
    Chapter(
        "Three shapes",
        "Each drop adds 1 to the cells that it covers. Where drops overlap, their ink adds up.",
        [
            Dealt("One drop", 9000, "--size 5x5 --level easy --drops 1"),
            Dealt("Side by side", 9001, "--size 6x6 --level easy --drops 2"),
            Dealt("Three apart", 9003, "--size 7x7 --level easy --drops 3"),
            Dealt("Overlap", 9002, "--size 6x6 --level easy --drops 3"),
        ],
    ),
    Chapter(
        "Corners and tips",
        "Start at the rim, with a cell that only one drop can cover. Place that drop, and look "
        "again.",
        [
            Dealt("Peel the rim", 9004, "--size 8x8 --level easy --drops 4"),
            Dealt(
                "Small or large?",
                9005,
                "--size 8x8 --level easy --drops 5",
                "Two tips with a light cell between them belong to one large drop.",
            ),
            Dealt("Islands", 9006, "--size 10x10 --level easy --drops 5"),
            Dealt("Diamonds", 9007, "--size 10x10 --level easy --drops 7"),
        ],
    ),
    Chapter(
        "Pictures",
        "A mirrored stain with one solution has mirrored drops. Find one, and you have its twin "
        "too.",
        [
            Stain(
                "Smile",
                """
                ...........
                ...m...m...
                ...........
                ...........
                .....s.....
                .s.......s.
                ..s.....s..
                ...s...s...
                ....sss....
                ...........
                """,
            ),
            Stain(
                "Tulip",
                """
                .........
                ..s.s.s..
                ..m...m..
                ....l....
                .........
                .s..s..s.
                ..s.s.s..
                ....s....
                ....s....
                .........
                """,
            ),
            Stain(
                "Butterfly",
                """
                ...........
                .m.......m.
                ..l.....l..
                ...m.s.m...
                .....s.....
                .....s.....
                ...s.s.s...
                ..m.....m..
                ...........
                """,
            ),
            Stain(
                "Cat",
                """
                ...........
                ..s.....s..
                ..m.....m..
                ....m.m....
                ..m.....m..
                ...s...s...
                ..m..s..m..
                ...m.m.m...
                ...........
                """,
            ),
        ],
    ),
    Chapter(
        "Darker neighbour",
        "If a cell is darker than its neighbour, some drop covers it and misses that neighbour.",
        [
            Dealt("One step", 9012, "--size 10x10 --level medium --drops 9"),
            Dealt("Small blot", 9008, "--size 7x7 --level medium"),
            Dealt("Terraces", 9009, "--size 8x8 --level medium"),
            Dealt("Slope", 9010, "--size 9x8 --level medium"),
            Dealt("Ridge", 9011, "--size 9x9 --level medium"),
            Dealt("Thirteen", 9013, "--size 10x10 --level medium"),
            Dealt("Contours", 9014, "--size 10x10 --level medium --drops 13"),
            Dealt("Hill country", 9015, "--size 10x10 --level medium --drops 15"),
        ],
    ),
    Chapter(
        "Faded cloth",
        "A faded cell may hold any ink, or none. Reason from the cells that you can read, and "
        "count the drops.",
        [
            Stain(
                "Worn spot",
                """
                .......
                .??....
                .?M....
                ....L?.
                ....??.
                .......
                .......
                """,
                "The rim of each drop still shows which it is.",
            ),
            Stain(
                "The fold",
                """
                ....?....
                .s..?....
                ....L....
                ....?.m..
                ...mS....
                ....?....
                ....?....
                """,
                "A drop on the fold shows on both sides of it.",
            ),
            Stain(
                "Half gone",
                """
                ....???
                .m..M??
                ....???
                ...l???
                .s..???
                ....S??
                ....???
                """,
                "Three columns cannot be read, but every drop reaches out of them.",
            ),
            Kept("Moth-eaten"),
            Dealt("Old linen", 9101, "--size 8x8 --level medium --faded"),
            Kept("Washed out"),
        ],
    ),
    Chapter(
        "Few numbers",
        "A blank cell may have any ink. No drop covers a 0, so look for a number that only one "
        "drop can still reach.",
        [
            Stain(
                "Two corners",
                """
                .????
                ?M???
                ??.??
                ???M?
                ????.
                """,
                "Only one drop can reach a corner.",
            ),
            Dealt("Stepping stones", 9200, "--sparse --level easy --size 5x5 --drops 3"),
            Dealt("Handkerchief", 9201, "--sparse --level easy"),
            Dealt("Napkin", 9202, "--sparse --level easy --size 7x7"),
            Stain(
                "Mushroom",
                """
                ????.??
                ???M?.?
                ?m??.m?
                .??s??.
                ?..??.?
                ?.?M???
                ??.????
                """,
                "Your drops paint a picture.",
            ),
        ],
    ),
    Chapter(
        "Differences",
        "If one number needs more than another, some drop covers the first and misses the second.",
        [
            Stain(
                "Two and one",
                """
                ????.
                ?..s?
                ?.S.?
                ?.s.?
                .????
                """,
                "Compare c2 with d2.",
            ),
            Dealt("Odd one out", 9210, "--sparse --level medium --size 6x6 --drops 5"),
            Dealt("Tea towel", 9211, "--sparse --level medium"),
            Dealt("Pillowcase", 9212, "--sparse --level medium"),
            Stain(
                "Anchor",
                """
                ?????????
                ??..S??.?
                ??..??..?
                ?.??s??.?
                ???...???
                ?s??s??s?
                ?.s??.s??
                ?.??M..??
                ?????????
                """,
                "Start among the zeros at the top.",
            ),
        ],
    ),
    Chapter(
        "Spoken for",
        "If every drop over one cell also covers a second, the second may have no ink left for "
        "any other drop.",
        [
            Dealt("Promised ink", 9020, "--size 10x9 --level hard"),
            Dealt("No room", 9017, "--size 8x8 --level hard"),
            Dealt("Tight knot", 9016, "--size 7x7 --level hard"),
            Dealt("Reserved", 9023, "--size 10x10 --level hard"),
        ],
    ),
    Chapter(
        "Count the ink",
        "A drop covers 5, 9 or 13 cells. Near the end, the ink and the drops left can show that a size is impossible.",
        [
            Dealt("Small change", 9019, "--size 9x9 --level hard"),
            Dealt("Deep well", 9018, "--size 9x8 --level hard"),
            Dealt("Balance", 9021, "--size 10x10 --level hard"),
            Dealt("Last few", 9022, "--size 10x10 --level hard"),
        ],
    ),
    Chapter(
        "The gallery",
        "These pictures hide their drops well. Use all that you know, and let the mirror halve "
        "the work.",
        [
            Stain(
                "Fir tree",
                """
                .........
                ....s....
                ....l....
                .........
                ...l.l...
                ..l...l..
                .........
                ....m....
                ....m....
                .........
                """,
            ),
            Stain(
                "Fish",
                """
                ...........
                ...........
                ....l....s.
                ...m.m...m.
                .s.l..l.s..
                ...m.m...m.
                ....l....s.
                ...........
                ...........
                """,
            ),
            Stain(
                "Heart",
                """
                ...........
                ...m...m...
                ..l.m.m.l..
                ...l...l...
                .....m.....
                ....l.l....
                ...........
                .....l.....
                ...........
                ...........
                """,
            ),
        ],
    ),
    Chapter(
        "Three numbers",
        "Two numbers may need more than a third can pass, or more than the drops that are left. "
        "Then they share a drop.",
        [
            Stain(
                "Long reach",
                """
                ???????
                ???????
                ???????
                ?.?L?.?
                ???????
                ???????
                ???????
                """,
                "One drop, and two numbers.",
            ),
            Dealt("Shared ground", 9220, "--sparse --level hard --size 6x6 --drops 5"),
            Dealt("Head count", 9221, "--sparse --level hard"),
            Dealt("Bridge", 9222, "--sparse --level hard"),
            Dealt("Keystone", 9223, "--sparse --level hard"),
            Stain(
                "Paper heart",
                """
                ??.???.??
                ??M?.?M??
                ??l...l??
                ?..?M?..?
                ?..???..?
                ??..l..??
                ????.????
                ??.???.??
                """,
                "The numbers are mirrored, so the drops are too.",
            ),
        ],
    ),
    Chapter(
        "Shortfall",
        "When the other drops over a cell cannot supply all its ink, the one that is left must "
        "supply the rest.",
        [
            Dealt("Ink pot", 9024, "--size 8x8 --level expert"),
            Dealt("Thicket", 9025, "--size 9x9 --level expert"),
            Dealt("Night", 9026, "--size 10x9 --level expert"),
            Dealt("Downpour", 9027, "--size 10x10 --level expert"),
            Dealt("Flood", 9028, "--size 10x10 --level expert"),
            Dealt("The deep", 9029, "--size 10x10 --level expert"),
        ],
    ),
    Chapter(
        "Threadbare",
        "Two cells that touch a faded one can still be compared: only some drops cover one and "
        "miss the other.",
        [
            Dealt("Worn thin", 9103, "--size 8x8 --level hard --faded"),
            Dealt("Rags", 9109, "--size 10x10 --level hard --faded"),
            Dealt("The shroud", 9106, "--size 10x10 --level expert --faded"),
        ],
    ),
    Chapter(
        "Bare cloth",
        "Most steps here take three numbers at once. When counting the drops says nothing, weigh "
        "two cells against a third.",
        [
            Stain(
                "Pinwheel",
                """
                ??...??
                ??m?.??
                ?.???m?
                ?.?l?.?
                ?m???.?
                ??.?m??
                ??...??
                """,
                "c1 and d1 cannot each have a drop of their own.",
            ),
            Dealt("Gossamer", 9230, "--sparse --level expert"),
            Dealt("Cobweb", 9231, "--sparse --level expert"),
            Dealt("Thin air", 9232, "--sparse --level expert"),
            Dealt("Whisper", 9233, "--sparse --level expert --size 8x8 --drops 10"),
            Stain(
                "Rose window",
                """
                ?..?.?..?
                ?.?????.?
                .?M?L?M?.
                ???.?.???
                .?L?s?L?.
                ???.?.???
                .?M?L?M?.
                ?.?????.?
                ?..?.?..?
                """,
                "The last cloth. Begin at the corners, and then count.",
            ),
        ],
    ),
]
