"""Tell which kind of piece a text asks for."""

from bot.grammar.answers import refusal
from bot.grammar.text import Text


def read_kind(text: Text, command: str) -> tuple[str, bool]:
    """Give the kind, and whether the text asks for it in words.

    Only an outright request overrides a command: `/poem 春联` is a poem about 春联.
    """
    text.remove("declined")
    if (command in ("", "match") or text.find("outright_match")) and text.find("asks_match"):
        if not text.find("describes_couplet"):
            return "match", True
    found = text.find("outright_request")
    if command == "match" and not (found and text.find("polite_request")):
        return command, False
    loose = text.find("loose_request")
    found = found or (loose if loose and command in ("", _kind(text, loose.groupdict())) else None)
    if found is None:
        if command != "couplet" and text.find("asks_heads"):
            return "acrostic", True
        return command or "poem", bool(text.find("bare_request"))
    if found["unoffered"]:
        raise refusal("not_offered", what=text.group(found, "unoffered"))
    kind = _kind(text, found.groupdict())
    return ("acrostic" if (kind, command) == ("poem", "acrostic") else kind), True


def _kind(text: Text, groups: dict[str, str | None]) -> str:
    if groups["couplet"]:
        return "couplet"
    return "acrostic" if text.find("asks_heads") else "poem"
