"""What a beginner gets wrong: the lesson, its step from 1, the try, and the rule that it breaks.

A try ends in a bare number where the learner taps that point.
"""

ILLEGAL = [
    ("aim", 1, "15/20", "direction"),
    ("aim", 1, "15/12", "moving"),
    ("aim", 1, "15/10", "both-dice"),
    ("aim", 1, "", "both-dice"),
    ("aim", 1, "12", "moving"),
    ("aim", 1, "4", "bearing-off"),
    ("moving", 3, "8/5 8/5", "moving"),
    ("blocks", 1, "24/18 24/18", "doubles"),
    ("blocks", 2, "24/19", "blocks"),
    ("blocks", 2, "19", "blocks"),
    ("blocks", 2, "13/10 24", "blocks"),
    ("blocks", 3, "7/4", "both-dice"),
    ("blocks", 4, "20/18", "larger-die"),
    ("blocks", 4, "20/13", "blocks"),
    ("hitting", 2, "13/7", "entering"),
    ("hitting", 2, "13", "entering"),
    ("hitting", 2, "bar/19", "blocks"),
    ("hitting", 2, "19", "blocks"),
    ("hitting", 1, "bar", "entering"),
    ("bearing-off", 1, "4/off", "bearing-off"),
    ("bearing-off", 1, "0", "bearing-off"),
    ("bearing-off", 2, "6/off", "moving"),
    ("bearing-off", 3, "3/off", "highest-point"),
    ("bearing-off", 4, "1/off", "highest-point"),
    ("bearing-off", 4, "3", "highest-point"),
    ("bearing-off", 5, "3/off", "bearing-off"),
    ("cube", 2, "double", "owning"),
    ("cube", 3, "roll", "answering"),
    ("scoring", 1, "double", "doubling"),
    ("match", 2, "double", "match"),
    ("match", 3, "double", "crawford"),
]
