"""Whatever a secretary does, in whatever order, the list equals a replay from nothing."""

import os
import random
from datetime import date, timedelta
from itertools import count

import pytest

from tests.records.secretary import replayed, sheet

SEEDS = range(int(os.environ.get("BGSITE_TEST_CLUBS", "3")))
STEPS = 35


class Book:
    """Does each thing to the site, and notes on paper what should then be true."""

    def __init__(self, dora, rng):
        self.dora, self.rng = dora, rng
        self.names = ["Ada", "Benedict", "Cyril", "Dorothy", "Ephraim", "Fay", "Gustav", "Hui"]
        self.results, self.starts, self.batches, self.sheets = [], [], [], {}
        self.serial = count()

    def day(self):
        return (date(2025, 1, 1) + timedelta(days=self.rng.randrange(12))).isoformat()

    def made_up(self, names):
        winner, loser = self.rng.sample(names, 2)
        return {"day": self.day(), "pair": [winner, loser], "length": self.rng.choice([1, 5, 11])}

    def members(self):
        return sorted(set(self.dora.rows()) - {"dora"})

    def import_results(self):
        """Each row has an event of its own, by which it is known again."""
        new = [self.made_up(self.names) | {"event": f"E{next(self.serial)}"} for _ in range(4)]
        rows = [",".join([r["day"], *r["pair"], str(r["length"]), r["event"]]) for r in new]
        text = sheet(*self.rng.choice([[], *self.sheets.values()]), *rows)
        questions = self.dora.preview("results", text)["questions"]
        stored = self.dora.load("results", text, answers={q["key"]: "new" for q in questions})
        assert stored["added"] == len(new)
        ids = {each["event"]: each["id"] for each in self.dora.results}
        self.results += [r | {"id": ids[r["event"]], "batch": stored["batch"]} for r in new]
        self.batches.append(stored)
        self.sheets[stored["batch"]] = rows

    def import_members(self):
        day = self.rng.choice([None, self.day()])
        figures = {
            name: (1400 + next(self.serial), self.rng.randrange(600), day)
            for name in self.rng.sample(self.names, 2)
        }
        rows = "".join(f"\n{name},{rating},{exp}" for name, (rating, exp, _) in figures.items())
        stored = self.dora.load("members", f"Name,Rating,Exp{rows}", ratings_date=day)
        self.starts += [[name, figures[name], stored["batch"]] for name in figures]
        self.batches.append(stored)

    def friendly(self):
        if len(members := self.members()) > 1:
            # No sheet has this length: a row just like a friendly would be taken for it.
            new = self.made_up(members) | {"length": 3}
            made = self.dora.record(*new["pair"], new["length"], played_on=new["day"])
            self.results.append(new | {"id": made["id"], "batch": None})

    def correct(self):
        if self.results:
            result = self.rng.choice(self.results)
            self.dora.rule(result, "correct", winner=result["pair"][1])
            self.results.remove(result)
            self.results.append(result | {"pair": result["pair"][::-1], "void": False})

    def void(self):
        if self.results:
            result = self.rng.choice(self.results)
            self.dora.rule(result, "void")
            result["void"] = True

    def merge(self):
        if len(members := self.members()) < 2 or len(self.names) < 5:
            return
        guest, into = self.rng.sample(members, 2)
        met = any(set(each["pair"]) == {guest, into} for each in self.results)
        self.dora.to_guest(guest, "merge", 409 if met else None, into=into, confirm=True)
        if met:
            return
        self.names.remove(guest)
        for each in self.results:
            each["pair"] = [into if name == guest else name for name in each["pair"]]
        if any(name == into for name, *_ in self.starts):
            self.starts = [each for each in self.starts if each[0] != guest]
        self.starts = [[into if name == guest else name, *rest] for name, *rest in self.starts]

    def undo(self):
        if self.batches:
            stored = self.batches.pop(self.rng.randrange(len(self.batches)))
            self.dora.undo(stored)
            self.results = [each for each in self.results if each["batch"] != stored["batch"]]
            self.starts = [each for each in self.starts if each[2] != stored["batch"]]
            self.sheets.pop(stored["batch"], None)

    def expected(self):
        counted = sorted((r for r in self.results if not r.get("void")), key=lambda r: r["day"])
        rows = [(each["day"], *each["pair"], each["length"]) for each in counted]
        return replayed(rows, {name: figures for name, figures, _ in self.starts})


@pytest.mark.parametrize("seed", SEEDS)
def test_the_list_always_equals_a_replay_from_nothing(dora, seed):
    book = Book(dora, rng := random.Random(seed))
    doings = [book.import_results, book.import_members, book.friendly]
    doings += [book.correct, book.void, book.merge, book.undo]
    for doing in rng.choices(doings, weights=[3, 2, 2, 2, 2, 3, 2], k=STEPS):
        doing()
        assert dora.ratings() == book.expected(), doing.__name__
