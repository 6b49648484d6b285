"""What the club says back after a change that is not to one match."""

from collections.abc import Sequence
from typing import NamedTuple


class Said(NamedTuple):
    lines: Sequence[str]
    warnings: Sequence[str] = ()
