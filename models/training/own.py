"""The project's own examples, all model-written: see data/own/README.md."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path

from models import banners, prosody
from models.prompts import couplet_topic
from models.prosody.plans import FORMS
from models.training.examples import Example
from models.training.words import words_in
from models.understanding import interpret

FOLDER = Path(__file__).parent / "data" / "own"


def poem_form(lines: list[str]) -> str | None:
    """Name the regulated form that these lines have the shape of."""
    shape = (len(lines), *{len(line) for line in lines})
    return next((form for form, size in FORMS.items() if size == shape), None)


def _rows(pattern: str) -> Iterator[list[str]]:
    for path in sorted(FOLDER.glob(pattern)):
        yield from (row.split("\t") for row in path.read_text(encoding="utf-8").splitlines())


def _topics(words: str, text: str) -> list[list[str]]:
    """Give the subjects alone, and with the two of their images that the text comes nearest to."""
    theme = interpret(words)
    if not theme.understood:
        return [words.split()]
    images = [image for image in theme.images if image not in theme.subjects]
    images.sort(key=lambda image: -sum(c in text for c in image) - (image in text))
    return [[*theme.subjects, *chosen] for chosen in ([], images[:2], images[1::-1])]


def _couplets() -> Iterator[Example]:
    for occasion, wish, mood, upper, lower, banner in _rows("couplets-*.tsv"):
        if prosody.check_couplet(upper, lower, "平水韵").legal:
            topics = _topics(wish, upper + lower)
            if occasion != banners.GENERAL:
                told = list(couplet_topic(occasion, tuple(topics[0])))
                topics = [told, told, [occasion]]
            lines = [upper, lower]
            yield Example("own couplets", "对联", lines, topics, banner, "", mood, "exemplary")


def _poems() -> Iterator[Example]:
    for topic, mood, _title, text, *poet in _rows("poems-*.tsv"):
        lines, topics = text.split(), _topics(topic, text)
        verdict = prosody.check_poem(lines, "平水韵")
        if verdict.form in FORMS and verdict.legal:
            yield Example(
                "own poems", verdict.form, lines, topics, "", "", mood, "exemplary", "".join(poet)
            )


def own_examples() -> list[Example]:
    """Give those that the checker passes."""
    return [*_couplets(), *_poems()]


def own_lines() -> Iterator[str]:
    for row in _rows("couplets-*.tsv"):
        yield from row[3:5]
    for row in _rows("poems-*.tsv"):
        yield from row[3].split()


def stock_banners() -> dict[str, list[str]]:
    """List each occasion's 横批, commonest first."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for occasion, *_, banner in _rows("couplets-*.tsv"):
        if len(banner) == banners.LENGTH:
            counts[occasion][banner] += 1
    return {name: [phrase for phrase, _ in found.most_common()] for name, found in counts.items()}


def manners(words: Mapping[str, float]) -> dict[str, list[str]]:
    """List the words that each poet's pastiches use, and the other poems do not."""
    uses: dict[str, Counter[str]] = defaultdict(Counter)
    for _, _, _, text, *poet in _rows("poems-*.tsv"):
        uses["".join(poet)].update(word for line in text.split() for word in words_in(line, words))
    overall = sum(uses.values(), Counter[str]())
    return {
        poet: sorted(used, key=lambda word: -(used[word] ** 1.5) / (overall[word] + 8))[:24]
        for poet, used in uses.items()
        if poet
    }
