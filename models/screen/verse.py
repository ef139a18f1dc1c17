"""Screens for verse, written or to be learnt from. All text is in simplified script."""

from functools import cache

from models.screen.lists import WordList, abuse, table


def offensive(text: str, own: str = "") -> bool:
    """Say whether a clause, 横批 or acrostic column must not be shown.

    A word that occurs in `own`, the characters that the user fixed, is let through.
    """
    return _with_abuse("unfit", "unshown").occurs_in(text, own)


def disparaging(text: str, own: str = "") -> bool:
    """Say whether the text is offensive, or has any word that could insult whom it is about."""
    return _with_abuse("unfit", "unshown", "disparaging").occurs_in(text, own)


def unfit_to_learn(text: str) -> bool:
    """Say whether a corpus piece holds abuse, sex, toilet humour, a politician or a slogan."""
    return _with_abuse("unfit").occurs_in(text)


def sloganeering(text: str) -> bool:
    """Say whether a corpus couplet is a campaign's or a forum's. Too broad for old poems."""
    return _campaigns().occurs_in(text)


def _words(*sections: str) -> list[str]:
    groups = (group for section in sections for group in table("verse")[section].values())
    return " ".join(groups).split()


@cache
def _with_abuse(*sections: str) -> WordList:
    shared = abuse("anywhere", "whole", "insults")
    return WordList(shared + _words(*sections), table("innocent")["verse"].split())


@cache
def _campaigns() -> WordList:
    return WordList(_words("campaigns"))
