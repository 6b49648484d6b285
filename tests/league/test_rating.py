from openskill.models import PlackettLuce

from cricket_score.league.rating import ratings
from tests.league.seasons import result


def rated(*arguments, **options):
    return {row.name: row.rating for _, row in ratings(*arguments, minimum=1, **options).ranked}


def test_sides_get_openskills_rating_in_date_order():
    model = PlackettLuce()
    (ada,), (ben,) = model.rate([[model.rating()], [model.rating()]])
    (ben,), (ada,) = model.rate([[ben], [ada]])
    matches = [result("Ada", "Ben", "5 v 9", number=1, on=2), result("Ada", "Ben", "9 v 5", number=2, on=1)]
    assert rated(matches) == {"Ben": round(1000 + 40 * ben.ordinal()), "Ada": round(1000 + 40 * ada.ordinal())}


def test_a_bigger_team_is_not_taken_to_be_stronger():
    match = result("Rooks", "Pawns", "9 v 5", number=7)
    sides = rated([match])
    players = rated([match], {7: (["Ada", "Ben", "Cy"], ["Di"])})
    assert players == {**dict.fromkeys(["Ada", "Ben", "Cy"], sides["Rooks"]), "Di": sides["Pawns"]}


def test_only_matches_played_to_the_end_count():
    lines = ["abandon", "concede Ada", "4"]
    assert (
        rated([*(result("Ada", "Ben", line) for line in lines), result("Ada", "Ben", "9 v 5", kind="friendly")]) == {}
    )


def test_l8_those_with_few_matches_are_apart_and_a_group_keeps_its_ratings():
    matches = [*[result("Ada", "Ben", "5 v 5")] * 3, result("Cy", "Di", "9 v 5")]
    made = ratings(matches)
    assert [(rank, row.name, row.tied) for rank, row in made.ranked] == [(1, "Ada", 3), (1, "Ben", 3)]
    assert [row.name for row in made.apart] == ["Cy", "Di"]
    assert rated(matches, only={"Di"}) == {"Di": rated(matches)["Di"]}
