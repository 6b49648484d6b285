from cricket_score.club import Club


def test_a_matchs_link_is_the_same_until_it_is_revoked(club):
    club("new Ada Ben --game pg-cricket")
    path = club.json("match link 1")["path"]
    page, _, token = path.partition("#")
    assert (page, club("match link").strip()) == ("/score/pg-cricket", path)
    assert [link.token for link in Club(club.path).phones.links()] == [token]
    assert club.json("match link 1 --revoke")["path"] is None
    assert club.json("match link 1")["path"] != path
    assert "no match 2" in club.refused("match link 2")
