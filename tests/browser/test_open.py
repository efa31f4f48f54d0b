"""A weekend's open: 48 players, two divisions, re-entries, two blitz brackets and 12 tables."""

from playwright.sync_api import expect

from .test_club_night import desk_of, press, shot

TABLES = 12
FEES = {"entry_fee": 50, "re_entry_fee": 25, "kept_percent": 10}


class Room:
    """Enters results through the API, and checks after each that nobody is in two places."""

    def __init__(self, director, path, strength):
        self.director, self.path, self.strength = director, path, strength
        self.fullest, self.waited_for = 0, set()

    def look(self):
        state = self.director.get(self.path)
        people = [name for pairing in state["in_play"] for name in pairing["players"]]
        tables = [pairing["table"] for pairing in state["in_play"]]
        assert len(set(people)) == len(people)
        assert len(set(tables)) == len(tables)
        assert set(tables) <= set(range(1, TABLES + 1))
        self.fullest = max(self.fullest, len(tables))
        self.waited_for |= {pairing["hold"] for pairing in state["waiting"]}
        return state["in_play"]

    def play(self, wanted=lambda pairing: True):
        while pairing := next(filter(wanted, self.look()), None):
            winner = min(pairing["players"], key=self.strength.index)
            self.director.post(f"pairings/{pairing['id']}/result/", winner=winner)


def test_an_open_is_run_to_the_right_places_and_prizes(site, new_page):
    director, ann = site.person("dora"), site.person("ann")
    club = director.post("clubs/", name="The Anchor")["slug"]
    page = new_page(site, director)
    page.goto(f"/clubs/{club}/opens/new/")
    page.get_by_label("Name").fill("Spring Open")
    page.get_by_label("Tables").fill(str(TABLES))
    press(page, "Create the open")
    url, number = page.url, int(page.url.split("/")[-2])
    press(page, "Add blitz brackets", "link")
    press(page, "Create the tournament")
    blitz = page.url.split("/")[-2]
    page.goto("about:blank")

    top, lower = [f"Champ {n}" for n in range(1, 24)], [f"Inter {n}" for n in range(1, 25)]
    usual = {"club": club, "open": number, "mode": "over_the_board", "seeding": "manual"}
    usual |= {"re_entries": 1, "re_entry_minutes": 90, "match_length": 9, "check_in": True}
    championship = director.post("tournaments/", name="Championship", format="consolation", **usual)
    intermediate = director.post("tournaments/", name="Intermediate", **usual)
    paths = [f"tournaments/{each['id']}/" for each in (championship, intermediate)]
    for path, names in zip(paths, (top, lower), strict=True):
        director.post(f"{path}entries/import/", text="\n".join(names), store=True)
        director.api.patch(f"{path}prizes/", json=FEES | {"side_pool_fee": 20}).raise_for_status()
    fees = {"entry_fee": 10, "percentages": [75, 25]}
    director.api.patch(f"tournaments/{blitz}/prizes/", json=fees).raise_for_status()

    # The 48th registers from her phone, and is seeded last.
    phone = new_page(site, ann, "phone")
    phone.goto(url)
    phone.get_by_label("Championship").check()
    press(phone, "Register")
    expect(phone.locator("#registration")).to_contain_text("Checked in")
    page.goto(f"{url}desk/")
    for name in (f"Paid {ann.name}", f"Side pool {ann.name}", "Side pool Champ 2"):
        press(page, name)
    shot(page, "open-desk")
    press(page, "Console", "link")
    press(page, "Start Championship")
    press(page, "Start Intermediate")
    expect(phone.locator(".next-match")).to_contain_text("You play Champ 9 at table 2, to 9")
    shot(phone, "open-phone")
    room = Room(director, f"opens/{number}/", [ann.name, *top, *lower])
    assert len(room.look()) == TABLES

    # The wrong name is tapped and undone. She loses, and re-enters in the other half.
    press(page, f"{ann.name} won")
    with page.expect_navigation():
        page.locator("#last-result").get_by_role("button").click()
    press(page, "Champ 9 won")
    press(page, f"Re-enter {ann.name}")
    expect(page.locator("main")).to_contain_text(f"{ann.name} re-enters, and plays Champ 7")
    expect(desk_of(page, ann.name)).to_contain_text("Waiting for a table")
    shot(page, "open-console")
    wall = new_page(site)
    wall.clock.install()
    wall.goto(f"{url}wall/")
    expect(wall.locator(".table-number")).to_have_count(TABLES)
    shot(wall, "open-wall")
    for __ in range(6):
        wall.locator(".slide .wall-pane").first.evaluate("pane => pane.scrollTo(0, 1e6)")
        wall.clock.run_for(12_000)
        if wall.locator("#slides").evaluate("slides => slides.scrollLeft"):
            break
    expect(wall.locator(".slide").nth(1)).to_be_in_viewport(ratio=0.9)
    for each in (wall, phone):
        each.close()
    page.goto("about:blank")

    room.play(lambda pairing: (pairing["flight"], pairing["round"]) == ("main", 1))
    loser = next(e for e in director.get(paths[1])["entries"] if e["player"] == "Inter 20")
    director.post(f"entries/{loser['id']}/re-enter/", reason="Paid again")
    # Most of the first blitz are still in the championship, which comes first.
    director.post(f"tournaments/{blitz}/entries/import/", text="\n".join(top[9:17]), store=True)
    second = director.get(room.path)["events"][-1]
    assert (second["name"], second["status"]) == ("Blitz 2", "open")
    for path in paths:
        director.post(f"{path}close-re-entry/")
    for name in lower[16:]:
        director.post(f"{room.path}register/", guest=name, events=[second["id"]])
    room.play()
    assert (room.fullest, room.waited_for) == (TABLES, {"players", "table", "re_entries"})

    standings = [director.get(path)["standings"] for path in paths]
    assert [len(rows) for rows in standings] == [24, 24]
    assert [[(row["place"], row["player"]) for row in rows[:3]] for rows in standings] == [
        [(1, ann.name), (2, "Champ 1"), (3, "Champ 2")],
        [(1, "Inter 1"), (2, "Inter 2"), (3, "Inter 3")],
    ]
    page.goto(f"{url}prizes/")
    shot(page, "open-prizes")
    # 24 fees of 50 and a re-entry of 25, less a tenth, leave 1,102.50 in each division.
    expect(page.locator(f"#prizes-{championship['id']} tbody tr")).to_have_text(
        [
            *(f"1st {ann.name} 551.25", "2nd Champ 1 330.75", "3rd Champ 2 220.50"),
            *(f"1st {ann.name} 25.00", "2nd Champ 2 15.00"),
        ],
        use_inner_text=True,
    )
    expect(page.locator(f"#prizes-{intermediate['id']} tbody tr")).to_have_text(
        ["1st Inter 1 551.25", "2nd Inter 2 330.75", "3rd= Inter 3 110.25", "3rd= Inter 4 110.25"],
        use_inner_text=True,
    )
    for event, winner in ((blitz, "Champ 10"), (second["id"], "Inter 17")):
        first = page.locator(f"#prizes-{event} tbody tr").first
        expect(first).to_have_text(f"1st {winner} 60.00", use_inner_text=True)
    expect(page.locator("#winnings tr").last).to_contain_text("2,405.00")
