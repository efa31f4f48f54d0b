"""Ties that no tie-break settles."""

from tests.tournaments.outputs import form, honours, inbox, page


def play_a_circle(desk, one, two, three):
    winners = {
        frozenset((one, two)): one,
        frozenset((two, three)): two,
        frozenset((three, one)): three,
    }
    while winners:
        pair = next(frozenset(pair) for pair in desk.live if frozenset(pair) in winners)
        desk.rule(pair, "result", winner=winners.pop(pair))


def test_a_play_off_takes_a_qualifying_place_from_the_better_seed(event):
    desk = event("groups", "ABC", group_size=3)
    desk.do("play-off", 409, players=["C"], reason="Too soon")
    play_a_circle(desk, *"ABC")
    assert desk.live == [("A", "B")]
    desk.do("play-off", players=["C", "B"], reason="Level")
    assert desk.live == [("C", "B")]
    assert [row["place"] for row in desk.state["groups"][0]] == [1, 2, 3]
    assert desk.log[0] == ("The play-off between A, B, C went to C, B.", "Level")


def test_a_knockout_can_wait_for_the_play_off(event, client_of, director):
    desk, client = (
        event("groups", "ABC", group_size=3, wait_for_play_offs=True),
        client_of(director),
    )
    play_a_circle(desk, *"ABC")
    assert (desk.live, inbox(director)) == ([], ["Club night: Group A needs a play-off."])
    console = client.get(f"/tournaments/{desk.id}/console/").text
    action, fields = form(console, "Record the play-off")
    client.post(action, fields | {"winner_of_play_off": "C", "second": "", "reason": "Level"})
    assert desk.live == []
    client.post(action, {"winner_of_play_off": "C", "second": "A", "reason": "Level"})
    assert desk.live == [("C", "A")]


def test_a_play_off_parts_joint_champions_until_a_correction_outdates_it(event):
    desk = event("round_robin", "ABC")
    play_a_circle(desk, *"ABC")
    assert honours(page(desk)) == {"Joint champions": ["A", "B", "C"]}
    desk.do("play-off", 400, players=["B", "b"], reason="Level")
    desk.do("play-off", players=["B"], reason="Level")
    assert honours(page(desk)) == {"Champion": ["B"], "Runner-up": ["A", "C"]}
    assert desk.places == {"B": 1, "A": 2, "C": 2}
    desk.rule("AC", "correct", winner="A")
    assert desk.places == {"A": 1, "B": 2, "C": 3}
