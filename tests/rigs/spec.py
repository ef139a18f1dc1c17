"""Checks values against the extract of the Bot API's specification."""

import json
from pathlib import Path

SPEC = json.loads(Path(__file__).with_name("bot_api.json").read_text(encoding="utf-8"))

_PLAIN = {"Integer": int, "String": str, "Boolean": bool}
_SIZE = {
    "value": int,
    "bytes": lambda text: len(text.encode()),
    "characters": lambda text: len(text.encode("utf-16-le")) // 2,
}


def decode(method, form):
    """A form's fields are JSON, but for those that can only be strings."""
    fields = SPEC[method]["fields"]
    return {
        name: value
        if name not in fields or fields[name]["types"] == ["String"]
        else json.loads(value)
        for name, value in form.items()
    }


def faults(value, name):
    """Each way that `value` is not of the type, or not the parameters of the method, `name`."""
    if name in _PLAIN:
        return [] if type(value) is _PLAIN[name] else [f"{value!r} is no {name}"]
    if name.startswith("Array of ") and isinstance(value, list):
        return [fault for item in value for fault in faults(item, name.removeprefix("Array of "))]
    if name not in SPEC or not isinstance(value, dict):
        return [f"{value!r} is no {name}"]
    if "subtypes" in SPEC[name]:
        return faults_as_any(value, SPEC[name]["subtypes"])
    fields = SPEC[name]["fields"]
    found = [f"{name} has no {key}" for key in value if key not in fields]
    for key, field in fields.items():
        if key in value:
            found += faults_as_any(value[key], field["types"]) or _over(value[key], key, field)
        elif field.get("required"):
            found.append(f"{name} lacks {key}")
    return found


def faults_as_any(value, names):
    each = [faults(value, name) for name in names]
    return each[0] if all(each) else []


def _over(value, key, field):
    if "limit" not in field:
        return []
    least, most, unit = field["limit"]
    return (
        [] if least <= _SIZE[unit](value) <= most else [f"{key} is outside {least}-{most} {unit}"]
    )
