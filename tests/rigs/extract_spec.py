"""Writes bot_api.json: the names, types and limits of the part of the Bot API that is used.

    python tests/rigs/extract_spec.py api.json

api.json is from https://github.com/PaulSonOfLars/telegram-bot-api-spec.
"""

import json
import re
import sys
from pathlib import Path

CREDIT = (
    "Derived from api.json of github.com/PaulSonOfLars/telegram-bot-api-spec "
    "(MIT License, Copyright (c) 2020 Paul Larsen)"
)
METHODS = "getMe getUpdates setMyCommands sendMessage answerCallbackQuery".split()
TYPES = """Update Message CallbackQuery User Chat Dice BotCommand ReplyParameters ResponseParameters
LinkPreviewOptions InlineKeyboardMarkup InlineKeyboardButton MaybeInaccessibleMessage
InaccessibleMessage""".split()

_LIMIT = re.compile(r"\b(\d+)-(\d+) (characters|bytes|are accepted)")


def _field(field):
    facts = {"types": field["types"]}
    if field["required"]:
        facts["required"] = True
    if limit := _LIMIT.search(field["description"]):
        unit = "value" if limit[3] == "are accepted" else limit[3]
        facts["limit"] = [int(limit[1]), int(limit[2]), unit]
    return facts


def _is_used(field):
    names = {name.replace("Array of ", "") for name in field["types"]}
    return bool(names & {*TYPES, "Integer", "String", "Boolean"})


def _entry(entry):
    facts = {key: entry[key] for key in ("returns", "subtypes") if key in entry}
    fields = filter(_is_used, entry.get("fields", []))
    return facts | {"fields": {field["name"]: _field(field) for field in fields}}


def main(source):
    spec = json.loads(Path(source).read_text(encoding="utf-8"))
    extract = {"credit": CREDIT, "version": spec["version"]}
    extract |= {name: _entry(spec["methods"][name]) for name in METHODS}
    extract |= {name: _entry(spec["types"][name]) for name in TYPES}
    lines = ",\n".join(f"{json.dumps(key)}: {json.dumps(value)}" for key, value in extract.items())
    Path(__file__).with_name("bot_api.json").write_text(f"{{\n{lines}\n}}\n", encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1])
