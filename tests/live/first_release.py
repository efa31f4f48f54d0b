"""Fill an empty database as the first release would have: `python -m tests.live.first_release`."""

import django

MIGRATIONS = {
    "accounts": "0002_visitors_bots_and_branding",
    "analysis": "0002_plies",
    "auth": "0012_alter_user_first_name_max_length",
    "contenttypes": "0002_remove_content_type_name",
    "games": "0002_tutored",
    "knox": "0009_extend_authtoken_field",
    **dict.fromkeys(
        ["clubs", "common", "demo", "imports", "learn", "ratings", "sessions", "tournaments"],
        "0001_initial",
    ),
}
GUESTS = ["Pat O'Dell", "Pat O’Dell"]


def fill():
    """A public club and a private one that anybody can join, each with a public match."""
    from django.db import connection
    from django.db.migrations.executor import MigrationExecutor

    from games.engine import Rules, new_match
    from games.engine.codec import encode

    model = MigrationExecutor(connection).migrate(list(MIGRATIONS.items())).apps.get_model
    guests = [model("accounts.Player").objects.create(name=name, kind="guest") for name in GUESTS]
    for slug in ("public", "private"):
        club = model("clubs.Club").objects.create(name=slug, slug=slug, private=slug == "private")
        match = model("games.Match").objects.create(
            id=slug,
            club=club,
            source="over_the_board",
            length=1,
            rated=False,
            rules=encode(Rules(1)),
            stored_state=encode(new_match(Rules(1))),
        )
        for index, guest in enumerate(guests):
            model("games.Seat").objects.create(match=match, index=index, player=guest)


if __name__ == "__main__":
    django.setup()
    fill()
