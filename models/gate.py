"""What may not appear in the answer to one request."""

import hashlib
import re
from collections.abc import Sequence

from models import screen, script
from models.network.layout import PAUSE
from models.primers import classic_answer
from models.request import Order


def fingerprint(lines: Sequence[str]) -> str:
    """Identify a piece by its simplified lines, in reading order."""
    return hashlib.sha256("/".join(lines).encode()).hexdigest()[:16]


class Gate:
    def __init__(self, order: Order, banned: frozenset[str]) -> None:
        request = order.request
        self._avoid = order.avoid
        given = script.simplified(request.given)
        self.classic = classic_answer(given) if request.kind == "match" else None
        self._own = given + script.simplified(request.name)
        self._indecent = screen.disparaging if screen.names_someone(request) else screen.offensive
        words = sorted(word for word in banned if word not in self._own)
        self.characters = frozenset(word for word in words if len(word) == 1)
        self._banned = re.compile("|".join(map(re.escape, words)) or "(?!)")

    def usable(self, text: str) -> bool:
        """Say whether the text is decent and suits the occasion."""
        return not (self._banned.search(text) or self._indecent(text, self._own))

    def admits(self, clause: str, complete: bool) -> bool:
        return self.usable(clause) and not (complete and screen.copied(clause))

    def passes(self, lines: Sequence[str]) -> bool:
        """Look at what no single clause shows: whole lines, the first column, a repeat.

        The primers' own answer is shown apart, so it is a repeat too.
        """
        whole = [line.replace(PAUSE, "") for line in lines if PAUSE in line and line != self._own]
        column = "".join(line[0] for line in lines)
        return not (
            fingerprint(lines) in self._avoid
            or self.classic in lines
            or any(map(screen.copied, whole))
            or screen.offensive(column, self._own)
        )
