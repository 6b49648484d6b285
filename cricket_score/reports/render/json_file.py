"""A report's data as JSON."""

import json
from collections.abc import Mapping
from typing import Any

from cricket_score.names import printable


def document(data: Mapping[str, Any]) -> bytes:
    text = json.dumps(dict(data), ensure_ascii=False, indent=2, allow_nan=False)
    # JSON may be sent to a terminal, and lets some control characters through unescaped.
    unsafe = {ord(char): f"\\u{ord(char):04x}" for char in set(text) if printable(char) != char}
    return f"{text.translate(unsafe) if unsafe else text}\n".encode()
