"""Load the writer, and with it torch: only when it is needed, and after any fork."""

from typing import TYPE_CHECKING

from ops.errors import ServiceError
from ops.settings import Settings

if TYPE_CHECKING:
    from models.writer import Writer


def load_writer(settings: Settings, warm: bool = True) -> "Writer":
    from models.writer import Writer

    try:
        writer = Writer(settings.device)
    except Exception as error:  # torch reports a missing device in many ways
        reason = str(error).partition("\n")[0]
        line = f"Cannot load the writer (SHILIAN_DEVICE={settings.device}): {reason}"
        raise ServiceError(line) from None
    if warm:
        writer.warm_up()
    return writer
