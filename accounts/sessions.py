"""Django's sessions in the database, read with a prepared query, as every page reads one."""

from datetime import datetime
from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from common.prepared import prepared


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        found = _data_of(self.session_key, timezone.now())
        return self.decode(found[0]) if found else super().load()


@prepared
def _data_of(key: str | None, now: datetime) -> QuerySet[Session, str]:
    current = Session.objects.filter(session_key=key, expire_date__gt=now)
    return current.values_list("session_data", flat=True)
