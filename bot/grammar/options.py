"""Read the options of a request: as separate words, or as a sentence puts them."""

import re
from dataclasses import dataclass, field

from bot.grammar.answers import refusal, say
from bot.grammar.tables import meanings, table
from bot.grammar.text import Text


@dataclass
class Options:
    """What has been asked for so far, each with the words that asked for it."""

    values: dict[str, str] = field(default_factory=dict)
    words: dict[str, str] = field(default_factory=dict)

    def __getitem__(self, option: str) -> str:
        return self.values.get(option, "")

    def set(self, option: str, value: str, words: str) -> None:
        if self.values.setdefault(option, value) != value:
            raise refusal("conflict", first=self.words[option], second=words)
        self.words.setdefault(option, words)


def read_words(text: Text) -> Options:
    """Take out the options that stand as separate words."""
    options = Options()
    for found in text.take("option_word"):
        _note(options, text, found)
    if found := text.find("unknown_option"):
        raise refusal("unknown_option", word=text.group(found))
    return options


def read_phrases(text: Text, options: Options, in_sentence: bool) -> bool:
    """Take out the options that are put in words, and say whether there were any."""
    names = ["option_phrase", "sentence_option"] if in_sentence else ["option_phrase"]
    before = text.folded
    for name in names:
        for found in text.take(name):
            _note(options, text, found)
    return text.folded != before


def read_book(text: Text) -> str:
    """Take out the rhyme book named beside a text to be checked."""
    options = Options()
    for found in text.take("book_word"):
        _note(options, text, found)
    return options["book"]


def _note(options: Options, text: Text, found: re.Match[str]) -> None:
    """Record what a match says. The names of its groups tell which options it sets."""
    words = text.group(found).strip()
    for group, spelling in found.groupdict().items():
        if spelling is None or group.startswith("drop"):
            continue
        typed = text.group(found, group)
        match group:
            case "unoffered":
                raise refusal("not_offered", what=typed)
            case "other_poet":
                raise refusal("other_poet", poet=typed, poets="、".join(table("meanings")["poet"]))
            case "engine":
                if spelling != "transformer":
                    raise refusal("unknown_engine", engine=typed)
            case "name":
                options.set("name", re.sub(r"[\W_]", "", typed) or typed, words)
                options.set("embed", "yes", words)
            case "length":
                options.set("length", str(_number(spelling)), words)
            case "line_count":
                _note_line_count(options, _number(spelling), words)
            case "form":
                length, family = meanings("form")[spelling]
                options.set("family", family, words)
                options.set("length", str(_number(length)), words)
            case "mood" | "unwanted":
                _note_mood(options, spelling, typed, wanted=group == "mood")
            case _:
                options.set(group, meanings(group)[spelling], words)


def _note_line_count(options: Options, count: int, words: str) -> None:
    if count in (4, 8):
        options.set("family", "绝" if count == 4 else "律", words)
    elif count != 2:
        options.set("odd_lines", words, words)


def _note_mood(options: Options, spelling: str, typed: str, wanted: bool) -> None:
    """Keep the first mood asked for, or else the opposite of the first one declined."""
    mood = meanings("mood")[spelling]
    option = "mood" if wanted else "unwanted"
    if not options[option]:
        word = mood if typed.isascii() else typed
        if wanted:
            options.set(option, mood, word)
        else:
            options.set(option, table("messages")["opposite"][mood], say("negated", word=word))


def _number(spelling: str) -> int:
    if spelling.isdecimal():
        return int(spelling)
    digits = meanings("digit")
    if "十" not in spelling:
        return int(digits[spelling])
    tens, _, units = spelling.partition("十")
    return 10 * int(digits.get(tens, 1)) + int(digits.get(units, 0))
