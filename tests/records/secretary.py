"""A club's record kept through the API, and the same ratings worked out with none of its code."""

from math import sqrt

from tests.tournaments.desk import call

HEADER = "Date,Winner,Loser,Length,Event,Score\n"


def sheet(*rows):
    return HEADER + "\n".join(rows)


def replayed(results, starts=None, first=1500, boost=True):
    """Name to rating and experience. A result is (day, winner, loser, length), in order.

    A start is (rating, experience or None, day or None), and includes that day's results.
    """
    starts = starts or {}
    table = {name: [rating, experience or 0] for name, (rating, experience, _) in starts.items()}
    for day, winner, loser, length in results:
        won, lost = (table.setdefault(name, [first, 0]) for name in (winner, loser))
        upset = 1 / (1 + 10 ** ((won[0] - lost[0]) * sqrt(length) / 2000))
        for name, own, sign in ((winner, won, 1), (loser, lost, -1)):
            _, brought, stood = starts.get(name, (None, None, None))
            if stood and day <= stood:
                own[1] += length if brought is None else 0
                continue
            own[0] += sign * 4 * (max(1, 5 - own[1] / 100) if boost else 1) * sqrt(length) * upset
            own[1] += length
    return {name: (round(rating, 5), experience) for name, (rating, experience) in table.items()}


class Secretary:
    def __init__(self, api, club):
        self.api, self.club, self.path = api, club, f"clubs/{club.slug}/"

    def post(self, path, expect=None, **body):
        return call(self.api, path, expect, **body)

    def get(self, path):
        return call(self.api, path, method="get")

    def preview(self, kind, text, expect=None, **body):
        return self.post(f"{self.path}import/{kind}/", expect, text=text, **body)

    def load(self, kind, text, expect=None, **body):
        return self.preview(kind, text, expect, store=True, **body)

    def undo(self, stored):
        return self.post(f"batches/{stored['batch']}/undo/", confirm=True)

    def record(self, winner, loser, length=5, expect=None, **body):
        path = f"{self.path}results/"
        return self.post(path, expect, winner=winner, loser=loser, length=length, **body)

    def rule(self, result, name, expect=None, **body):
        body = {"reason": "A slip", "confirm": True} | body
        return self.post(f"results/{result['id']}/{name}/", expect, **body)

    def to_guest(self, guest, action, expect=None, **body):
        return self.post(f"guests/{self.player(guest).pk}/{action}/", expect, **body)

    def player(self, name):
        return self.club.memberships.get(player__name=name).player

    def rows(self, query=""):
        return {row["name"]: row for row in self.get(f"{self.path}ratings/?{query}")["results"]}

    def ratings(self, query="former=true"):
        """As `replayed` gives them, for everybody who has played or brought a rating."""
        rows = self.rows(query).items()
        return {n: (round(row["rating"], 5), row["experience"]) for n, row in rows if row["rank"]}

    @property
    def results(self):
        return self.get(f"{self.path}results/")["results"]

    @property
    def log(self):
        lines = self.get(f"{self.path}log/")["results"]
        return [(line["author"], line["text"], line["reason"]) for line in lines]
