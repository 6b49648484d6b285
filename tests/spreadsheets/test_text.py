import pytest

from cricket_score.errors import Refused
from cricket_score.text_files import decode, read_text

WESTERN = "Zoë’s Bishops – “Müller”, João, Þórður, Søren, RENÉE, O‘Neill, Šárka, £2, ½\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_ordinary_encodings_and_line_ends_need_no_option(encoding, end):
    assert decode((WESTERN * 2).replace("\n", end).encode(encoding)) == WESTERN * 2


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Иван", "cp1251"),
        ("Νίκος", "cp1253"),
        ("Łukasz", "cp1250"),
        ("Wałęsa", "cp1250"),
        ("Zoë", "mac-roman"),
        ("René", "mac-roman"),
        ("Müller", "mac-roman"),
        ("O’Brien", "mac-roman"),
        ("山田太郎", "gbk"),
    ],
)
def test_another_encoding_is_asked_for_and_then_read(name, encoding):
    data = f"player\n{name}\n".encode(encoding)
    with pytest.raises(Refused, match=r"line 2: .*--encoding"):
        decode(data)
    assert decode(data, encoding) == f"player\n{name}\n"


def test_a_file_in_two_encodings_is_refused():
    with pytest.raises(Refused, match="garbled"):
        decode("Zoë\n".encode() + "Zoë\n".encode("cp1252"))


def test_a_byte_order_mark_outranks_the_option():
    assert decode("Zoë".encode("utf-8-sig"), "cp1251") == "Zoë"


@pytest.mark.parametrize("encoding", ["klingon", "", "hex", "rot13", "punycode", "a\0", "\udc80"])
def test_an_unknown_encoding_is_refused(encoding):
    with pytest.raises(Refused, match="no encoding called"):
        decode(b"player", encoding)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"%PDF-1.7", "a PDF"),
        (b"{\\rtf1", "Make Plain Text"),
        (b"PK\x03\x04", "Word"),
        (b"\xd0\xcf\x11\xe0", "old Excel"),
        (bytes(range(256)), "not plain text"),
        (b"\xff\xfea", "damaged"),
    ],
)
def test_what_is_not_text_is_refused_by_name(tmp_path, data, cause):
    (tmp_path / "friday.txt").write_bytes(data)
    with pytest.raises(Refused, match=f"friday.txt:\n.*{cause}"):
        read_text(tmp_path / "friday.txt")


def test_a_missing_file_or_a_folder_is_refused(tmp_path):
    with pytest.raises(Refused, match="no such file"):
        read_text(tmp_path / "missing.csv")
    with pytest.raises(Refused, match="folder"):
        read_text(tmp_path)
    with pytest.raises(Refused, match="cannot be read"):
        read_text("a\0b")
