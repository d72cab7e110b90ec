"""`bacta play` and `bacta demo`, through the command's own entry point."""

import io
import json

import pytest

from bot.__main__ import main

SETUP = "/table setup rules:ffg\nana: /character new-ffg name:Kira wounds:12 strain:11 soak:3\n"


@pytest.fixture
def bacta(tmp_path, monkeypatch, capsys):
    """Run the command in an empty folder, and give its exit status and what it printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("BACTA_DATABASE", str(tmp_path / "bacta.db"))

    def run(*arguments, typed=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        status = main(list(arguments))
        return status, "".join(capsys.readouterr())

    return run


def test_the_demo_fights_in_both_games_with_no_refusal_and_keeps_nothing(bacta, tmp_path):
    status, printed = bacta("demo")
    assert status == 0
    ffg = ("Harrowuk ─medium─ Troopers", "73% to hit", "2 of 3 standing", "Troopers, by orders", "Undid #")
    d6 = ("Kell: ready", "Kell ─15 m─ Trooper 1–3", "Dodge · 64% to 13%", "1 of 3 hit")
    assert [phrase for phrase in (*ffg, *d6) if phrase not in " ".join(printed.split())] == []
    assert "Nothing changed" not in printed
    assert list(tmp_path.iterdir()) == []


def test_a_game_goes_on_the_next_time_in_its_own_file(bacta, tmp_path):
    bacta("play", typed=SETUP + "/hit target:Kira damage:8\n")
    status, printed = bacta("play", typed="ana in #table/side: /wound amount:1\nquit\n/wound target:Kira amount:1\n")
    assert (status, "Wounds 6/12" in printed, "Wounds 7/12" in printed) == (0, True, False)
    assert {path.name for path in tmp_path.iterdir()} - {"bacta-play.db.lock"} == {"bacta-play.db"}


def test_a_file_is_played_as_windows_saves_it_and_a_scenarios_checks_are_passed_over(bacta, tmp_path):
    script = (
        f"# A comment\n{SETUP}GM: /Hit Target: kira damage:'8'\n  + Wounds 5/12\ncrash\ngm: click undo\n/table export\n"
    )
    (tmp_path / "game.txt").write_text(script, encoding="utf-8-sig", newline="\r\n")
    status, printed = bacta("play", "game.txt")
    assert (status, "Wounds 5/12" in printed, "Undid #3" in printed) == (0, True, True)
    assert json.loads((tmp_path / "bacta-table-4.json").read_bytes())["characters"][0]["name"] == "Kira"


def test_a_form_is_filled_from_a_file(bacta, tmp_path):
    (tmp_path / "block.txt").write_text("Ren\nBrawn 2, Soak 3, Wound Threshold 13, Strain Threshold 11")
    _, printed = bacta("play", typed=SETUP + "bo: /character paste\nbo: fill block.txt\nbo: click Save\n")
    assert "Wounds 0/13" in printed


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("hello", "Lines look like these"),
        ("/hti target:Kira", "There is no /hti"),
        ("/hit Kira 5", "name:value"),
        ("/hit victim:Kira", "takes target"),
        ("/hit target:Kira dmg:5", "takes target"),
        ("/hit damage:5", "target"),
        ("/wound amount:five", "a whole number"),
        ("/attack target:Kira stun:maybe", "true or false"),
        ("/table setup rules:chess", "chess"),
        ("/table restore file:missing.json", "missing.json"),
        ("click Nothing", "no button"),
        ("choose Kira", "no menu"),
        ("fill this", "No form"),
    ],
)
def test_a_bad_line_names_its_cause_and_play_goes_on(bacta, line, cause):
    status, printed = bacta("play", typed=f"{SETUP}{line}\n/wound target:Kira amount:2\n")
    complaint = "".join(printed.partition(line)[2].split())  # A long path is wrapped anywhere.
    assert (status, "".join(cause.split()) in complaint, "Wounds 2/12" in printed) == (1, True, True)


def test_a_missing_file_is_one_sentence(bacta):
    status, printed = bacta("play", "missing.txt")
    assert (status, printed.count("\n")) == (1, 1)


def test_click_also_picks_from_the_newest_menu(bacta):
    newcomer = "bo: /character new-ffg name:Undomiel wounds:14 strain:11 soak:0\n"
    target = "cy: /character new-ffg name:Dax wounds:14 strain:11 soak:0\n"
    hit = "ana: /attack target:Dax weapon:Blaster pistol rolled:s\ngm: click Retarget\n"
    status, printed = bacta("play", typed=f"{SETUP}{newcomer}{target}{hit}gm: click undo\n")
    assert status == 0
    assert "Kira → Undomiel" in printed.partition("> gm: click undo")[2]


def test_a_card_that_is_posted_apart_is_shown(bacta):
    _, printed = bacta("play", typed=f"{SETUP}ana: /roll dice:yy show:gm\n")
    assert printed.count("Blind roll") == 1
