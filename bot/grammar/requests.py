"""Read a request for a piece: its options, kind, fixed characters and topic, in that order."""

from dataclasses import replace

from bot.grammar import limits
from bot.grammar.answers import brief, refusal, say
from bot.grammar.commands import PLAIN, Command
from bot.grammar.kinds import read_kind
from bot.grammar.lines import read_line
from bot.grammar.names import read_heads, read_name, take_first_word
from bot.grammar.options import Options, Source, read_options
from bot.grammar.text import Text
from bot.grammar.topics import read_topic
from models.request import Request
from models.script import traditional

_ROOM_FOR_OPTIONS = 100


def read_request(command: Command, in_traditional: bool) -> Request:
    text, options = command.body, Options()
    limits.hold_topic(text.typed[_ROOM_FOR_OPTIONS:])
    text.correct("typos")
    read_options(text, "option_word", options)
    if command.name == "match":
        text.remove("first_label")
    if command.name == "acrostic" and (heads := take_first_word(text)):
        options.set("heads", heads, Source(heads))
        kind, in_sentence = "acrostic", False
    else:
        default = "poem" if command.name == PLAIN and options["family"] else command.name
        kind, in_sentence = read_kind(text, default)
    if kind == "match":
        request = limits.match(read_line(text, in_sentence), options)
    else:
        in_sentence |= _read_wishes(text, kind, options, in_sentence)
        request = _piece(kind, read_topic(text, kind, in_sentence), options)
    request = replace(request, book=options["book"] or request.book, traditional=in_traditional)
    return replace(request, understood=_understood(request, options)) if in_sentence else request


def _read_wishes(text: Text, kind: str, options: Options, in_sentence: bool) -> bool:
    """Take the name or heads, then the options put in words. Say whether there were any."""
    before = text.folded
    if not (options["name"] or options["heads"]):
        name = read_heads(text) if kind == "acrostic" else read_name(text, kind)
        options.set("name", name, Source(name))
    for_poem = kind != "couplet"
    if for_poem:
        read_options(text, "unoffered_word", options)
        in_sentence |= read_options(text, "poem_phrase", options, as_phrases=True)
    in_sentence |= read_options(text, "option_phrase", options, as_phrases=True)
    if in_sentence:
        read_options(text, "sentence_option", options, as_phrases=True)
    if in_sentence and for_poem:
        read_options(text, "poem_sentence_option", options, as_phrases=True)
    return text.folded != before


def _piece(kind: str, topic: str, options: Options) -> Request:
    """A poem that is to carry a name carries it as an acrostic."""
    limits.hold_topic(topic)
    heads = options["heads"] or options["name"]
    request = limits.couplet(options) if kind == "couplet" else limits.poem(heads, options)
    mood = options["mood"] or options["unwanted"]
    has_lead = topic or mood or options["poet"] or options["anything"]
    if not heads and (kind == "acrostic" or not has_lead):
        raise refusal(f"empty_{kind}")
    return replace(request, topic=topic, mood=mood)


def _understood(request: Request, options: Options) -> str:
    """Say in one line what was read, such as 五绝 · 秋天 · 不伤感."""
    length = "" if request.length == Request.length else say("length", count=request.length)
    topic = brief(request.topic, 20)
    parts = (
        say(f"as_{request.kind}", form=request.form, length=length, given=request.given),
        topic,
        request.name and say("with_name", name=request.name),
        request.poet and say("with_poet", poet=request.poet),
        options["book"],
        options.words("mood") or options.words("unwanted"),
    )
    line = " · ".join(filter(None, parts))
    own = (topic, request.name, request.given)
    return traditional(line, own=own) if request.traditional else line
