"""The law that joins the writer to the checker: what fits a plan has no error and no warning."""

import random
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from models.prosody import (
    check_couplet,
    check_poem,
    couplet_plans,
    couplet_shapes,
    facing_plans,
    poem_plans,
    tones_of,
    word_rhymes,
    word_tones,
    writer_rhyme,
    writer_tones,
    writer_tones_at,
)
from models.prosody.books import open_book

BOOKS = st.sampled_from(["平水韵", "新韵"])
FORMS = ["五绝", "七绝", "五律", "七律"]
SEEDS = st.integers(0, 2**32)
HAN = [chr(code) for code in range(0x4E00, 0x7000)]
TRICKY = "长重相思为行教调骑中看听过望兴更分难发"
quick = settings(max_examples=120, deadline=None, derandomize=True)


@cache
def words(book):
    return [word for word in word_tones(book) if set(word) & set(TRICKY)]


@cache
def rhyme_classes(book):
    classes = {}
    for character in HAN:
        if writer_tones(character, book) == {"P"} and (name := writer_rhyme(character, book)):
            classes.setdefault(name, []).append(character)
    return sorted((name, members) for name, members in classes.items() if len(members) > 12)


def fill(template, book, rng, used, rhymes=None):
    """Draw a clause with no character used before, strewn with many-reading words."""
    size = len(template)
    clause = rng.choices(HAN, k=size)
    while True:
        if rhymes and clause[-1] not in rhymes:
            clause[-1] = rng.choice(rhymes)
        text = "".join(clause)
        wrong = [
            index
            for index, tone in enumerate(template)
            if text[index] in used
            or text.count(text[index]) > 1
            or (tone != "x" and tone not in writer_tones_at(text, index, book))
        ]
        if not wrong:
            used.update(text)
            return text
        for index in wrong:
            clause[index] = rng.choice(HAN)
        if (index := wrong[0]) + 1 < size and rng.random() < 0.5:
            clause[index : index + 2] = rng.choice(words(book))


@quick
@given(st.sampled_from(FORMS), st.integers(0, 3), BOOKS, SEEDS)
def test_a_poem_that_fits_a_plan_is_strict(form, opening, book, seed):
    rng, used, plan = random.Random(seed), set(), poem_plans(form)[opening]
    name, rhymes = rng.choice(rhyme_classes(book))
    lines = [
        fill(rng.choice(templates), book, rng, used, rhymes if index in plan.rhymes else None)
        for index, (templates,) in enumerate(plan.lines)
    ]
    verdict = check_poem(lines, book)
    assert (verdict.form, verdict.severity) == (form, (0, 0))
    groups = {word_rhymes(book).get(lines[index][-2:], name[0]) for index in plan.rhymes}
    assert verdict.strict == (groups == {name[0]})


@quick
@given(st.lists(st.integers(1, 20), min_size=1, max_size=4), BOOKS, SEEDS)
def test_a_couplet_that_fits_a_plan_is_strict(clauses, book, seed):
    rng, used = random.Random(seed), set()
    plan = rng.choice(couplet_plans(tuple(clauses)))
    lines = [[fill(rng.choice(each), book, rng, used) for each in line] for line in plan.lines]
    assert [list(map(len, line)) for line in lines] == [clauses, clauses]
    assert check_couplet(*map("，".join, lines), book).strict


@pytest.mark.parametrize("form", FORMS)
def test_each_form_has_four_openings(form):
    plans = poem_plans(form)
    assert len({plan.lines[0] for plan in plans}) == 4
    assert sum(plan.weight for plan in plans) == pytest.approx(1)


def test_clause_endings_follow_the_hoof_pattern():
    for endings in ("PZ", "PPZ", "ZPPZ", "ZZPPZ", "PZZPPZ"):
        (plan,) = couplet_plans((4,) * len(endings))
        assert "".join(templates[0][-1] for templates in plan.lines[0]) == endings


def test_every_offered_length_has_shapes():
    for length in range(4, 14):
        assert {sum(shape) for shape in couplet_shapes(length)} == {length}


def test_a_given_line_is_placed_by_its_last_tone():
    upper, (plan,) = facing_plans("海阔凭鱼跃", "平水韵")
    assert (upper, plan.lines) == (True, ((("PPxZP", "ZPPZP"),),))
    upper, (plan,) = facing_plans("春满乾坤，福满门", "平水韵")
    assert (upper, plan.lines) == (False, ((("xPxZ",), ("xPZ",)),))


def test_a_twisted_line_is_faced_as_its_type_and_rescued():
    assert facing_plans("正是江南好风景", "平水韵")[1][0].lines == ((("xPxZZPP",),),)
    assert facing_plans("野火烧不尽", "平水韵")[1][0].lines == ((("xPPZP",),),)


def answer(line, templates, rng):
    """Follow the templates in one-toned characters, mirroring the line's repeats."""
    pools = {tone: [c for c in HAN[:900] if plain(c) == tone and c not in line] for tone in "PZ"}
    mirror = {"，": "，"}
    for character, wanted in zip(line, "，".join(templates), strict=True):
        if character not in mirror:
            pool = pools[rng.choice("PZ") if wanted == "x" else wanted]
            mirror[character] = pool.pop(rng.randrange(len(pool)))
        assert wanted in ("x", "，", plain(mirror[character]))
    return "".join(map(mirror.get, line))


@cache
def plain(character):
    """The tone of a character that has only one in 平水韵."""
    code = open_book("平水韵").code(character)
    return code if code in "PZ" else ""


CLAUSES = st.text("山水风月花鸟天地春夜云雪长重看\U0002b81d", min_size=1, max_size=13)


@quick
@given(st.lists(CLAUSES, min_size=1, max_size=3).map("，".join), SEEDS)
def test_any_line_can_be_faced_with_its_repeats_mirrored(line, seed):
    rng = random.Random(seed)
    upper, (plan,) = facing_plans(line, "平水韵")
    reply = answer(line, [rng.choice(templates) for templates in plan.lines[0]], rng)
    verdict = check_couplet(*((line, reply) if upper else (reply, line)), "平水韵")
    assert plain(reply[-1]) == "ZP"[upper]
    assert {fault.rule for fault in verdict.faults if fault.level == "error"} <= {"三平尾"}


@quick
@given(st.lists(st.integers(1, 13), min_size=1, max_size=3), SEEDS)
def test_without_repeats_the_answer_to_an_irregular_line_has_no_fault_of_its_own(sizes, seed):
    rng = random.Random(seed)
    characters = iter(rng.sample([c for c in HAN[900:1500] if plain(c)], sum(sizes)))
    line = "，".join("".join(next(characters) for _ in range(size)) for size in sizes)
    _, (plan,) = facing_plans(line, "平水韵")
    reply = answer(line, [rng.choice(templates) for templates in plan.lines[0]], rng)
    for ours, theirs in zip(
        *(tones_of(x, "平水韵").split("，") for x in (reply, line)), strict=True
    ):
        assert ours[-1] != theirs[-1]
        assert not ours.endswith(("PPP", "ZZZ"))
        assert not (len(ours) in (5, 7) and ours.endswith("ZPZZP"))
