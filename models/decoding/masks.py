"""The rules of `models.prosody` as tensors: which characters may come next in each row."""

from collections.abc import Collection, Iterable, Sequence

import torch
from torch import Tensor

from models import prosody
from models.decoding.template import Metre, Template
from models.network.vocabulary import RESERVED, Vocabulary
from models.outline.associations import is_word

_TONE = {"x": 0, None: 0, "P": 1, "Z": 2}


class Facts:
    """What one rhyme book says of each character of a vocabulary. Tones index as in `_TONE`."""

    def __init__(self, vocabulary: Vocabulary, book: str, device: torch.device) -> None:
        self.vocabulary = vocabulary
        characters, size = vocabulary.characters, len(vocabulary)

        def column(values: Iterable[int]) -> Tensor:
            return torch.tensor([0] * RESERVED + list(values), device=device)

        tones = [prosody.writer_tones(character, book) for character in characters]
        self.writable = column(prosody.tones_of(c, book) != "?" for c in characters).bool()
        self.unaided = torch.stack(
            [
                torch.ones_like(self.writable),
                *(column(t in ts for ts in tones).bool() for t in "PZ"),
            ]
        )  # (tone, character): needs no word to stand in that tone
        classes: dict[str | None, int] = {None: 0}
        rhymes = (prosody.writer_rhyme(character, book) for character in characters)
        self.rhyme = column(classes.setdefault(rhyme, len(classes)) for rhyme in rhymes)
        self.doubles = column(is_word(character * 2) for character in characters).bool()
        words = [
            (*vocabulary.encode(word), _TONE[first], _TONE[second])
            for word, (first, second) in prosody.word_tones(book).items()
            if word[0] in vocabulary and word[1] in vocabulary
        ]
        before, after, first, second = torch.tensor(words, device=device).T
        # (character, next character): the first's tone in that word times 4, plus the second's
        self.pairs = torch.zeros(size, size, dtype=torch.uint8, device=device)
        self.pairs[before, after] = (4 * first + second).to(torch.uint8)
        self.hopeful = self.unaided.clone()  # the next character could still give it that tone
        self.hopeful[first, before] = True


class Mask:
    """The masks of one search. Each metre governs `copies` adjacent rows."""

    def __init__(
        self,
        facts: Facts,
        template: Template,
        metres: Sequence[Metre],
        copies: int,
        banned: Collection[str],
    ) -> None:
        def per_row(values: Sequence[object]) -> Tensor:
            return torch.tensor(values, device=facts.rhyme.device).repeat_interleave(copies, dim=0)

        self._facts, self._template, vocabulary = facts, template, facts.vocabulary
        slots = range(len(template.places))
        self._tones = per_row([[_TONE[tone] for tone in metre.tones] for metre in metres])
        self._rhymes = per_row([[slot in metre.rhymes for slot in slots] for metre in metres])
        self._first_rhyme = per_row([min(metre.rhymes, default=0) for metre in metres])
        self._fixed = {slot: vocabulary.encode(c)[0] for slot, c in template.fixed.items()}
        self._free = facts.writable.clone()
        self._free[[*self._fixed.values(), *vocabulary.encode("".join(banned))]] = False

    def allowed(self, written: Tensor) -> Tensor:
        """From the rows so far (rows, time), give (rows, vocabulary)."""
        index = written.shape[1]
        if index in self._fixed:
            return self._only(written.new_full((len(written),), self._fixed[index]))
        if index in self._template.mirrors:
            allowed = self._only(written[:, self._template.mirrors[index]])
        else:
            allowed = self._unrepeated(written)
        return allowed & self._in_tone(written) & self._in_rhyme(written)

    def _only(self, characters: Tensor) -> Tensor:
        return characters[:, None] == torch.arange(len(self._free), device=characters.device)

    def _continues_clause(self, index: int) -> bool:
        return index > 0 and self._template.places[index - 1].left_in_clause > 1

    def _unrepeated(self, written: Tensor) -> Tensor:
        """Allow no character twice but in a 叠词, which a parallel line must answer in place."""
        index = written.shape[1]
        fresh = self._free.repeat(len(written), 1).scatter_(1, written, False)
        if not self._continues_clause(index):
            return fresh
        slot, last = self._template.places[index], written[:, -1:]
        doubled = self._only(last[:, 0]) & self._facts.doubles & self._free
        doubled &= (written == last).sum(1, keepdim=True) == 1
        above = slot.faces[0]
        if above is None or slot.line not in self._template.parallel:
            return fresh | doubled
        if above in self._fixed:  # the template mirrors a given line
            return fresh
        return torch.where(written[:, above, None] == written[:, above - 1, None], doubled, fresh)

    def _in_tone(self, written: Tensor) -> Tensor:
        """Follow `prosody.writer_tones_at`, for this slot and for the one before it."""
        facts, index = self._facts, written.shape[1]
        wanted = self._tones[:, index]
        ends_clause = self._template.places[index].left_in_clause == 1
        alone = (facts.unaided if ends_clause else facts.hopeful)[wanted]
        if not self._continues_clause(index):
            return alone
        last, owed = written[:, -1], self._tones[:, index - 1]
        settled = facts.unaided[owed, last]
        if self._continues_clause(index - 1):
            settled |= facts.pairs[written[:, -2], last] & 3 == owed
        words = facts.pairs[last]
        return _agrees(words & 3, wanted, alone) & _agrees(words >> 2, owed, settled[:, None])

    def _in_rhyme(self, written: Tensor) -> Tensor:
        index, classes = written.shape[1], self._facts.rhyme
        if not index or self._template.places[index].left_in_line > 1:
            return classes >= 0
        first = self._first_rhyme[:, None]
        chosen = classes[written.gather(1, first.clamp(max=index - 1))]
        fits = torch.where(first < index, classes == chosen, classes > 0)
        return fits | ~self._rhymes[:, index, None]


def _agrees(said: Tensor, wanted: Tensor, unsaid: Tensor) -> Tensor:
    """A word's say on a tone decides; where it has none, `unsaid` does."""
    tone = wanted.to(torch.uint8)[:, None]
    return (tone == 0) | (said == tone) | ((said == 0) & unsaid)
