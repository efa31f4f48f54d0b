from tests.tournaments.desk import let_time_pass


def test_players_are_paired_again_as_they_finish_but_not_twice_running(event):
    desk = event("arena", list("ABCDE"))
    assert desk.live == [("A", "B"), ("C", "D")]
    desk.beat("A", "B")
    assert desk.live == [("C", "D"), ("E", "B")]
    desk.beat("C", "D")
    assert desk.live == [("E", "B"), ("A", "C")]

    four = event("arena", list("FGHI"))
    four.beat("F", "G")
    assert four.live == [("H", "I")]
    two = event("arena", list("JK"))
    two.beat("J", "K")
    assert len(two.live) == 1


def test_people_come_and_go_until_the_time_is_up(
    event, ann, bob, cyd, api_of, client_of, monkeypatch
):
    desk = event("arena", [ann, bob], mode="over_the_board", play_minutes=30)
    assert "Join the arena" in client_of(cyd).get(f"/tournaments/{desk.id}/").text
    desk.do("enter", api=api_of(cyd))
    desk.do("enter", 409, api_of(cyd))
    desk.beat(ann, bob)
    assert desk.live == [("cyd", "bob")]
    desk.entry(ann, "withdraw", api=api_of(ann), confirm=True)
    desk.beat(bob, cyd)
    desk.do("enter", api=api_of(ann))
    desk.beat(bob, cyd)
    assert desk.live == [("ann", "bob")]

    let_time_pass(30, monkeypatch)
    desk.entry(cyd, "withdraw", api=api_of(cyd), confirm=True)
    desk.do("enter", 409, api_of(cyd))
    desk.beat(bob, ann)
    assert (desk.state["status"], desk.places) == ("finished", {"bob": 1, "ann": 2, "cyd": 3})


def test_a_no_show_is_not_paired_again(event, ann, bob, cyd, monkeypatch):
    desk = event("arena", [ann, bob, cyd], no_show_minutes=1)
    desk.rule((ann, bob), "forfeit", player="bob")
    desk.play(ann, cyd)
    assert [set(pair) for pair in desk.live] == [{"ann", "cyd"}]
