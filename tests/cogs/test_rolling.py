import pytest

from tests.cogs.ffg.rolls import sources
from tests.dice import face


async def test_roll_needs_no_table_and_shows_each_die(table):
    table.dice.show(face("proficiency", "r"), face("ability", "aa"), face("difficulty", "t"))
    card = await table("/roll dice:y g p")
    assert not card.private
    assert "1 success, 1 advantage, 1 Triumph" in card
    assert "🟨★ 🟩▲▲ 🟪▼" in card


@pytest.mark.parametrize(("path", "options"), [("roll", {"dice": "4D"}), ("crit", {}), ("help", {})])
async def test_some_commands_work_in_dms(table, path, options):
    answer = table.answer(await table.env.create_user("solo").slash(path, **options))
    assert not answer.refused
    assert "Apply to me" not in answer.buttons


@pytest.mark.parametrize(
    ("rules", "dice", "reads_as"),
    [
        (None, "3d", "Wild"),
        ("d6", "3d", "Wild"),
        ("ffg", "3d", "🟪"),
        ("ffg", "4D+2", "Wild"),
        ("d6", "4d6+2", "4D+2:"),
        (None, "2d6", "2d6:"),
        ("ffg", "2d6", "2d6:"),
        ("d6", "2d10+3", "2d10+3:"),
        ("d6", "d100", "1d100:"),
        ("d6", "yyp", "🟨"),
    ],
)
async def test_what_dice_mean_at_each_table(table, rules, dice, reads_as):
    if rules:
        await table(f"/table setup rules:{rules}")
    assert reads_as in await table(f"/roll dice:{dice}")
    assert reads_as in await table("click Roll again")


async def test_plain_dice_add_up(table):
    table.dice.show(7, 9, 2)
    assert (await table("/roll dice:2d10 - d4 + 3")).title == "Rolled 17"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("dice:2y 1q", "“q”"),
        ("dice:4D+", "4D+2"),
        ("dice:-2y", "negative"),
        ("dice:101y", "100 dice"),
        ("dice:101D", "100 dice"),
        ("dice:60d6+41d4", "100 dice"),
        ("dice:y upgrade:9999", "100 dice"),
        ("dice:0D", "at least one die"),
        ("dice:d0", "sides"),
        ("dice:4D upgrade:1", "narrative dice"),
        ('dice:y "one" label:two', "two labels"),
    ],
)
async def test_bad_dice_are_refused_by_name(table, options, cause):
    await table.refuses(f"/roll {options}", cause)


async def test_roll_again_keeps_the_label_and_upgrades_across_a_restart(table):
    await table("/roll dice:gg p “Slice [it](https://x.example) *now* @everyone” upgrade:1")
    await table.restart()
    again = await table("ana: click Roll again")
    assert "“Slice [it](https://x.example) *now* @everyone”" in again
    assert [again.text.count(die) for die in "🟨🟩🟪"] == [1, 1, 1]
    assert "[it](" not in again.raw


async def test_a_double_click_rolls_again_once_and_a_later_click_again(table):
    first = await table("/roll dice:d20")
    assert (await table.click_as_it_was("gm", first, "Roll again")).title.startswith("Rolled")
    await table.click_as_it_was("gm", first, "Roll again")
    assert len(table.server.channel("table").history()) == 2
    await table.env.advance_time(5)
    await table.click_as_it_was("gm", first, "Roll again")
    assert len(table.server.channel("table").history()) == 3


async def test_a_private_roll_stays_private_when_rolled_again(table):
    assert (await table("/roll dice:yy show:me")).private
    assert (await table("click Roll again")).private


async def test_a_check_rolls_again_with_the_character_as_they_now_are(ffg):
    await ffg("bo: /check skill:ranged heavy difficulty:easy", "/crit target:Dax rolled:37")
    await ffg.refuses("ana: click Roll again", "another player's")
    await ffg("bo: click Roll again")
    assert "Stinger" in sources(ffg)


@pytest.mark.parametrize("line", ["/roll dice:777* show:gm", "/check skill:Cool dice:777* show:gm"])
async def test_a_blind_roll_is_never_readable_by_its_roller(ffg, line):
    await ffg("/crit target:Kira rolled:22")
    seen = [await ffg(f"ana: {line}"), await ffg("ana: /log"), await ffg("ana: /log character:Kira")]
    seen += [await ffg.refuses("ana: click Open", "Only a GM")]
    await ffg.restart()
    opened = await ffg("gm: click Open")
    assert opened.private
    assert "successes" in opened
    seen += [await ffg.attempt("ana: /undo"), ffg.answer(seen[0].result)]
    assert not seen[0].private
    assert not [card for card in seen if "success" in card.text.lower()]


async def test_plain_dice_take_no_character(ffg):
    await ffg.refuses("ana: /roll dice:d20 character:Kira", "leave character out")


@pytest.mark.parametrize("dice", ["yyg vs pp", "2y and 2p", "yyp Attack", "gg parry"])
async def test_a_word_is_not_rolled_as_dice(table, dice):
    await table.refuses(f"/roll dice:{dice}", "looks like a word")
