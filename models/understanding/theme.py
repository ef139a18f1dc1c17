"""Compose what the writer is told from the subjects that a topic was read to have."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from models.understanding import almanac, tables
from models.understanding.bans import unfit_words, unwanted_words
from models.understanding.reading import read
from models.understanding.tables import Entry
from models.understanding.words import cut, normalise

MOST_IMAGES = 10
LONGEST_TITLE = 6
_NAMED_ANIMAL = re.compile(rf"([{almanac.ANIMALS}])年|(?<!\w)([{almanac.ANIMALS}])(?!\w)")
_NAMED_YEAR = re.compile(r"(?<!\d)20\d\d(?!\d)")


@dataclass(frozen=True)
class Theme:
    subjects: tuple[str, ...]  # one or two, best first
    images: tuple[str, ...]  # two-character words of verse, most telling first
    mood: str  # one of layout.MOODS
    occasion: str  # for a door couplet, or ""
    animal: str  # of a New Year piece, or ""
    season: str  # 春 夏 秋 冬, or ""
    title: str
    banned: frozenset[str]  # characters and words that must not appear
    understood: bool  # if not, the theme is the season of the day


def interpret(topic: str, today: date | None = None, mood: str = "") -> Theme:
    """Read a topic in simplified script, with the request words already removed.

    A `mood` that the user asked for replaces the topic's own.
    """
    day, text = today or almanac.today_in_china(), normalise(topic)
    found = read(text) if text else []
    about = found or [tables.lexicon()[almanac.season_of(day) + "天"]]
    subjects = about[:2]
    occasion = _occasion(subjects, _mood(about))
    asked, mood = mood, mood or _mood(about)
    animal = _animal(about, text, day) if occasion in _group("new_year") else ""
    seasons = _seasons(about)
    title = _title(about[0], text)
    # What the user typed and what the subject itself is made of are never banned.
    own = " ".join([text, title, *(entry.head for entry in subjects)])
    unfit = unfit_words(about, mood, occasion, seasons, animal) | unwanted_words(asked)
    images = _images(subjects, {word for word in unfit if word not in own})
    spared = " ".join([own, *images])
    return Theme(
        subjects=tuple(entry.head for entry in subjects),
        images=images,
        mood=mood,
        occasion=occasion,
        animal=animal,
        season=seasons[0] if seasons else "",
        title=title,
        banned=frozenset(word for word in unfit if word not in spared),
        understood=bool(found),
    )


def warm_up() -> None:
    """Load jieba, the calendar and every table, so that no request waits for them."""
    interpret("庭前 卷帘 蹊跷 春节")
    almanac.season_of(almanac.today_in_china())


def _group(name: str) -> list[str]:
    names: str = tables.rules("reading")["occasions"][name]
    return names.split()


def _voice(entry: Entry) -> int:
    voice: int = tables.rules("reading")["kinds"][entry.kind]["voice"]
    return voice


def _mood(about: Sequence[Entry]) -> str:
    """A loss sets the mood before a feeling does, a feeling before an event, and so on."""
    moody = [entry for entry in about[:3] if entry.mood]
    return max(moody, key=_voice).mood if moody else ""


def _occasion(subjects: Sequence[Entry], mood: str) -> str:
    """Take the best subject's occasion; at an opening, only a trade's is fitter than 开业."""
    named = [entry.occasion for entry in subjects if entry.occasion]
    if mood == "哀伤":
        named = [name for name in named if name in _group("solemn")]
    stages = [entry.occasion for entry in subjects if entry.kind == "stage" and entry.occasion]
    if named and stages and subjects[0].kind != "event" and named[0] not in _group("trades"):
        return stages[0]
    return named[0] if named else ""


def _animal(about: Sequence[Entry], text: str, day: date) -> str:
    """Of several years named, the last is the one greeted: 送马年迎羊年."""
    if named := _NAMED_ANIMAL.findall(text) or _NAMED_ANIMAL.findall(_years(about)):
        return "".join(named[-1])
    if years := _NAMED_YEAR.findall(text):
        return almanac.animal_of_year(max(map(int, years)))
    return almanac.new_year_animal(day)


def _years(about: Sequence[Entry]) -> str:
    return " ".join(entry.head for entry in about if entry.head.endswith("年"))


def _seasons(about: Sequence[Entry]) -> list[str]:
    """List the seasons named outright, then those that the subjects imply."""
    named = [entry for entry in about if entry.kind in ("setting", "festival")]
    return list(dict.fromkeys(entry.season for entry in [*named, *about[:2]] if entry.season))


def _title(best: Entry, text: str) -> str:
    """Keep as the title a topic that is a classical title, or is made of classical words."""
    if not 2 <= len(text) <= LONGEST_TITLE or " " in text:
        return best.title
    words = [text] if text in tables.lexicon() else [word for word, _ in cut(text)]
    return text if _is_title(text) or all(map(tables.classical, words)) else best.title


def _is_title(word: str) -> bool:
    entry = tables.classical(word)
    return entry is not None and entry.kind == "title"


def _images(subjects: Sequence[Entry], unfit: set[str]) -> tuple[str, ...]:
    """Take two images of the first subject for each of the second's, leaving out the unfit."""
    first, second = (
        [image for image in entry.images if unfit.isdisjoint((image, *image))]
        for entry in (subjects[0], subjects[-1])
    )
    if subjects[0].kind == "loss":
        second = []
    places = {image: 2 * at + 1.5 for at, image in enumerate(second[:4])}
    places |= {image: float(at) for at, image in enumerate(first)}
    blend = sorted(places, key=places.__getitem__)[:MOST_IMAGES]
    return tuple(blend) if len(blend) >= 4 else subjects[0].images
