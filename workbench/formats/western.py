"""Windows-1252 as Windows itself has it. Python's codec refuses five bytes, which a file must get back all the same."""

import codecs
from typing import Any

ENCODING = "cp1252_whole"
LETTERS = frozenset(bytes(range(256)).decode("cp1252", "ignore"))

_BY_BYTE = "".join(bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(256))
_BY_LETTER = codecs.charmap_build(_BY_BYTE)


def _encode(text: str, errors: str = "strict") -> tuple[bytes, int]:
    return codecs.charmap_encode(text, errors, _BY_LETTER)


def _decode(data: Any, errors: str = "strict") -> tuple[str, int]:
    return codecs.charmap_decode(data, errors, _BY_BYTE)


codecs.register(lambda name: codecs.CodecInfo(_encode, _decode, name=ENCODING) if name == ENCODING else None)
