"""Word a verdict as the plain-text reply to /check."""

from collections.abc import Iterator

from models.prosody.findings import PAUSE, Fault, spoken, table
from models.prosody.shapes import VERSE
from models.prosody.verdict import Verdict

LONGEST_REPLY = 4096
_MOST_NOTES = 6
_WORDS = "replies"


def _summary(verdict: Verdict) -> Iterator[str]:
    words, (errors, warnings) = table(_WORDS), verdict.severity
    if verdict.kind == "poem" and verdict.legal and not verdict.scheme:
        yield words["unregulated"].format(verdict.form)
        return
    book = words["both"] if len(verdict.books) > 1 else verdict.book
    yield words["heading"].format(form=verdict.form, book=book)
    outcome = words["faulty" if errors else "doubtful" if warnings else "clean"]
    if verdict.rival and sum(verdict.rival.severity) not in (0, errors + warnings):
        outcome += words["only"].format(verdict.rival.book, sum(verdict.rival.severity))
    yield outcome.format(error=errors, warn=warnings)


def _text(verdict: Verdict) -> Iterator[str]:
    words = table(_WORDS)
    if verdict.title:
        yield f"《{verdict.title}》"
    for index, (line, tones) in enumerate(zip(verdict.lines, verdict.tones, strict=True)):
        label = f"{words['halves'][index]}：" if verdict.kind == "couplet" else ""
        yield label + line
        yield "\u3000" * len(label) + spoken(tones)
    if verdict.banner:
        yield words["banner"].format(verdict.banner)
    if verdict.rhyme:
        yield words["rhyme"].format(f"{verdict.book} {verdict.rhyme}")


def _fault(fault: Fault, verdict: Verdict) -> str:
    words = table(_WORDS)
    couplet = verdict.kind == "couplet"
    place = words["halves"][fault.line - 1] if couplet else words["line"].format(fault.line)
    if fault.rule not in words["whole lines"]:
        place += words["position"].format(fault.position)
    return f"{words['levels'][fault.level]} {place}（{fault.rule}）：{fault.message}。"


def _advice(verdict: Verdict) -> Iterator[str]:
    words, rules = table(_WORDS), {fault.rule for fault in verdict.faults if fault.level != "note"}
    irregular = not rules.isdisjoint(words["tone rules"])
    if verdict.kind == "poem":
        if irregular and not verdict.legal and len(verdict.lines) > 2:
            yield words["ancient"]
        return
    if irregular:
        yield words["beats"]
    if not verdict.legal and PAUSE not in verdict.lines[0] and len(verdict.lines[0]) in VERSE:
        yield words["verse"]
    if verdict.banner:
        yield words["door"]


def describe(verdict: Verdict) -> str:
    """The outcome, the tones, the rhyme, then each fault and its place, the gravest first."""
    head = ["\n".join(_summary(verdict)), "\n".join(_text(verdict))]
    advice, more = "\n".join(_advice(verdict)), table(_WORDS)["more"]
    faults = sorted(
        verdict.faults, key=lambda fault: list(table(_WORDS)["levels"]).index(fault.level)
    )
    room = LONGEST_REPLY - len("\n\n".join([*head, more, advice]))
    listed = []
    for fault in faults[: sum(verdict.severity) + _MOST_NOTES]:
        entry = _fault(fault, verdict)
        if (room := room - len(entry) - 1) < 0:
            break
        listed.append(entry)
    if len(listed) < len(faults):
        listed.append(more.format(len(faults) - len(listed)))
    return "\n\n".join(filter(None, [*head, "\n".join(listed), advice]))
