"""The season as a static site. Every name here is made up."""

import html
import re

import pytest
from pypdf import PdfReader

from cricket_score.publish import site as publishing
from cricket_score.publish.redact import told_apart
from cricket_score.publish.surnames import Surnames, shortened

SHEETS = """
game: cricket-chess
season: Spring
umpire: Olga Umberto and Pat Quill
venue: At the Lovelaces
side: Red Rooks
players: Ada Lovelace, Sam Kowalski, Sam Kendrick
side: Blue Knights
players: Zoë <i> Wiśniewska, A Lovelase
1 4 b
2 b
join Eve Latecomer for Red Rooks
6 b, 1 b
declare
4 b
1
concede Blue Knights

game: cricket-chess
season: Spring
side: Mira Solomon
side: Ada Lovelace
4
concede Mira Solomon

game: cricket-chess
season: Spring
side: Noor Paperman
side: Ivo Twice
players: Ivo
result 20/8 v 10/8
"""
SURNAMES = "lovela kowalski kendrick niewska latecomer solomon paperman twice umberto quill stranger".split()  # noqa: SIM905


@pytest.fixture
def season(club, tmp_path):
    (tmp_path / "spring.cricket").write_text(SHEETS, encoding="utf-8")
    club.each("import spring.cricket", 'match edit 1 --notes "Tom Stranger was ill"')
    return club


def everything(folder):
    """All that a visitor could read, in lower case."""
    texts = []
    for file in folder.iterdir():
        if file.suffix == ".pdf":
            pdf = PdfReader(file)
            texts += [str(pdf.metadata), str(pdf.outline), *(page.extract_text() for page in pdf.pages)]
        else:
            texts.append(file.read_text(encoding="utf-8"))
        texts.append(file.name)
    return "\n".join(texts).lower()


def cut(done):
    """Each name that a warning says was cut, with what it became."""
    return dict(re.findall(r'(?:Warning: )?(.+?) holds a player.s surname, so it is published as "(.+)"', done.stderr))


def names_listed(done):
    return {kind: found.split(", ") for kind, found in re.findall(r"^  (\w+): (.+)$", done.stdout, re.MULTILINE)}


def test_no_surname_is_published_and_the_club_is_unchanged(season, tmp_path):
    season('player merge "A Lovelase" "Zoë <i> Wiśniewska"')
    season('season dock-points "Red Rooks" 1 --reason "Tom Stranger was rude"')
    season('player group juniors "Ada Lovelace"')
    before = season.path.read_bytes()
    assert "one player: Noor Paperman, Ivo Twice, Mira Solomon and Ada Lovelace" in season("publish site")
    text = everything(tmp_path / "site")
    assert [surname for surname in SURNAMES if surname in text] == []
    assert "juniors" not in text
    card = PdfReader(tmp_path / "site/card-1.pdf").pages[0].extract_text()
    for shown in "Red Rooks", "Blue Knights", "Ada L.", "Sam K. (1)", "Sam K. (2)", "Eve L.", "Olga U., Pat Q.":
        assert shown in card
    assert season.path.read_bytes() == before


def test_a_team_of_itself_is_a_player_and_a_surname_in_a_teams_name_is_cut(club, tmp_path):
    club.each('new "Ada Lovelace" "Okri XI" --players "Ada Lovelace" --players "Ben Okri, Cy"', "ball 4")
    club('team add "Ada Lovelace" --players "Ada Lovelace"')
    assert cut(club.run("publish site")) == {"Okri XI": "O. XI"}
    assert not re.findall("lovelace|okri", everything(tmp_path / "site"))


def played(season, first, ours, second="Cy Young", theirs="Cy Young"):
    sides = f"side: {first}\nplayers: {ours}\nside: {second}\nplayers: {theirs}"
    return f"game: cricket-chess\nseason: {season}\nrules: batters=1\n{sides}\n4 b\nb\n\n"


def test_whole_names_in_any_title_are_shortened_and_surnames_from_any_season_are_warned_of(club, tmp_path):
    sheets = [
        played("Ada Lovelace Cup", "Ada Lovelace & Ben Stokes", "Ada Lovelace, Ben Stokes"),
        played("Ada Lamb Cup", "ADA-LAMB's XI", "Ada Lamb, Tom Baker Jr"),
        played("Okri Shield", "Baker Boys", "Ben Okri, Tom Baker Jr"),
        played("Okri Shield", "Okri Unseen", "Ben Okri", "Di", "Di"),
        played("Okri Shield", "Ivo Twice", "Ivo"),
        played("Tom Baker Trophy", "Di", "Di"),
    ]
    (tmp_path / "all.cricket").write_text("".join(sheets), encoding="utf-8")
    club.each("import all.cricket", 'settings club "The Ben Stokes Club"', 'player rename Di "Di Prince"')
    done = club.run('publish site --season "Tom Baker Trophy"')
    assert cut(done) == {"Okri Shield": "O. Shield", "Baker Boys": "B. Boys", "Okri Unseen": "O. Unseen"}
    assert "for Tom Baker Trophy" in done.stdout
    text = html.unescape(everything(tmp_path / "site"))
    assert [name for name in ("lovelace", "stokes", "lamb", "baker", "okri", "twice") if name in text] == []
    for shown in ">ada l. (1) & ben s.<", "ada l. (2)'s xi", "ada l. (1) cup", "tom b. trophy", "the ben s. club":
        assert shown in text


def test_the_surnames_in_teams_umpires_and_boards_are_cut_and_every_name_is_listed(club, tmp_path):
    sheets = [
        played("Spring", "The Okafors", "Chidi Okafor, Ngozi Okafor"),
        played("Spring", "Smythe's Stars", "Tom Smythe-Jones, Eve"),
        played("Spring", "Ada Lovelace & Ben Smith", "Ada, Ben"),
        played("Spring", "Mira Solomon's XI", "Mira, Eve"),
        played(
            "Spring", "Okafor Rovers", "Okafor Rovers", "Noor Paperman and Ivo Twice", "Noor Paperman and Ivo Twice"
        ),
    ]
    (tmp_path / "all.cricket").write_text("".join(sheets), encoding="utf-8")
    club.each("import all.cricket", 'settings club "Jones Road"', 'team add Unseen --players "Al Absent"')
    club.each('match edit 1 --umpire "Lovelace, Ada"', 'match edit 2 --umpire "Umberto, Olga"')
    club('fixtures make "The Okafors" "Okafor Rovers" --start 2030-01-01')
    club("""fixtures move "The Okafors" "Okafor Rovers" 2030-01-02 --board "Young's" """)
    done = club.run("publish site")
    text = html.unescape(everything(tmp_path / "site"))
    assert not re.findall("lovelace|okafor|umberto|smythe|jones|smith|solomon|paperman|twice|young", text)
    assert names_listed(done) == {
        "Players": [
            "Ada",
            "Ben",
            "Chidi O.",
            "Cy Y.",
            "Eve",
            "Mira",
            "Ngozi O.",
            "Noor P. and Ivo T.",
            "O. R.",
            "Tom S.",
        ],
        "Teams": ["Ada L. & Ben S.", "Mira S.'s XI", "S.'s Stars", "The O."],
        "Seasons": ["Spring"],
        "Boards": ["Y.'s"],
        "Umpires": ["Ada L.", "Olga U."],
        "Club": ["J. Road"],
    }


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Lovelace, Ada", "Ada L."),
        ("LOVELACE Ada", "Ada L."),
        ("Lovelace", "L."),
        ("Lovelace's dad", "L.'s D."),
        ("Ada, Mira", "Ada, Mira"),
        ("Kowalski, Sam; Quill, Pat", "Sam K. (1), Pat Q."),
        ("van Stranger, Tom", "Tom S."),
        ("Olga Umberto, Pat Quill", "Olga U., Pat Q."),
    ],
)
def test_an_umpire_is_shortened_however_they_are_written(season, tmp_path, typed, shown):
    season.each("match void 1", f'match edit 2 --umpire "{typed}"', "publish site")
    assert f"Umpire ({shown})" in PdfReader(tmp_path / "site/card-2.pdf").pages[0].extract_text()


@pytest.mark.parametrize(
    ("title", "shown"),
    [
        ("THE JONESES", "THE J."),
        ("Smythe-Jones XI", "S.-J. XI"),
        ("SmytheJones", "S."),
        ("Wisniewska2", "W.2"),
        ("TeamOBrien", "T."),
        ("The O'Briens", "The O'B."),
        ("Obriens United", "O. United"),
        ("García Rovers", "G. Rovers"),
        ("Lee Van Rovers", "Lee Van Rovers"),
        ("Iceberg A", "Iceberg A"),
        ("The Murphies", "The M."),
        ("शर्मा XI", "श. XI"),
    ],
)
def test_a_surname_is_cut_in_any_spelling_and_other_words_stay(title, shown):
    people = "Tom Smythe-Jones", "Zoë Wiśniewska", "Pat O'Brien", "Ana Garcia Lopez", "Jo van Berg", "Sam A", "राम शर्मा"
    people += ("Eve Murphy",)
    assert Surnames({person: shortened(person) for person in people}).cut(title) == shown


def test_a_first_name_that_is_anothers_surname_stays_with_a_warning(club):
    club.each('new Rooks Pawns --players "James Smith, Al" --players "Ada James, Bo"', "ball 4")
    done = club.run("publish site")
    assert "James S." in names_listed(done)["Players"]
    assert "James is also a player's surname" in done.stderr


def test_an_old_card_loses_a_surname_once_the_club_knows_it(season, tmp_path):
    season.each("match edit 2 --umpire Newcomer", "match edit 2 --umpire Other", "undo --match 2")
    assert "Newcomer" in names_listed(season.run("publish site"))["Umpires"]
    season('player add "Al Newcomer"')
    assert "N." in names_listed(season.run("publish site"))["Umpires"]
    assert "newcomer" not in everything(tmp_path / "site")


def test_a_name_that_is_not_published_is_not_warned_of(season):
    season('team add "Solomon XI" --players "Al, Bo"')
    assert season.run("publish site").stderr == ""


def test_every_link_is_relative_and_every_page_is_reached(season, tmp_path):
    season("publish site --full-names")
    site = tmp_path / "site"
    pages = "".join(file.read_text(encoding="utf-8") for file in site.glob("*.html"))
    addresses = {each for each in re.findall(r'(?:href|src)="([^"]*)"', pages) if not each.startswith("data:")}
    assert addresses == {file.name for file in site.iterdir()} - {"published.txt"}
    assert "Zoë &lt;i&gt; Wiśniewska" in pages
    assert "Tom Stranger was ill" in pages
    assert "<script" not in pages


def test_publishing_again_leaves_no_stale_page_and_keeps_the_users_own(season, tmp_path):
    site = tmp_path / "site"
    season("publish site --full-names")
    for own in site / "card-99.html", tmp_path / "outside.html":
        own.write_text("mine", encoding="utf-8")
    with (site / "published.txt").open("a", encoding="utf-8") as listed:
        listed.write("../outside.html\n")
    season.each("match void 2", "publish site")
    assert not list(site.glob("card-2.*"))
    assert [surname for surname in SURNAMES if surname in everything(site)] == []
    assert (site / "card-99.html").exists()
    assert (tmp_path / "outside.html").exists()


@pytest.mark.parametrize("name", ["index.html", "published.txt"])
def test_a_file_of_the_users_is_never_replaced(season, tmp_path, name):
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / name).write_text("mine", encoding="utf-8")
    assert name in season.refused("publish site")
    assert everything(tmp_path / "site") == f"mine\n{name}"


def test_a_refusal_makes_no_folder(club, tmp_path):
    assert "no season yet" in club.refused("publish site")
    club("season new Spring")
    assert "Did you mean Spring" in club.refused("publish site --season Sprng")
    assert "is a file" in club.refused("publish club.db")
    assert not (tmp_path / "site").exists()
    club("publish site")
    assert "Spring" in (tmp_path / "site/index.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("Ada", "Ada"),
        ("Mary-Jane van der Berg", "Mary-Jane B."),
        ("Sam K", "Sam K."),
        ("A.Lovelace", "A L."),
        ("Ada Lovelace 2", "Ada L."),
        ("Анна Иванова", "Анна И."),
        ("Tom Baker Jr", "Tom B."),
        ("Tom Baker snr.", "Tom B."),
        ("Tom Baker III", "Tom B."),
        ("Tom Baker 2nd", "Tom B."),
        ("Tom Baker (Junior)", "Tom B."),
        ("Tom Senior", "Tom S."),
        ("Tom Jr", "Tom Jr"),
        ("Player 12", "Player 12"),
        ("...", "..."),
    ],
)
def test_a_name_is_shortened(name, short):
    assert shortened(name) == short


def test_short_names_never_clash_with_each_other_or_a_team():
    short = told_apart(["Sam King", "sam k", "Sam Lee", "Al Bo"], ["Al B.", "Sam K. (1)"])
    assert short == {"Sam King": "Sam K. (2)", "sam k": "sam K. (3)", "Sam Lee": "Sam L.", "Al Bo": "Al B. (1)"}


def contents(folder):
    """Each page, and the text of each PDF."""
    return {
        file.name: PdfReader(file).pages[0].extract_text() if file.suffix == ".pdf" else file.read_bytes()
        for file in folder.iterdir()
        if file.name != "published.txt"
    }


@pytest.mark.parametrize(
    "change",
    [
        "log edit 1 6 --match 2",
        "match void 2",
        'player rename "Mira Solomon" "Mira Tate"',
        'player merge "Sam Kendrick" "Sam Kowalski"',
        'team add Pawns --players "Ada Lamb"',
        'team add "Red Rooks" --players "Ada Lovelace"',
        "season edit --name Summer",
        "settings dates mdy",
    ],
)
def test_publishing_again_gives_what_publishing_afresh_does(season, tmp_path, change):
    season.each("publish site", change, "publish site", "publish fresh")
    assert contents(tmp_path / "site") == contents(tmp_path / "fresh")


def test_publishing_again_makes_only_what_has_changed_or_been_spoilt(season, tmp_path, monkeypatch):
    season("publish site")
    (tmp_path / "site/card-3.html").write_text("spoilt", encoding="utf-8")
    made, scorecard = [], publishing.scorecard
    monkeypatch.setattr(publishing, "scorecard", lambda *given: made.append(given[-1]) or scorecard(*given))
    season.each("log edit 1 6 --match 2", "publish site")
    assert sorted(made) == [2, 3]
