"""The checker's entry points: choose the rhyme book, and tell a poem from a couplet."""

from collections.abc import Callable, Sequence

from models.prosody.books import NEW, OLD, Book, is_traditional, open_book
from models.prosody.couplets import judge_couplet
from models.prosody.pasted import read_pasted
from models.prosody.poems import judge_poem
from models.prosody.verdict import Verdict


def _in_best_book(judge: Callable[[Book], Verdict], text: str, book: str | None) -> Verdict:
    traditional = is_traditional(text)
    if book:
        return judge(open_book(book, traditional))
    old, new = judge(open_book(OLD, traditional)), judge(open_book(NEW, traditional))
    # Where both find errors, one error fewer is too little to take a classic for modern verse.
    modern = new.severity < old.severity if new.legal else new.severity[0] + 1 < old.severity[0]
    best, rival = (new, old) if modern else (old, new)
    best.rival = rival
    return best


def check_poem(lines: Sequence[str], book: str | None = None) -> Verdict:
    """Judge lines without punctuation. With no book named, the better fit, 平水韵 on a tie."""
    return _in_best_book(lambda source: judge_poem(list(lines), source), "".join(lines), book)


def check_couplet(upper: str, lower: str, book: str | None = None) -> Verdict:
    """Judge two lines whose clauses are apart by "，". The book is chosen as for a poem."""
    return _in_best_book(lambda source: judge_couplet(upper, lower, source), upper + lower, book)


def check(text: str, book: str | None = None) -> Verdict:
    """Judge pasted text as a poem or a couplet. Raise `RefusalError` if it is neither."""
    pasted = read_pasted(text)
    verdicts = [check_poem(pasted.poem, book)] if pasted.poem else []
    if pasted.couplet:
        verdicts.append(check_couplet(*pasted.couplet, book))
    # Where the text has both shapes it is a poem, unless it is legal only as a couplet.
    verdict = next((each for each in verdicts if each.legal), verdicts[0])
    verdict.title, verdict.banner = pasted.title, pasted.banner
    return verdict
