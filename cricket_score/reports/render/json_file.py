"""A report's data as JSON."""

import json
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any, BinaryIO

from cricket_score.names import printable

_BATCH = 500  # rows encoded at a time
_BEFORE_ROWS = b'{\n  "rows": ['
_AFTER_ROWS = b"\n  ]\n}\n"


def document(data: Mapping[str, Any]) -> bytes:
    """Give data as the bytes of a JSON file."""
    text = json.dumps(dict(data), ensure_ascii=False, indent=2, allow_nan=False)
    # JSON may be sent to a terminal, and lets some control characters through unescaped.
    unsafe = {ord(char): f"\\u{ord(char):04x}" for char in set(text) if printable(char) != char}
    return f"{text.translate(unsafe) if unsafe else text}\n".encode()


def write_rows(file: BinaryIO, rows: Iterable[Mapping[str, Any]]) -> None:
    """Write what `document` gives for `{"rows": [...]}`, a few rows at a time. They are read once."""
    remaining = map(dict, rows)
    started = False
    while batch := list(islice(remaining, _BATCH)):
        file.write(b"," if started else _BEFORE_ROWS)
        file.write(document({"rows": batch}).removeprefix(_BEFORE_ROWS).removesuffix(_AFTER_ROWS))
        started = True
    file.write(_AFTER_ROWS if started else document({"rows": []}))
