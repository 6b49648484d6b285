"""Makes sure that a workbook is safe to hand to calamine.

Calamine lays out the whole rectangle that a sheet spans, and ends the process if memory runs out. So each
part is unpacked and measured here first, and calamine gets a fresh archive of just what was measured.
"""

import io
import re
import zipfile
import zlib
from collections import Counter
from xml.parsers import expat

from cricket_score import limits
from cricket_score.errors import Refused
from cricket_score.spreadsheets.grid import CELL_LIMIT, MOST_CELLS, letters
from cricket_score.text_files import CHUNK, SIZE_LIMIT

DAMAGED = "The workbook is damaged, or locked with a password. Open it and save a fresh copy as XLSX or CSV."

_TOO_BIG = f"Once unpacked, the workbook is past {SIZE_LIMIT}. Save just the rows to import as CSV."
_TOO_MANY = f"The workbook is past {CELL_LIMIT}. Save just the rows to import as CSV."
_MOST_PARTS = 5_000
_MOST_TAGS = 5 * MOST_CELLS
_DEEPEST = 100
_REFERENCE = re.compile("([A-Za-z]{1,3})([0-9]{1,7})")
_ERROR_CELL = re.compile(rb'(<c [^<>]{0,80}?\bt=)"e"')
_UNCALCULATED = re.compile(rb'<c (?![^<>]*t="str")[^<>]*><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')
_BROKEN = (zipfile.BadZipFile, zlib.error, expat.ExpatError, EOFError, OSError, RuntimeError)


def measured(data: bytes) -> bytes:
    """An XLSX or ODS archive holding the parts of this one that are within the limits."""
    try:
        parts = _parts(data)
        measure = _Measure()
        fresh = io.BytesIO()
        with zipfile.ZipFile(fresh, "w") as archive:
            while parts:
                name, part = parts.popitem()
                if name != "mimetype" and part:
                    measure.add(part)
                if _UNCALCULATED.search(part):
                    raise Refused("The workbook has formulas with no values yet. Open it and save it again.")
                # Calamine would give #REF! as an empty cell; as text it is refused, just as in a CSV.
                archive.writestr(name, _ERROR_CELL.sub(rb'\1"str"', part))
        measure.finish()
    except (*_BROKEN, ValueError, LookupError, OverflowError):
        raise Refused(DAMAGED) from None
    return fresh.getvalue()


def _parts(data: bytes) -> dict[str, bytearray]:
    if data.count(b"PK\x01\x02") > _MOST_PARTS:
        raise Refused(f"The workbook is past the limit of {_MOST_PARTS:,} parts. Save one sheet as CSV.")
    parts = {}
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > limits.FILE_BYTES:
            raise Refused(_TOO_BIG)
        for entry in archive.infolist():
            if not entry.filename.lower().endswith((".xml", ".rels", "mimetype")):
                continue
            if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise Refused(DAMAGED)  # other methods cannot be unpacked a little at a time
            # Read so, a part stops at its stated size, and fails its checksum if that was a lie.
            part = parts[entry.filename] = bytearray()
            with archive.open(entry) as file:
                while chunk := file.read(CHUNK):
                    part += chunk
    if "xl/workbook.xml" not in map(str.lower, parts) and b"spreadsheet" not in parts.get("mimetype", b""):
        raise Refused("The file is not an XLSX or ODS workbook. Save or export it as one of those, or as CSV.")
    if sum(part.count(b"<") + part.count(b"=") // 2 for part in parts.values()) > _MOST_TAGS:
        raise Refused(_TOO_MANY)
    return parts


class _Measure:
    """Counts the cells and characters that a workbook's XML stands for, repeats and gaps included."""

    def __init__(self) -> None:
        self.cells = 0  # in the sheets already passed
        self.characters = 0
        self.shared: Counter[int] = Counter()  # XLSX keeps each text once, and cells point to it
        self.uses: Counter[int] = Counter()
        self.height = self.width = self.row = self.column = self.depth = self.mark = self.texts = 0
        self.open_sheets = self.laid_out = self.pending = 0
        self.rows = self.copies = 1  # how often ODS repeats this row, and this cell in all
        self.pointer: str | None = None

    def add(self, part: bytearray) -> None:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartDoctypeDeclHandler = self._doctype
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._text
        self.texts = self.open_sheets = 0
        parser.Parse(part, True)
        self._end_sheet()

    def finish(self) -> None:
        shared = sum(size * self.uses[index] for index, size in self.shared.items())
        if self.characters + shared > limits.FILE_BYTES:
            raise Refused(_TOO_BIG)

    def _doctype(self, _name: str, _system: str | None, _public: str | None, defines: int) -> None:
        if defines:
            raise Refused(DAMAGED)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self.depth += 1
        if self.depth > _DEEPEST:
            raise Refused(DAMAGED)
        match tag.rpartition(":")[2]:
            case "c":
                self._place(attributes.get("r"))
                self.pointer = "" if attributes.get("t") == "s" else None
            case "v" | "is" | "f":
                self._fill(self.row, self.column)
            case "row":
                self.row, self.column = _count(attributes.get("r", self.row + 1)), 0
            case "table" | "sheetData":
                self.open_sheets += 1
            case "si":
                self.mark = self.characters
            case "sst" | "mergeCells":
                if max(_count(attributes.get(name, 0)) for name in ("count", "uniqueCount")) > _MOST_TAGS:
                    raise Refused(DAMAGED)
            case "table-row":
                self.rows = _count(attributes.get("table:number-rows-repeated", 1)) or 1
                self.row, self.column, self.pending = self.row + self.rows, 0, 0
            case "table-cell" | "covered-table-cell":
                columns = _count(attributes.get("table:number-columns-repeated", 1)) or 1
                # Empty cells cost nothing at the end of a row, but are laid out once any cell follows them.
                self.laid_out += self.pending
                if self.laid_out > 2 * MOST_CELLS:
                    raise Refused(_TOO_MANY)
                self.column, self.pending = self.column + columns, columns
                self.copies = self.rows * columns
                if values := [text for name, text in attributes.items() if "value" in name or "formula" in name]:
                    self._fill(self.row, self.column)
                    self.characters += self.copies * sum(map(len, values))
            case "s" | "p":
                self.characters += self.copies * _count(attributes.get("text:c", 1))

    def _end(self, tag: str) -> None:
        self.depth -= 1
        match tag.rpartition(":")[2]:
            case "v" if self.pointer is not None:
                self.uses[_count(self.pointer or 0)] += 1
                self.pointer = ""
            case "si":
                self.shared[self.texts] += self.characters - self.mark
                self.texts += 1
            case "table":
                self.open_sheets -= 1
                if not self.open_sheets:
                    self._end_sheet()

    def _text(self, text: str) -> None:
        self.characters += self.copies * len(text)
        if self.pointer is not None:
            self.pointer = (self.pointer + text).strip()[-20:]

    def _place(self, reference: str | None) -> None:
        if reference is None:
            self.column += 1
        elif found := _REFERENCE.fullmatch(reference):
            self.row, self.column = max(self.row, int(found[2])), 0
            for letter in found[1].upper():
                self.column = self.column * 26 + ord(letter) - ord("A") + 1
        else:
            raise Refused(DAMAGED)

    def _fill(self, row: int, column: int) -> None:
        if row > self.height or column > self.width:
            self.height, self.width = max(self.height, row), max(self.width, column)
            if self.cells + self.height * self.width > MOST_CELLS:
                raise Refused(
                    f"The workbook reaches as far as column {letters(self.width - 1)} and row {self.height}, "
                    f"which is past {CELL_LIMIT}. Delete stray cells, or copy the table to a new workbook."
                )

    def _end_sheet(self) -> None:
        self.cells += self.height * self.width
        self.height = self.width = self.row = self.column = 0
        self.rows = self.copies = 1
        self.pointer = None


def _count(text: str | int) -> int:
    if not 0 <= (number := int(text)) < 2**32:
        raise Refused(DAMAGED)
    return number
