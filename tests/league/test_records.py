from cricket_score.league.records import fallen, records
from cricket_score.match.summary import Figures
from tests.league.seasons import result

MATCHES = [
    result("Rooks", "Pawns", "50 v 20", number=1, on=1),
    result("Rooks", "Pawns", "30 v 44/5", number=2, on=2),
    result("Rooks", "Pawns", "99 v 1", number=3, kind="friendly"),
    result("Rooks", "Pawns", "1", "abandon", number=4),
]
LINES = [
    (2, Figures("Ben", runs=30, highest=16, highest_not_out=True, wickets=4, best_wickets=4, best_conceded=9)),
    (1, Figures("Ada", runs=20, highest=16, sixes=2, wickets=4, best_wickets=4, best_conceded=11)),
    (3, Figures("Cy", runs=90, highest=90)),
]


def test_the_bests_come_from_league_and_knockout_matches_and_may_be_shared():
    found = records(MATCHES * 2, LINES * 2)
    assert {record.name: [f"{feat.holder} {feat.text}" for feat in record.feats] for record in found} == {
        "highest-score": ["Ada 16", "Ben 16*"],
        "most-runs": ["Ben 30"],
        "most-sixes": ["Ada 2"],
        "best-bowling": ["Ben 4/9"],
        "highest-total": ["Rooks 50/8"],
        "lowest-total": ["Pawns 20/8"],
        "win-by-runs": ["Rooks 30 runs"],
        "win-by-wickets": ["Pawns 3 wickets"],
        "highest-chase": ["Pawns 31"],
    }


def test_a_record_falls_only_when_an_earlier_one_is_beaten():
    match, lines = result("Rooks", "Pawns", "50 v 25", number=5), [Figures("Di", runs=17, highest=17, sixes=2)]
    news = ["Club record! Highest score: 17 by Di, beating 16 by Ada."]
    assert fallen(match, lines, MATCHES, LINES) == news
    assert fallen(match, lines, [*MATCHES, match], [*LINES, (5, lines[0])]) == news
    assert fallen(match, lines, [], []) == []
    assert fallen(match._replace(kind="friendly"), lines, MATCHES, LINES) == []
