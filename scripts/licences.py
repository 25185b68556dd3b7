"""Prints the licence files of every crate that a build links, for a package to carry.

Usage: licences.py MANIFEST TARGET [FEATURE]

A FEATURE takes the place of the default ones.
"""

import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

FILE_PREFIXES = ("license", "licence", "copying", "copyright", "notice", "unlicense")
RULE = "=" * 80
INTRODUCTION = """\
This package includes code from Rust's standard library, which is under the MIT and Apache-2.0
licences (https://github.com/rust-lang/rust/blob/master/COPYRIGHT), and from the crates below."""


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], encoding="utf-8")


def linked_crates(manifest: str, target: str, features: list[str]) -> list[Any]:
    """`cargo tree` knows which crates are linked, and `cargo metadata` where their files are."""
    build = [f"--manifest-path={manifest}"]
    if features:
        build += ["--no-default-features", "--features", *features]
    tree = cargo(
        "tree", *build, "--target", target, "--edges=normal,no-proc-macro", "--prefix=none"
    )
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    metadata = cargo("metadata", *build, "--filter-platform", target, "--format-version=1")
    return [
        crate
        for crate in json.loads(metadata)["packages"]
        if crate["source"] and (crate["name"], f"v{crate['version']}") in linked
    ]


def licence_texts(crate: Any) -> list[str]:
    folder = Path(crate["manifest_path"]).parent
    named = [path for path in folder.iterdir() if path.name.lower().startswith(FILE_PREFIXES)]
    files = [file for path in named for file in [path, *path.glob("*")] if file.is_file()]
    texts = [file.read_text(encoding="utf-8", errors="replace").strip() for file in sorted(files)]
    authors = ", ".join(crate["authors"]) or "its authors"
    return texts or [f"This crate, by {authors}, has no licence file. See {crate['repository']}."]


def main() -> None:
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    users: dict[str, list[str]] = defaultdict(list)
    for crate in linked_crates(sys.argv[1], sys.argv[2], sys.argv[3:]):
        for text in licence_texts(crate):
            users[text].append(f"{crate['name']} {crate['version']} ({crate['license']})")
    sections = ["\n".join([RULE, *crates, RULE, "", text]) for text, crates in users.items()]
    sys.stdout.buffer.write("\n\n".join([INTRODUCTION, *sections]).encode() + b"\n")


if __name__ == "__main__":
    main()
