"""Move each event's options, entrants and log into their new places."""

import re

from django.db import migrations

OPTIONS = (
    *("third_place", "progressive", "last_chance", "replay_final", "rounds", "lives"),
    *("auto_rounds", "double_round", "group_size", "qualifiers"),
)
SUBSTITUTION = re.compile(r"(?P<new>.+) takes the place of (?P<old>.+)\.")


def fill(apps, schema_editor):
    model = apps.get_model
    for event in model("tournaments.Tournament").objects.all():
        event.options = {name: getattr(event, name) for name in OPTIONS}
        event.save(update_fields=["options"])
        lines = list(event.log.order_by("id"))
        model("tournaments.Member").objects.bulk_create(_members(model, event, lines), 500)
        model("activity.Fact").objects.bulk_create(
            (_fact(model, event, line) for line in lines), 500
        )


def _members(model, event, lines):
    """A substitution overwrote its entry's player, who is found from the log and the seats."""
    Member = model("tournaments.Member")
    entries = list(event.entries.select_related("player"))
    earliest = {
        e.pk: Member(entry=e, tournament=event, player=e.player, since=event.created_at)
        for e in entries
    }
    members = list(earliest.values())
    for line in reversed(lines):
        found = None if line.announcement else SUBSTITUTION.fullmatch(line.text)
        new = found and next((m for m in earliest.values() if m.player.name == found["new"]), None)
        old = new and _replaced(model, event, new.entry, found["old"], members)
        if not old:
            if found and _was_deleted(model, found["old"]):
                _rename(lines, found["old"], "a former player")
            continue
        new.since = line.at
        earliest[new.entry_id] = Member(
            entry=new.entry, tournament=event, player=old, since=event.created_at, until=line.at
        )
        members.append(earliest[new.entry_id])
        if old.kind == "deleted" and old.name != found["old"]:
            _rename(lines, found["old"], old.name)
    return members


def _rename(lines, name, new_name):
    whole_name = re.compile(rf"(?<![\w.-]){re.escape(name)}(?![\w-]|\.\w)", re.IGNORECASE)
    for line in lines:
        line.text, line.reason = (whole_name.sub(new_name, t) for t in (line.text, line.reason))


def _was_deleted(model, name):
    """Whether a name could be an account's, is nobody's now, and some account is gone."""
    players = model("accounts.Player").objects
    return (
        re.fullmatch(r"\w[\w.-]{0,29}", name)
        and players.filter(kind="deleted").exists()
        and not players.filter(name=name).exists()
    )


def _replaced(model, event, entry, name, members):
    Player = model("accounts.Player")
    sat = [
        player
        for side, column in enumerate(("first", "second"))
        for player in Player.objects.filter(
            seats__index=side, **{f"seats__match__leg__pairing__{column}": entry}
        )
    ]
    named = Player.objects.filter(name=name)
    others = [
        player
        for player in sat
        if not any(m.entry_id == entry.pk and m.player == player for m in members)
    ]
    candidates = [
        *(player for player in sat if player.name == name),
        *named.filter(memberships__club=event.club_id),
        *named.exclude(key=None),
        *others,
    ]
    return next(iter(candidates), None)


def _fact(model, event, line):
    type_, __ = model("contenttypes.ContentType").objects.get_or_create(
        app_label="tournaments", model="tournament"
    )
    if line.announcement:
        what = {"kind": "tournament.announcement", "text": line.text}
    else:
        what = {"kind": "sentence", "text": line.reason, "data": {"line": line.text}}
    return model("activity.Fact")(
        subject_type=type_,
        subject_id=event.pk,
        actor_id=line.author_id,
        logged=True,
        at=line.at,
        **what,
    )


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0005_members_and_options"), ("activity", "0002_keep_inboxes")]

    operations = [migrations.RunPython(fill)]
