"""Turn options into a form that is on offer, or refuse them with the cause."""

from bot.grammar.answers import refusal
from bot.grammar.lines import PAUSES
from bot.grammar.options import Options
from models.request import Request
from models.script import is_han

LONGEST_TOPIC = 500
LONGEST_LINE = 40
HEAD_COUNTS = range(2, 9)
NAME_LENGTHS = range(2, 5)
COUPLET_LENGTHS = range(4, 14)
_FORM_OF_SIZE = {"20": ("5", "绝"), "28": ("7", "绝"), "40": ("5", "律"), "56": ("7", "律")}


def hold_topic(topic: str) -> None:
    if len(topic) > LONGEST_TOPIC:
        raise refusal("long_topic", limit=LONGEST_TOPIC)


def poem(heads: str, options: Options) -> Request:
    """Give a poem, or an acrostic if there are `heads`."""
    if heads and not _is_word(heads, HEAD_COUNTS):
        raise refusal("bad_heads", heads=heads)
    if options["name"] not in ("", heads):
        raise refusal("conflict", first=heads, second=options.words("name"))
    if options["odd_lines"]:
        raise refusal("poem_lines", words=options.words("odd_lines"))
    _read_poem_size(options)
    if options["length"] not in ("", "5", "7"):
        raise refusal("poem_length", words=options.words("length"))
    if len(heads) > 4 and options["family"] == "绝":
        raise refusal("too_many_heads", heads=heads, words=options.words("family"))
    family = options["family"] or ("律" if len(heads) > 4 else "绝")
    form = ("五" if options["length"] == "5" else "七") + family
    return Request("acrostic" if heads else "poem", form=form, given=heads, poet=options["poet"])


def couplet(options: Options) -> Request:
    _forbid(options, "not_for_couplet", "family", "poet")
    _read_couplet_size(options)
    length, name = int(options["length"] or Request.length), options["name"]
    if length not in COUPLET_LENGTHS:
        raise refusal("couplet_length", words=options.words("length"))
    if name and not _is_word(name, NAME_LENGTHS):
        raise refusal("bad_name", name=name)
    return Request("couplet", length=length, name=name)


def match(line: str, options: Options) -> Request:
    _forbid(options, "not_for_match", "family", "poet", "name")
    characters = [character for character in line if character not in PAUSES]
    if not characters:
        raise refusal("empty_match")
    if not all(map(is_han, characters)):
        raise refusal("foreign_line", line=line)
    if len(characters) > LONGEST_LINE:
        raise refusal("long_line", count=len(characters), limit=LONGEST_LINE)
    if options["length"] not in ("", str(len(characters))):
        raise refusal("conflict", first=options.words("length"), second=line)
    return Request("match", given=line)


def _read_poem_size(options: Options) -> None:
    """A count of characters is that of a whole form (二十个字), or else of one line."""
    for option in filter(options.__getitem__, ("count", "total")):
        length, family = _FORM_OF_SIZE.get(options[option], (options[option], ""))
        options.set("length", length, options.sources[option])
        if family:
            options.set("family", family, options.sources[option])


def _read_couplet_size(options: Options) -> None:
    """A count of characters covers both lines if it says so, or is too great for one."""
    for option in filter(options.__getitem__, ("count", "total")):
        count = int(options[option])
        both = count % 2 == 0 and (option == "total" or count > COUPLET_LENGTHS[-1])
        options.set("length", str(count // 2 if both else count), options.sources[option])


def _forbid(options: Options, message: str, *unfit: str) -> None:
    for option in filter(options.__getitem__, unfit):
        raise refusal(message, words=options.words(option))


def _is_word(word: str, lengths: range) -> bool:
    return len(word) in lengths and all(map(is_han, word))
