"""An event for people only, over the sockets of a running site."""

from tests.support.services import wait_for


def test_a_socket_with_a_token_cannot_move_but_the_pages_can(site):
    people = {person.name: person for person in (site.person(), site.person())}
    director = next(iter(people.values()))
    club = director.post("clubs/", name=f"Club of {director.name}")["slug"]
    terms = {"name": "Cup", "format": "knockout", "access": "anyone", "people_only": True}
    event = director.post("tournaments/", club=club, **terms)["id"]
    for name, person in people.items():
        person.post(f"tournaments/{event}/entries/", player=name)
    director.post(f"tournaments/{event}/start/")
    [state] = wait_for(lambda: director.get("matches/?status=waiting")["results"], 30, "a match")
    for person in people.values():
        state = person.act(state, "ready")

    mover, (high, low) = people[state["to_act"]], sorted(state["dice"], reverse=True)
    play = {
        "action": "play",
        "decision": state["decision"],
        "play": f"13/{13 - high} 24/{24 - low}",
    }
    if low == 5:
        play["play"] = "24/13"
    with mover.socket(state) as socket:
        socket.send(**play)
        assert socket.next("error")["code"] == "people_only"
    with mover.page_socket(state) as socket:
        socket.next("state")
        socket.send(**play)
        assert socket.next("state")["to_act"] != mover.name
    mover.act(state, "resign")
