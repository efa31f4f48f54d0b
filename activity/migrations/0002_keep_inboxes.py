"""Keep each line of each inbox, as a fact of the kind `sentence`."""

import re

from django.db import migrations

NAME = r"(?P<name>\w[\w.-]{0,29})"
# Where the first release put an account's name in a line.
NAMED = [
    re.compile(pattern.replace("NAME", NAME))
    for pattern in (
        r"^NAME (offers you a rematch|challenges you|declined your challenge|asks to join|has been reported)",
        r"^NAME (says that they are your guest|reports that )",
        r"^(Your match against|It is your turn against) NAME( is ready|\.$)",
        r" reports that NAME won ",
        r": play NAME now, to \d+\.$",
        r": NAME (has entered you|invites you to enter)\.$",
        r"(: won by|,) NAME(?=\.$|,)",
        r"( won|^The result of) NAME – ",
        r" – NAME(\.| is disputed\.)$",
    )
]


def keep_inboxes(apps, schema_editor):
    model = apps.get_model
    Fact, Notification = model("activity.Fact"), model("activity.Notification")
    Player = model("accounts.Player")
    names = set(Player.objects.values_list("name", flat=True))
    names |= set(model("clubs.Membership").objects.values_list("known_as", flat=True))
    some_are_gone = Player.objects.filter(kind="deleted").exists()
    subject_of = _subjects(model)
    for old in model("accounts.Notification").objects.order_by("created_at", "id").iterator():
        is_announcement = not old.key and old.url.startswith("/tournaments/")
        line = (
            _without_the_deleted(old.text, names)
            if some_are_gone and not is_announcement
            else old.text
        )
        data = {"line": line, "address": old.url}
        fact = Fact.objects.create(
            kind="sentence", data=data, at=old.created_at, **subject_of(old.url)
        )
        Notification.objects.create(
            player_id=old.player_id, fact=fact, key=old.key, read=old.read, mail_due=old.mail_due
        )


def _without_the_deleted(line, names):
    """An account that was deleted before the upgrade left its name in other people's inboxes."""
    for pattern in NAMED:
        if pattern.pattern.startswith("(: won by") and ": won by " not in line:
            continue
        for found in reversed(list(pattern.finditer(line))):
            if found["name"] not in names:
                line = f"{line[: found.start('name')]}a former player{line[found.end('name') :]}"
    return line[0].upper() + line[1:] if line.startswith("a former player") else line


def _subjects(model):
    """Gives a function from a line's address to the columns that say what it is about."""
    events = dict(model("tournaments.Pairing").objects.values_list("pk", "tournament"))
    clubs = dict(model("clubs.Club").objects.values_list("slug", "pk"))

    def subject_of(url):
        part, key = [*url.strip("/").split("/"), ""][:2]
        app, name, pk = {
            "matches": ("games", "match", key),
            "tournaments": ("tournaments", "tournament", key),
            "pairings": (
                "tournaments",
                "tournament",
                events.get(int(key)) if key.isdecimal() else None,
            ),
            "clubs": ("clubs", "club", clubs.get(key)),
        }.get(part, ("", "", None))
        if not pk:
            return {}
        type_, __ = model("contenttypes.ContentType").objects.get_or_create(
            app_label=app, model=name
        )
        return {"subject_type": type_, "subject_id": str(pk)}

    return subject_of


class Migration(migrations.Migration):
    dependencies = [
        ("activity", "0001_initial"),
        ("clubs", "0001_initial"),
        ("tournaments", "0001_initial"),
    ]

    operations = [migrations.RunPython(keep_inboxes)]
