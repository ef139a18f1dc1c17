"""The grammar's data files, and the patterns written in them."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import Any

_PATTERN_FILES = ("words", "options", "kinds", "names", "lines", "topics")


@cache
def table(name: str) -> dict[str, Any]:
    return tomllib.loads(files("bot.grammar").joinpath(f"data/{name}.toml").read_text("utf-8"))


@cache
def meanings(group: str) -> dict[str, str]:
    """Map each spelling in a group of `meanings.toml` to what it means."""
    return {
        spelling.replace("_", " "): meaning
        for meaning, spellings in table("meanings")[group].items()
        for spelling in spellings.split()
    }


@cache
def patterns(name: str) -> tuple[re.Pattern[str], ...]:
    """Compile a named pattern, or each one of a named list."""
    sources = _sources()[name]
    listed = [sources] if isinstance(sources, str) else sources
    return tuple(re.compile(_expand(source), re.VERBOSE) for source in listed)


def search(name: str, text: str) -> re.Match[str] | None:
    """Give the first match of the first pattern that has one."""
    return next(filter(None, (pattern.search(text) for pattern in patterns(name))), None)


@cache
def _sources() -> dict[str, Any]:
    sources: dict[str, Any] = {group: _any_of(meanings(group)) for group in table("meanings")}
    sources |= {group: _any_of(words.split()) for group, words in table("lists").items()}
    for name in _PATTERN_FILES:
        sources |= table(name)
    return sources


def _expand(source: str) -> str:
    return re.sub(r"\{([a-z_]+)\}", lambda name: f"(?:{_expand(_sources()[name[1]])})", source)


def _any_of(words: Iterable[str]) -> str:
    """Match the longest of the words; an English one must stand whole."""
    ordered = sorted((word.replace("_", " ") for word in words), key=len, reverse=True)
    english = "|".join(re.escape(word) for word in ordered if word.isascii())
    chinese = [re.escape(word) for word in ordered if not word.isascii()]
    return "|".join(chinese + ([f"(?<![a-z])(?:{english})(?![a-z])"] if english else []))
