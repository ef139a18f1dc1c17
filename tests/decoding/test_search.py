"""Whatever the network says, the search writes legal verse."""

import time
from functools import cache
from random import Random

import pytest
import torch

from models.decoding.masks import Facts, Mask
from models.decoding.search import Effort, Search
from models.forms import form_for
from models.network import weights
from models.network.layout import Prompt
from models.network.vocabulary import Vocabulary
from models.request import Request
from models.taste import Taste

CPU = torch.device("cpu")
BOOKS = ["平水韵", "新韵"]


class Noise:
    """An engine and its cursor, whose logits are random. It is fond of repeating itself."""

    name, version, device = "noise", "", CPU

    def __init__(self, seed):
        self.vocabulary = vocabulary()
        self._generator = torch.Generator().manual_seed(seed)

    def open(self, prompts, places, prefix, copies):
        self.advance(None, torch.zeros(len(prompts) * copies, 1, dtype=torch.long))
        return self

    def advance(self, parents, written):
        self.logits = 3 * torch.randn(len(written), len(vocabulary()), generator=self._generator)
        self.logits.scatter_add_(1, written, torch.full(written.shape, 6.0))


@cache
def vocabulary():
    return Vocabulary(weights.load().vocabulary.characters[:1500])


@cache
def facts(book):
    return Facts(vocabulary(), book, CPU)


def write(request, seed=0, banned=(), admits=lambda clause, complete: True, deadline=None):
    random, effort = Random(seed), Effort(beams=4, width=3)
    form = form_for(request, random)
    metres = [form.template.draw_metre(random) for _ in range(effort.beams)]
    mask = Mask(facts(request.book), form.template, metres, effort.width, banned)
    prompts = [Prompt(form.name)] * effort.beams
    search = Search(Noise(seed), form.template, mask, prompts, effort, Taste(request, None), admits)
    found = search.run(torch.Generator().manual_seed(seed), deadline)
    assert found
    return form, [candidate.lines for candidate in found]


def assert_strict(request, seed):
    form, found = write(request, seed)
    for lines in found:
        verdict = form.check(lines)
        assert verdict.legal, (lines, verdict.faults)
    assert any(form.check(lines).strict for lines in found)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("book", BOOKS)
@pytest.mark.parametrize("form", ["五绝", "七绝", "五律", "七律"])
def test_poems_are_legal(form, book, seed):
    assert_strict(Request("poem", form=form, book=book), seed)


@pytest.mark.parametrize("book", BOOKS)
@pytest.mark.parametrize("length", range(4, 14))
def test_couplets_are_legal(length, book):
    assert_strict(Request("couplet", length=length, book=book), length)


@pytest.mark.parametrize(("form", "heads"), [("七绝", "生日快乐"), ("五律", "彧䶮天天向上")])
def test_an_acrostic_keeps_its_heads(form, heads):
    written, found = write(Request("acrostic", form=form, given=heads))
    for lines in found:
        assert "".join(line[0] for line in lines).startswith(heads)
    assert any(written.check(lines).legal for lines in found)


def test_a_match_mirrors_repeats_and_pauses():
    given = "山山水水，处处明明秀秀"
    for lines in write(Request("match", given=given))[1]:
        assert lines[0] == given
        assert [lines[1].index(c) for c in lines[1]] == [given.index(c) for c in given]
        assert set(lines[1]) & set(given) == {"，"}


def test_a_level_ending_gets_its_upper_line():
    form, found = write(Request("match", given="天高任鸟飞"))
    for lines in map(form.in_order, found):
        assert lines[1] == "天高任鸟飞"
        assert form.check(lines).legal


def test_banned_characters_and_refused_clauses_stay_out():
    banned, refused = set(vocabulary().characters[::2]), set(vocabulary().characters[1::8])
    _, found = write(Request("couplet"), 0, banned, lambda clause, _: clause[-1] not in refused)
    assert not set("".join(line for lines in found for line in lines)) & (banned | refused)


def test_the_seed_decides():
    request = Request("poem", form="五绝")
    assert write(request, 1)[1] == write(request, 1)[1] != write(request, 2)[1]


def test_the_deadline_stops_it():
    with pytest.raises(TimeoutError):
        write(Request("couplet"), deadline=time.monotonic() - 1)
