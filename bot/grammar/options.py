"""Read the options of a request: as separate words, or as a sentence puts them."""

import re
from dataclasses import dataclass, field

from bot.grammar.answers import refusal, say
from bot.grammar.tables import meanings, table
from bot.grammar.text import Text
from models.request import Request

_FAMILY_OF_LINES = {4: "绝", 8: "律"}


@dataclass(frozen=True)
class Source:
    """The words that set an option, and their clause if they stood in a sentence."""

    words: str
    clause: int | None = None


@dataclass
class Options:
    """What has been asked for so far. An option that was not reads as empty."""

    values: dict[str, str] = field(default_factory=dict)
    sources: dict[str, Source] = field(default_factory=dict)

    def __getitem__(self, option: str) -> str:
        return self.values.get(option, "")

    def words(self, option: str) -> str:
        return self.sources[option].words if option in self.sources else ""

    def set(self, option: str, value: str, source: Source) -> None:
        """Record an option. A later clause corrects an earlier one; any other clash is refused."""
        known = self.sources.get(option)
        if known and self[option] != value:
            if known.clause is None or source.clause is None or known.clause == source.clause:
                raise refusal("conflict", first=known.words, second=source.words)
            if source.clause < known.clause:
                return
        self.values[option], self.sources[option] = value, source


def read_options(text: Text, pattern: str, options: Options, as_phrases: bool = False) -> bool:
    """Take out the options that a named pattern finds, and say whether there were any."""
    matches = list(text.take(pattern))
    for found in matches:
        clause = len(re.findall("[,.;!?。\n]", found.string[: found.start()]))
        source = Source(text.group(found).strip(), clause if as_phrases else None)
        for group, spelling in found.groupdict().items():
            if spelling is not None and not group.startswith("drop"):
                _note(options, group, spelling, text.group(found, group), source)
    return bool(matches)


def offered_poets() -> str:
    return "、".join(table("meanings")["poet"])


def _note(options: Options, group: str, spelling: str, typed: str, source: Source) -> None:
    """Record one group of a match. Its name tells which option it sets."""
    match group:
        case "unoffered":
            raise refusal("not_offered", what=typed)
        case "unknown":
            raise refusal("unknown_option", word=typed)
        case "other_poet":
            raise refusal("other_poet", poet=typed, poets=offered_poets())
        case "engine" if spelling != Request.engine:
            raise refusal("unknown_engine", engine=typed)
        case "name":
            options.set("name", re.sub(r"[\s,，、+\"“”‘’「」『』《》【】]", "", typed), source)
        case "length" | "count" | "total":
            options.set(group, str(_number(spelling)), source)
        case "lines" if _number(spelling) in _FAMILY_OF_LINES:
            options.set("family", _FAMILY_OF_LINES[_number(spelling)], source)
        case "lines":
            options.set("odd_lines", spelling, source)
        case "anything":
            options.set(group, "yes", source)
        case "form":
            form = meanings("form")[spelling]
            options.set("family", form[1], source)
            options.set("length", str(_number(form[0])), source)
        case "mood" | "unwanted" if not options[group]:
            _note_mood(options, group, meanings("mood")[spelling], typed)
        case "family" | "book" | "poet":
            options.set(group, meanings(group)[spelling], source)


def _note_mood(options: Options, group: str, mood: str, typed: str) -> None:
    word = mood if typed.isascii() or len(typed) == 1 else typed
    if group == "unwanted":
        mood, word = table("messages")["instead"][mood], say("negated", word=word)
    options.set(group, mood, Source(word))


def _number(spelling: str) -> int:
    if spelling.isdecimal():
        return int(spelling)
    spelling = spelling.replace("廿", "二十")
    digits = meanings("digit")
    if "十" not in spelling:
        return int(digits[spelling])
    tens, _, units = spelling.partition("十")
    return 10 * int(digits.get(tens, 1)) + int(digits.get(units, 0))
