"""An imported match for somebody to study, in which a weak bot played their side."""

from dataclasses import replace

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Player
from analysis import services as analysis
from bots.levels import LEVELS
from games.formats import read_match, write_mat
from games.formats.apart import Reading
from games.imports import services as imports
from games.imports.models import UploadedFile

from . import playing
from .models import Demo


def give(demo: Demo, owner: Player) -> None:
    event = _("Demo: a bot played your side")
    record = playing.play_offline([LEVELS[0], LEVELS[3]], 1)
    record = replace(record, players=(owner.name, _("Holly (demo bot)")), event=event)
    reading = Reading.of(read_match(write_mat(record).encode()))
    with transaction.atomic():
        status, remarks, match = imports.store(owner, reading)
        upload = owner.uploads.create()
        UploadedFile.objects.create(
            upload=upload, name="demo.mat", status=status, remarks=remarks, match=match
        )
        demo.uploads.add(upload)
        if match:
            match.refresh_from_db()
            analysis.queue_report(match, playing.PLIES)
