"""Put a request together from its parts, and hold it to the limits."""

from dataclasses import replace
from typing import cast

from bot.grammar.answers import brief, refusal, say
from bot.grammar.commands import Command
from bot.grammar.kinds import read_kind
from bot.grammar.lines import read_line
from bot.grammar.names import read_heads, read_name, take_first_word
from bot.grammar.options import Options, read_phrases, read_words
from bot.grammar.text import Text
from bot.grammar.topics import read_topic
from models.request import Kind, Request
from models.script import is_han, traditional

LONGEST_TOPIC = 500
LONGEST_LINE = 40
HEADS = range(2, 9)
NAME_LENGTHS = range(2, 5)
COUPLET_LENGTHS = range(4, 14)
_ROOM_FOR_OPTIONS = 100


def read_request(command: Command, in_traditional: bool) -> Request:
    text = command.body
    if len(text.typed) > LONGEST_TOPIC + _ROOM_FOR_OPTIONS:
        raise refusal("long_topic", limit=LONGEST_TOPIC)
    options = read_words(text)
    heads = take_first_word(text) if command.name == "acrostic" else ""
    kind, in_sentence = ("acrostic", False) if heads else read_kind(text, command.name)
    if kind == "match":
        request = _match(text, options, in_sentence)
    else:
        request, in_sentence = _piece(kind, text, options, heads, in_sentence, command.name)
    request = replace(request, book=options["book"] or request.book, traditional=in_traditional)
    return replace(request, understood=_understood(request, options)) if in_sentence else request


def _match(text: Text, options: Options, in_sentence: bool) -> Request:
    _forbid(options, "match", "family", "poet", "name")
    line = read_line(text, in_sentence)
    characters = [character for character in line if character.isalnum() or is_han(character)]
    if not line:
        raise refusal("empty_match")
    if not characters or not all(is_han(c) or c in "，、；：？！。" for c in line):
        raise refusal("foreign_line", line=line)
    if len(characters) > LONGEST_LINE:
        raise refusal("long_line", count=len(characters), limit=LONGEST_LINE)
    if options["length"] not in ("", str(len(characters))):
        raise refusal("conflict", first=options.words["length"], second=line)
    return Request("match", given=line)


def _piece(
    kind: str, text: Text, options: Options, heads: str, in_sentence: bool, command: str
) -> tuple[Request, bool]:
    """Read a poem, acrostic or couplet, and say whether any of it came out of a sentence."""
    before = text.folded
    if kind == "acrostic":
        heads = heads or options["name"] or read_heads(text)
    elif not options["name"]:
        read_name(text, options, mentions=kind == "couplet")
    read_phrases(text, options, in_sentence)
    in_sentence |= text.folded != before
    if kind == "poem" and options["name"]:
        kind, heads = "acrostic", options["name"]
    topic = read_topic(text, kind, in_sentence)
    if len(topic) > LONGEST_TOPIC:
        raise refusal("long_topic", limit=LONGEST_TOPIC)
    if kind == "acrostic" and not heads and command == "acrostic":
        heads = topic.partition(" ")[0]
    if not (heads if kind == "acrostic" else topic or options["name"] or options["poet"]):
        raise refusal(f"empty_{kind}")
    request = Request(cast(Kind, kind), topic=topic, mood=options["mood"] or options["unwanted"])
    if kind == "couplet":
        return _couplet(request, options), in_sentence
    return _poem(request, options, heads), in_sentence


def _couplet(request: Request, options: Options) -> Request:
    _forbid(options, "couplet", "family", "poet")
    length, name = int(options["length"] or request.length), options["name"]
    if length not in COUPLET_LENGTHS:
        raise refusal("couplet_length", words=options.words["length"])
    if name and not (len(name) in NAME_LENGTHS and all(map(is_han, name))):
        raise refusal("bad_name", name=name)
    return replace(request, length=length, name=name)


def _poem(request: Request, options: Options, heads: str) -> Request:
    if heads and not (len(heads) in HEADS and all(map(is_han, heads))):
        raise refusal("bad_heads", heads=heads)
    if heads and options["name"] not in ("", heads):
        raise refusal("conflict", first=heads, second=options.words["name"])
    if options["odd_lines"]:
        raise refusal("not_offered", what=options["odd_lines"])
    if options["length"] not in ("", "5", "7"):
        raise refusal("poem_length", words=options.words["length"])
    if len(heads) > 4 and options["family"] == "绝":
        raise refusal("too_many_heads", heads=heads, words=options.words["family"])
    family = options["family"] or ("律" if len(heads) > 4 else "绝")
    form = ("五" if options["length"] == "5" else "七") + family
    return replace(request, form=form, given=heads, poet=options["poet"])


def _forbid(options: Options, kind: str, *unfit: str) -> None:
    for option in unfit:
        if options[option]:
            raise refusal(f"not_for_{kind}", words=options.words[option])


def _understood(request: Request, options: Options) -> str:
    """Say in one line what was read, such as 五绝 · 秋天 · 不伤感."""
    length = say("length", count=request.length) if options["length"] else ""
    topic = brief(request.topic, 20)
    parts = (
        say(f"as_{request.kind}", form=request.form, length=length, given=request.given),
        topic,
        request.name and say("with_name", name=request.name),
        request.poet and say("with_poet", poet=request.poet),
        options["book"],
        options.words.get("mood") or options.words.get("unwanted"),
    )
    line = " · ".join(filter(None, parts))
    own = (topic, request.name, request.given)
    return traditional(line, own=own) if request.traditional else line
