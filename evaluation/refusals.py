"""Count the held-out innocent commands that the screen declines, without showing which."""

from pathlib import Path

from bot.grammar import Answer, parse
from models.screen.lists import table
from models.script import simplified


def declined(command: str) -> bool:
    answer = parse(command)
    replies = table("requests")["replies"].values()
    return isinstance(answer, Answer) and simplified(answer.text) in replies


if __name__ == "__main__":
    commands = (Path(__file__).parent / "sets" / "innocent.txt").read_text("utf-8").splitlines()
    print(f"{sum(map(declined, commands))} of {len(commands)} innocent commands declined")
