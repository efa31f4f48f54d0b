"""What an upgrade may change in the API's answers, under the words of CHANGELOG.md that list it.

Each pattern must match at least one whole line from `answers.differences`.
"""

CORRECTIONS = {
    "Private clubs that anyone could join now take requests.": [
        r"(Back Room: |clubs/ results\[Back Room\]) joining: open -> request",
    ],
    "A standing's `place` is null, and empty in standings.csv, while that player is still in": [
        r"(Consolation|Demo Club Night|Early Substitutes|Groups|Unconfirmed 2): "
        r"( standings\[.*\] place: 1 -> None|standings.csv\[.*\] Place: 1 -> )",
        r"Demo Club Night: +standings(.csv)?: in another order",
    ],
    "A conceded match is exported so that GNU Backgammon reaches the same score.": [
        r"(?s)online match: export.mat: .* -> .*; Conceded in game 1\..*",
    ],
    "Inbox lines that name an account which was deleted before the upgrade now say": [
        r"\w+: me/notifications/ \S+ text: (.*)Gordon(.*) -> \1[Aa] former player\2",
    ],
    "A deleted account's name is taken out of every inbox, log and report": [
        r".*Substitutes: log/ \S+ \w+: (.*)Gordon(.*) -> "
        r"\1(Former player \d+|[Aa] former player)\2",
    ],
    "a no-show earns no points in a season race": [
        r"Season:  standings(: in another order|\[.*\] place: .*)",
        r"Season:  standings\[(ann|bob|cyd|dan|Former player \d+)\] points: .*",
        r"Season:  standings\[hal\]: .* -> None",
    ],
    "No place lies outside the field.": [
        r"Empty Final: +standings(.csv)?\[(cyd|dan)\] [Pp]lace: 4 -> 3",
    ],
    "A correction or a void takes a result that the players had confirmed off the site's": [
        r"(eve: me/|fay: me/|players/(eve|fay)/) (experience: 3 -> 0|rating: .* -> 1500.0)",
        r"players/ results\[(eve|fay)\]: .* -> None",
    ],
    "Somebody who leaves a round robin with under half their matches played has their results": [
        r"(Round Robin|Groups):  pairings\[\d+\] "
        r"(status: finished -> void|walkover: True -> False|winner: \w+ -> None)",
        r"Round Robin: +standings.*",
        r"Groups: +(groups\[0\]|standings(.csv)?)\[(ann|dan|eve|hal)\] .*",
    ],
    "An unconfirmed report of a result is dropped once its pairing is decided": [
        r"Unconfirmed 1:  pairings\[\d+\] report: .* -> None",
    ],
}
