"""Solvers and generators for two puzzles: `slide`, the sliding tiles, and `blur`, the ink drops."""

from . import blur, slide

__all__ = ["blur", "slide"]
