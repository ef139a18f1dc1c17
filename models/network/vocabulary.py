"""The characters that the writer knows."""

NOTHING, START, UNKNOWN = 0, 1, 2
RESERVED = 3


class Vocabulary:
    """Numbers characters from `RESERVED` up; every other character is `UNKNOWN`."""

    def __init__(self, characters: str) -> None:
        self.characters = characters
        self._ids = {character: index for index, character in enumerate(characters, RESERVED)}

    def __len__(self) -> int:
        return RESERVED + len(self.characters)

    def __contains__(self, character: str) -> bool:
        return character in self._ids

    def encode(self, text: str) -> list[int]:
        return [self._ids.get(character, UNKNOWN) for character in text]

    def character(self, index: int) -> str:
        return self.characters[index - RESERVED]
