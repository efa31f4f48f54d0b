"""The ways in which real programs and people write a match down."""

import csv
from functools import cache

import pytest

from games.engine import Cube, How
from games.formats import Act, MatchFileError, read_match, write_mat, write_sgf
from games.formats.identity import Moves
from tests.formats.matches import SHORT, read

HEAD = " {} point match\n Game 1\n Ann : 0     Bob : 0\n"


def game(*lines, length=5):
    return read(HEAD.format(length) + "\n".join(lines))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("\n", "\r\r\n"),
        (" ", "\xa0"),
        (" ", "\u202f"),
        ("Drops", "\x1b[32mDrops\x1b[0m"),
        ("Game ", "\u200bGame\u3000"),
        ("point match", "point  match"),
        ('"Club night"', "“Club night”"),
        ("6/5\n      Wins 2", "6/5\n  4) 00: ????\n      Wins 2"),
        ("      Wins 2", "  4) Resigned Match\n      Wins 2"),
        ("      Wins 2", "  4)                             Resigns\n  5) Accepts\n      Wins 2"),
        ("  2) 62:", "  2) Resigns                     Rejects\n  2) 62:"),
        ("  1) 31:", "; Set Pos=-b----E-C---eE---c-e----B-/0\n  1) 31:"),
        ("25/21", "Bar/21"),
        ("11*", "11"),
        ("13/7", "13/7*"),
        ("24/18 18/13", "24/13"),
        ("24/18 18/14", "24/18/14"),
        ("24/18 18/14", "18/14, 24/18"),
        ("13/9 13/9 8/4 8/4", "8/4(2) 13/9(2)"),
        ("13/7 13/11*", "13/11*13/7"),
        ("31:", "13:"),
        ("  2)", "  *)"),
        ("3 point match", "3 Point Match"),
        (" 3 point match", "; 9-point match\n=== Final ===\n3 point match"),
        (" 3 point match", "| The final, a 3 point match |"),
        ("the match\n", "the match\nWins the cup\n3 point matches are short\n3 point match\n"),
        ("Drops\n      Wins", "Drops   Wins"),
        ("13/8", "13/8?!"),
        ("Ann : ", "Ann,1723 : "),
        (" : ", ": "),
        ("Wins 1 point", "Wins 1 points"),
        ("points and the match", "Points and wins the match"),
        ("Drops\n      Wins 1 point", "Drops\n  4)  Wins 1 point\n  5)"),
        ("      Wins 2", "  4)                             Resigns\n   Wins 2"),
        ("6/5                 64", "6/5 64"),
        ("6/5                 64", "6/5\t\t64"),
        ("\n Game 2", "\nWhat a game!\n Game 2"),
        ("Wins 2 points and the match\n", "Wins 2 points\n; the end\n\x1a"),
    ],
)
def test_another_spelling_is_the_same_match(old, new):
    assert old in SHORT
    record = read(SHORT.replace(old, new))
    assert (record, record.warnings) == (read(SHORT), ())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_names_survive_each_encoding(encoding):
    assert read_match(SHORT.replace("Ann", "Åse").encode(encoding)).players == ("Åse", "Bob")


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1254", ("Çağla Öztürk", "Gökhan Aydın")),
        ("cp1251", ("Ольга Смирнова", "Пётр Ильин")),
        ("cp1250", ("Paweł Dąbrowski", "Łukasz Wójcik")),
        ("cp1253", ("Νίκος Ιωάννου", "Άννα Βλάχου")),
        ("cp932", ("山田太郎", "髙橋花子")),
        ("cp1252", ("José", "Bob")),
        ("cp1252", ("Søren", "Bob")),
        ("cp1257", ("Jānis Bērziņš", "Līga Kalniņa")),
    ],
)
def test_each_windows_code_page_is_read(encoding, names):
    text = SHORT.replace("Ann", names[0]).replace("Bob", names[1])
    assert read_match(text.encode(encoding)).players == names


@pytest.mark.parametrize("name", ["علی\u200cرضا", "Ann 👩\u200d💻"])
def test_joiners_stay_in_a_name(name):
    record = read(SHORT.replace("Ann", f"{name}\u202c"))
    assert read(write_mat(record)).players == read(write_sgf(record)).players == (name, "Bob")


@pytest.mark.parametrize(
    ("header", "date"),
    [
        ("; Started on 2005-03-31 at 12:33. Playing time was 8 minutes", "2005-03-31"),
        ('; [EventDate "31.03.2005"]', "2005-03-31"),
        ('; [EventDate "3/31/2005"]', "2005-03-31"),
        ('; [Date "20050331"]', "2005-03-31"),
        ('; [EventDate "2005年3月31日"]', "2005-03-31"),
        ('; [EventDate "04/04/2005"]', "2005-04-04"),
        ("|  Spring Open, 3rd April 2005  |", "2005-04-03"),
        ("; Exported 2020-01-01\n; Final, Apr. 3, 2005", "2005-04-03"),
        ("; Transcribed on 2020-01-01", ""),
        ('; [EventDate "03/04/2005"]', ""),
        ('; [EventDate "1899.12.30"]', ""),
        ('; [EventDate "2005.02.30"]', ""),
        ('; [EventDate "????.??.??"]\n; [Match ID "20050331"]', ""),
    ],
)
def test_a_date_is_read_unless_it_is_in_doubt(header, date):
    assert read(SHORT.replace('; [EventDate "2024.03.09"]', header)).date == date


SGF = "(;FF[4]GM[6]MI[length:{}][game:0][ws:0][bs:0]PW[Ann]PB[Bob]{};W[31hefe];B[42qusu]{})"


@pytest.mark.parametrize(
    ("result", "moves", "score"),
    [
        ("RE[W+2]", ";B[resign:2];W[accept]", (2, 0)),
        ("", ";W[double];B[take];W[resign:gammon];B[accept]", (0, 4)),
        ("RE[W+Resign]", ";B[resign]", (1, 0)),
        ("RE[W+1]", ";W[resign:1];B[reject];W[double];B[drop]", (1, 0)),
    ],
)
def test_a_resignation_may_be_an_sgf_move(result, moves, score):
    record = read(SGF.format(5, result, moves))
    assert (record.score, record.warnings) == (score, ())


@pytest.mark.parametrize(
    ("lines", "score"),
    [
        (["  1) 32:       Wins 1 point"], (1, 0)),
        (["  1) 32:" + " " * 35 + "Wins 1 point"], (0, 1)),
        (["  1) 31: 8/5 6/5                  Doubles => 2", "      Wins 6 points"], (3, 0)),
    ],
)
def test_gnu_backgammons_ways_to_write_a_resignation(lines, score):
    record = game(*lines)
    assert (record.score, record.warnings) == (score, ())


def test_text_around_an_sgf_is_ignored():
    text = SGF.format(5, "RE[W+1R]", "")
    assert read(f"Our match (the final):\n\n{text}\n\nRegards, Ann (club)") == read(text)


@pytest.mark.parametrize(("moves", "points"), [(";W[double];B[drop]", 2), ("", 4)])
def test_automatic_doubles_start_the_cube_higher(moves, points):
    record = read(SGF.format(0, f"CV[2]RE[W+{points}]", moves))
    assert (record.games[0].steps[0].cube, record.score) == (Cube(2), (points, 0))
    for again in (record, read(write_mat(record)), read(write_sgf(record))):
        assert (again, again.warnings) == (record, ())


@pytest.mark.parametrize(("double", "wins"), [(2, 1), (4, 2)])
def test_automatic_doubles_in_a_mat_show_in_its_numbers(double, wins):
    first = [f"1) 31: 8/5 6/5     Doubles => {double}", f"2) Drops     Wins {wins} points"]
    record = game(*first, "Game 2", "Ann : 0  Bob : 2", "1) 31: 8/5 6/5", " Wins 1 point", length=0)
    assert ([game.first_cube for game in record.games], record.warnings) == ([2, 1], ())


def test_sides_come_from_the_score_line_and_not_the_tags():
    assert read('; [Player 1 "Bob"]\n; [Player 2 "Ann"]\n' + SHORT).players == ("Ann", "Bob")


def test_players_who_change_columns_keep_their_seats():
    second = " Game 2\n Bob : 0     Ann : 1\n  1) 65: 24/13\n" + " " * 34 + "Wins 2 points"
    record = read(SHORT.partition(" Game 2")[0] + second)
    assert (record.score, record.games[1].steps[0].seat, record.warnings) == ((3, 0), 1, ())


@pytest.mark.parametrize("ending", ["", "???", "????"])
def test_a_last_roll_need_not_be_played(ending):
    record = game(f"  1) 31: 8/5 6/5      42: {ending}", "   Wins 1 point")
    assert (record.games[0].steps[-1].act, record.warnings) == (Act.ROLL, ())


def test_galaxys_second_row_on_one_line():
    record = game(
        "  1) 31: 8/5 6/5    1)  Losses 5 point" + " " * 40 + "Wins 5 point and the match"
    )
    assert (record.score, record.games[0].how, record.warnings) == ((0, 5), How.CONCEDED, ())


@pytest.mark.parametrize(
    ("answers", "cube"),
    [
        (["  2)  Beavers => 4    42: 8/4 6/4"], Cube(4, 0)),
        (["  2)  Beavers => 4    Takes", "  3)" + " " * 25 + "42: 8/4 6/4"], Cube(4, 0)),
        (["  2)  Beavers => 4    Beavers => 8", "  3)" + " " * 25 + "42: 8/4 6/4"], Cube(8, 0)),
        (["  2)  Beavers => 4    Raccoons => 8", "  3)  Takes    42: 8/4 6/4"], Cube(8, 0)),
    ],
)
def test_beavers_and_raccoons(answers, cube):
    wins = f"   Wins {cube.value} points"
    record = game("  1) 31: 8/5 6/5    Doubles => 2", *answers, wins, length=0)
    assert (record.games[0].cube, record.beavers, record.warnings) == (cube, True, ())
    assert read(write_mat(record)) == read(write_sgf(record)) == record


def test_a_resumed_match_may_be_past_its_crawford_game():
    record = read(
        "7 point match\nGame 9\nAnn : 6   Bob : 5\n1) 31: 8/5 6/5   Doubles => 2\n"
        "2) Takes\n" + " " * 30 + "Wins 2 points"
    )
    assert (record.score, record.games[0].crawford, record.warnings) == ((6, 7), False, ())


def test_an_illegal_play_given_as_a_snowie_position():
    points = "-2;0;0;0;0;5;0;3;0;0;0;-5;5;0;0;0;-2;0;-5;0;0;-1;0;2"
    marked = f"Illegal play (5;0;1;0;0;Ann Wins;Bob;0;0;0;1;0;0;{points};0;4;1;)"
    record = game(f"  1) 31: {marked} 41: 13/8", "   Wins 1 point")
    first, second = record.games[0].steps
    assert (first.legal, [move[:2] for move in first.moves]) == (False, [(8, 3)])
    assert (second.seat, second.legal, len(record.warnings)) == (1, True, 1)


@pytest.mark.parametrize(
    ("old", "new", "warning", "score"),
    [
        ("31: 8/5 6/5", "31: 8/3 6/3", "Game 1, line 8: “31: 8/3 6/3” breaks the rules", (3, 0)),
        ("31: 8/5 6/5", "31: 6/8", "line 8: “31: 6/8” breaks the rules", (3, 0)),
        ("31: 8/5 6/5", "31: Cannot Move", "You have a legal play", (3, 0)),
        ("Doubles => 2 ", "Doubles => 4 ", "line 10: the cube goes to 2, not 4", (3, 0)),
        ("Ann : 1", "Ann : 2", "the score is 2–0, but the games add up to 1–0", (3, 0)),
        ("25/21 13/8", "Illegal play", "line 9: an illegal play is marked but not", (3, 0)),
        ("25/21 13/8", "Illegal play (1;2;3;)", "the rest of the game is left out", (3, 0)),
        ("Game 2", "Game 3", "game number 3 follows 1", (3, 0)),
        ("      Wins 1", " " * 34 + "Wins 1", "line 11: the result is in the loser’s", (3, 0)),
        ("Wins 2 points and the match", "Wins 1 point", "1 points cannot be resigned", (2, 0)),
        ("Wins 2 points", "Wins 4016 points", "4016 points cannot be won", (3, 0)),
        ("Wins 2 points and the match", "", "Game 2, line 17: the game has no result", (1, 0)),
        ("  3)  Takes  ", "  3)         ", "the double has no answer", (3, 0)),
        ("44: 13/9 13/9 8/4 8/4", " " * 21, "turn before this one is missing", (3, 0)),
    ],
)
def test_a_fault_that_leaves_a_match_is_kept_with_a_warning(old, new, warning, score):
    record = read(SHORT.replace(old, new))
    assert record.score == score
    assert warning in " ".join(record.warnings)


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        ("8/5 6/5", "7/4 6/5", "Game 1, line 8: 7/4 is impossible: the player has no checker"),
        ("13/7 13/11*", "13/7 13/12", "Game 1, line 9: 13/12 is impossible: the opponent holds"),
        ("65: 24", "75: 24", "Game 2, line 15: each die must show from 1 to 6"),
        ("13/8", "13/28", "Game 1, line 9: cannot read the play"),
        ("Doubles => 2\n", "\n", "Game 2, line 17: a take comes with no double"),
        ("Ann : 1", "Ann : 3", "Game 2, line 13: the game starts at 3–0"),
        ("Ann : 1 ", "Ann ", "Game 2, line 14: expected names and scores"),
        ("Drops\n", "Drops\n  4) 21: 6/5 6/4\n", "line 11: play goes on after the game has ended"),
        (" 3 point match", "", "No line like “7 point match”"),
        ('Event "Club night"', 'Variation "Plakoto"', "does not play"),
        ("the match\n", "the match\n" + SHORT, "starts a second match"),
    ],
)
def test_damage_is_refused_with_its_place_and_cause(old, new, error):
    with pytest.raises(MatchFileError, match=error):
        read(SHORT.replace(old, new))


def labelled_files(test_data):
    with (test_data / "matches.tsv").open() as table:
        return list(csv.DictReader(table, delimiter="\t"))


@cache
def real(test_data, name):
    return read_match((test_data / "matches" / name).read_bytes())


def test_real_files_give_their_length_games_and_score(test_data):
    for row in labelled_files(test_data):
        if row["kind"] != "damaged":
            record = real(test_data, row["file"])
            found = (str(record.length), str(len(record.games)), "{}-{}".format(*record.score))
            assert found == (row["length"], row["games"], row["score"]), row["file"]


def test_real_files_are_flagged_when_faulty_and_only_then(test_data):
    for row in labelled_files(test_data):
        try:
            flagged = bool(real(test_data, row["file"]).warnings)
        except MatchFileError:
            flagged = True
        if row["kind"] != "legal":
            assert flagged, row["file"]
        elif not row["findings"] or row["findings"].startswith("the same match"):
            assert not flagged, row["file"]


def test_a_real_match_has_the_same_moves_in_every_format(test_data):
    copies = [
        row for row in labelled_files(test_data) if row["findings"].startswith("the same match")
    ]
    assert {row["file"].rpartition(".")[2] for row in copies} == {"xg", "bgf", "sgf"}
    for row in copies:
        original = real(test_data, row["findings"].split()[-1])
        assert Moves.of(real(test_data, row["file"])) == Moves.of(original), row["file"]
