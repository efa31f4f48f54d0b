from collections.abc import Iterator

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from activity.notices import Notice
from clubs.actions.fields import Number, Values
from common.errors import Invalid
from tournaments.models import Pairing
from tournaments.models.opens import MOST_TABLES
from tournaments.notices.base import PairingNotice, about
from tournaments.ruling import PairingRuling
from tournaments.services import calling, progress


class TableChanged(PairingNotice, kind="pairing.table_changed"):
    sentence = _("%(pairing)s moves to table %(table)s.")
    table: int

    def key(self) -> str:
        return self.subject.topic


class ChangeTable(PairingRuling):
    """Move a match that has been called to another table. Any match there takes this one's."""

    name = "table"
    title = _("Change the table")
    help = _("If a match is at that table, the two change places.")
    position = 5
    touches_draw = False
    needs_reason = False
    fields = {"table": Number(_("Table"), most=MOST_TABLES)}
    displaced: Pairing | None = None

    def obstacle(self) -> str:
        if obstacle := super().obstacle():
            return obstacle
        if not (self.subject.table and self.subject.opened_at):
            return gettext("%(pairing)s has not been called to a table.") % {
                "pairing": self.subject
            }
        return ""

    def apply(self, table: int) -> Iterator[Notice]:
        pairing, count = self.subject, self.tournament.table_count or 0
        assert pairing.table
        if table > count:
            raise Invalid(_("The tables are numbered from 1 to %(count)s.") % {"count": count})
        if table == pairing.table:
            return
        calling.lock(self.tournament.club_id)
        self.displaced = calling.at_tables(self.tournament).filter(table=table).first()
        moves = [(self.displaced, pairing.table)] if self.displaced else []
        for moved, number in (*moves, (pairing, table)):
            Pairing.objects.filter(pk=moved.pk).update(table=number)
            notice = TableChanged(**about(moved), **self.signed, table=number)
            self.message = notice.describe()
            yield notice

    def run(self, body: Values) -> None:
        super().run(body)
        if self.displaced and self.displaced.tournament != self.tournament:
            # Only now, so that no two events are locked at once.
            progress.advance(self.displaced.tournament)
