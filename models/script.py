"""Simplified and traditional script. Every conversion keeps each character in its place."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files
from types import MappingProxyType
from typing import Any

HAN = "[〇\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003347f]"
_RUN = re.compile(f"{HAN}+")


def is_han(character: str) -> bool:
    return len(character) == 1 and _RUN.match(character) is not None


def is_traditional(text: str) -> bool:
    """Say whether more characters belong to traditional script alone than to simplified alone."""
    return sum(map(_leaning, "".join(_RUN.findall(text)))) > 0


def simplified(text: str) -> str:
    return _convert("t2s", text).translate(_variants())


def traditional(
    text: str, keep: Mapping[int, str] = MappingProxyType({}), own: Iterable[str] = ()
) -> str:
    """Convert simplified text to everyday traditional forms.

    `keep` gives characters by their index in `text`. Each of the `own` words is spelt as
    given wherever it occurs, in either script.
    """
    plain = simplified(text)
    characters = list(_convert("s2tw", text))
    for character in set(text) & _table()["forms"].keys():
        for pattern, form in _corrections(character):
            for found in pattern.finditer(text):
                characters[found.start()] = form
    for word in sorted(own, key=len):
        for found in re.finditer(re.escape(simplified(word)), plain):
            characters[found.start() : found.end()] = word
    return "".join(keep.get(index, character) for index, character in enumerate(characters))


def _convert(direction: str, text: str) -> str:
    return _RUN.sub(lambda run: _converter(direction).convert(run[0]), text)


@cache
def _converter(direction: str) -> Any:
    from opencc import OpenCC

    return OpenCC(direction, include_tofu_risk_dictionaries=False)


@cache
def _leaning(character: str) -> int:
    """Give 1 for a character of traditional script alone, -1 for simplified alone, else 0."""
    if character in _table()["both_scripts"]:
        return 0
    if _convert("t2s", character) != character:
        return 1
    return (
        -1
        if character.encode("gb2312", "ignore") and not character.encode("cp950", "ignore")
        else 0
    )


@cache
def _table() -> dict[str, Any]:
    return tomllib.loads(files("models").joinpath("data/script.toml").read_text("utf-8"))


@cache
def _variants() -> dict[int, str]:
    return {ord(variant): usual for variant, usual in _table()["variants"].split()}


@cache
def _corrections(character: str) -> list[tuple[re.Pattern[str], str]]:
    """List a character's forms in order, each with a pattern that finds it in its contexts."""
    return [
        (re.compile("|".join(_in_context(character, word) for word in words.split())), form)
        for form, words in _table()["forms"][character].items()
    ]


def _in_context(character: str, word: str) -> str:
    """Match `character` alone, at any of its places in `word`."""
    places = [index for index, each in enumerate(word) if each == character]
    return "|".join(f"(?<={word[:at]}){character}(?={word[at + 1 :]})" for at in places)
