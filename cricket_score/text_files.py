"""A file's bytes and text, however it was saved."""

import codecs
import os
import re
from pathlib import Path

from cricket_score import limits
from cricket_score.errors import Refused
from cricket_score.names import printable, quoted

SIZE_LIMIT = f"the limit of {limits.FILE_BYTES // 2**20} MB"
CHUNK = 2**20
ZIP = b"PK\x03\x04"

# UTF-32 comes first: its mark begins with UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_NOT_TEXT = {
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text (in TextEdit, choose Format, Make Plain Text)",
    ZIP: "a Word, Pages, Numbers or other packed document",
    b"\xd0\xcf\x11\xe0": "an old Excel or Word document, or one locked with a password",
    b"SQLite format 3": "a database (a club's own file is opened with --db, or brought back with restore)",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "a compressed file",
}
_SAVE_AS = "Save a score sheet as plain text, and a spreadsheet as CSV, XLSX or ODS."
_NOT_FOR_FILES = {"idna", "punycode", "raw-unicode-escape", "undefined", "unicode-escape"}
_NAME_IT = (
    "Save it as UTF-8, or name its encoding with --encoding: cp1252 (Western European), mac-roman "
    "(an old Mac), cp1250 (Central European), cp1251 (Cyrillic) or another."
)
# What other encodings look like when taken for Windows-1252, and Western European writing does not.
_MISREAD = re.compile(
    "[À-ÿ]{4}|(?<![A-Za-z])[À-ÿ]{3}(?![A-Za-z])"  # a whole word in another alphabet
    "|[a-z][À-ÖØ-ÞŠŒŽŸ]|[A-Z][ŠŒŽŸ][a-z]|Õ[A-Z][a-z]"  # a capital inside a word
    "|[a-z]‘(?!s\\b)|[A-Za-z][‚„ƒ†‡ˆ‰‹›˜¢¤¥¦¨¬¯±³¹¿£][a-zà-ÿ]|[a-z][ƒˆ‰˜¤¦¨¬¯]|[£¥¯][a-z]{2}"  # a sign there
    "|[ÂÃÅ][¡-¿]|â€"  # partly UTF-8
    "|\ufffd"
)


def read_text(path: str | os.PathLike[str], encoding: str | None = None) -> str:
    """The text of a file, with `\\n` ending each line. A refusal names the file."""
    try:
        return decode(read_bytes(path), encoding)
    except Refused as refusal:
        raise refusal.at(label(path)) from None


def label(path: str | os.PathLike[str]) -> str:
    """The line that heads a refusal of a file."""
    return printable(os.fspath(path)) + ":"


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    """All of a file that is within the size limit."""
    too_big = Refused(f"The file is past {SIZE_LIMIT}. Split it into smaller files.")
    try:
        if Path(path).is_dir():
            raise Refused("This is a folder. Name the files in it.")
        with Path(path).open("rb") as file:
            if os.fstat(file.fileno()).st_size > limits.FILE_BYTES:
                raise too_big
            chunks, size = [], 0
            while chunk := file.read(CHUNK):  # a pipe has no size to ask for
                size += len(chunk)
                if size > limits.FILE_BYTES:
                    raise too_big
                chunks.append(chunk)
    except FileNotFoundError:
        raise Refused("There is no such file. Check its name and folder.") from None
    except (OSError, ValueError) as error:
        why = getattr(error, "strerror", None) or error
        raise Refused(f"The file cannot be read ({why}). If another program has it open, close it.") from None
    return b"".join(chunks)


def decode(data: bytes, encoding: str | None = None) -> str:
    """Bytes as text. A byte-order mark leaves no doubt, so it outranks `encoding`."""
    for start, kind in _NOT_TEXT.items():
        if data.startswith(start):
            raise Refused(f"The file is not plain text: it is {kind}. {_SAVE_AS}")
    if encoding is not None:
        _check_known(encoding)
    encoding = next((name for mark, name in _MARKS.items() if data.startswith(mark)), encoding or _wide(data))
    try:
        text = _lines(data.decode(encoding or "utf-8"))
    except UnicodeError:
        if encoding:
            raise Refused(f"The file is damaged, or is not {printable(encoding)} text. {_NAME_IT}") from None
        text = _lines(data.decode("cp1252", "replace"))
        if "\0" not in text:
            _check_western(text)
    if "\0" in text:
        raise Refused(f"The file is not plain text. {_SAVE_AS}")
    return text


def _check_known(encoding: str) -> None:
    try:
        known = codecs.lookup(encoding).name not in _NOT_FOR_FILES and "a".encode(encoding)
    except (LookupError, ValueError):
        known = False
    if not known:
        raise Refused(f"There is no encoding called {quoted(encoding)}. {_NAME_IT}")


def _wide(data: bytes) -> str | None:
    """UTF-16 with no mark, told by the zero that goes with every digit, space and Latin letter."""
    start = data[:4096]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) / 16 + 4 * min(even, odd):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _lines(text: str) -> str:
    for end in ("\r\r\n", "\r\n", "\r", "\x85", "\u2028", "\u2029"):
        text = text.replace(end, "\n")
    return text.replace("\ufeff", "").removesuffix("\x1a")  # joined files repeat the mark; DOS ends with 1A


def _check_western(text: str) -> None:
    if odd := _MISREAD.search(text, 0, 4 * CHUNK):
        number = text.count("\n", 0, odd.start()) + 1
        before = text[max(0, odd.start() - 12) : odd.start()].rpartition("\n")[2]
        after = text[odd.start() : odd.end() + 12].partition("\n")[0]
        raise Refused(f"line {number}: The letters in {quoted(before + after)} look garbled. {_NAME_IT}")
