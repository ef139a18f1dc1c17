"""The characters and words that would spoil a piece on a given theme."""

from collections.abc import Collection, Iterator, Sequence

from models.understanding.tables import Entry, rules


def unfit_words(
    about: Sequence[Entry], mood: str, occasion: str, seasons: Collection[str], animal: str
) -> set[str]:
    """Gather what jars with the tone, or belongs to another season, occasion or year."""
    lists = [
        *_against_tone(mood, occasion),
        *_of_other_seasons(seasons),
        *_of_other_occasions({occasion, *(e.occasion for e in about), *(e.head for e in about)}),
        *(words for name, words in rules("bans")["animals"].items() if animal not in ("", name)),
    ]
    return {word for words in lists for word in words.split()}


def unwanted_words(asked_mood: str) -> set[str]:
    """Whoever asks for a light mood, as with 不要太伤感, wants no sad word."""
    rule = rules("bans")["asked"]
    return set(rule["words"].split()) if asked_mood in rule["moods"] else set()


def seasons_clash(text: str) -> bool:
    """Say whether the text has something out of place in each of the four seasons."""
    lists = rules("bans")["seasons"].values()
    return all(any(word in text for word in words.split()) for words in lists)


def _against_tone(mood: str, occasion: str) -> Iterator[str]:
    for tone in rules("bans")["tones"].values():
        by_occasion = occasion and mood in tone["moods_with_occasion"]
        if mood in tone["moods"] or by_occasion:
            yield tone["words"]


def _of_other_seasons(seasons: Collection[str]) -> Iterator[str]:
    """A word is out of season only if it is so in each of the seasons named."""
    lists = [set(rules("bans")["seasons"][season].split()) for season in seasons]
    if lists:
        yield from set.intersection(*lists)


def _of_other_occasions(names: set[str]) -> Iterator[str]:
    for marker in rules("bans")["markers"].values():
        if names.isdisjoint(marker["owners"].split()):
            yield marker["words"]
