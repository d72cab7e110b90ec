"""Seeded taps by players, a GM and a stranger, on the live card, on old ones, and on cards as they once were."""

import random
from bisect import bisect
from collections import Counter

import pytest

from bot.cards.click import Click
from bot.rules.common.values import replace
from bot.rules.fight.turn import RuleBroken, Turn

TAPS = 220
OWNERS = {"Kira": "ana", "Dax": "bo"}
TAKING_BACK = {"undo", "undo-all", "reverse"}
PLACING = {"place", "concealment", "terrain"}
SHEETS = {
    "ffg": "wounds:200 strain:200 soak:2 weapon:Blaster rifle stats:agility 3, ranged heavy 2",
    "d6": "strength:9D weapon:Blaster pistol stats:blaster 5D, dodge 4D",
}


async def seat(table, rules):
    npc = {"ffg": "nemesis", "d6": "npc"}[rules]
    await table(
        f"/table setup rules:{rules}",
        *(f"{user}: /character new-{rules} name:{name} {SHEETS[rules]}" for name, user in OWNERS.items()),
        f"/character new-{rules} name:Thug kind:{npc} count:2 {SHEETS[rules]}",
        *("/encounter start", "ana: click Join", "bo: click Join", "click Add NPCs", "click Begin"),
    )


class Tapper:
    """Remembers every face that a card has had, and taps one: usually the live card's, as whoever's turn it is."""

    def __init__(self, table, seed):
        self.table, self.random = table, random.Random(seed)
        self.faces, self.private = [], []

    def choose(self, cards):
        owner, luck = OWNERS.get(self.table.turn()[1], "gm"), self.random.random()
        user = self.random.choice([owner, owner, owner, "gm", "ana", "bo", "cy"])
        live = next(card for card in reversed(cards) if any(click.turn for *_, click in entries(card)))
        self.faces.append(live)
        if luck < 0.1 and self.private:
            user, card = self.random.choice(self.private[-3:])
        elif luck < 0.2:
            card = self.random.choice([card for card in cards if card.controls and "Round" in card][-4:] or [live])
        elif luck < 0.35:
            card = self.random.choice(self.faces[-12:])
        else:
            card = live
        likelihood = [
            8 if each.get("label") == "Roll" else 4 if "target" in each["custom_id"] else 1 for each in card.controls
        ]
        (control,) = self.random.choices(card.controls, likelihood)
        return user, card, self.random.choice([each for each in entries(card) if each[0] is control])

    async def tap(self, user, card, control, entry):
        answer = await self.table.use(user, card, control, entry)
        if answer.result.modal is not None:
            typed = {"words": "Down!"} if entry["label"] == "Describe" else {"skill": "Perception"}
            form = await self.table.server.member(user).submit_modal(answer.result, typed)
            answer = self.table.played(form)
        if answer.private and answer.controls:
            self.private.append((user, answer))
        return answer


def entries(card):
    """List all that can be tapped on a card, each with its control and its click."""
    return [
        (control, entry, Click.parse(entry.get("value", "")) or Click.parse(control["custom_id"]))
        for control in card.controls
        for entry in control.get("options", [control])
    ]


def most_actions_in_a_turn(table):
    """Count from the attacks and checks themselves, and not from what the turn says of them."""
    turns = sorted(turn.id for turn in [*table.records("past_turn", Turn), table.present_turn()])
    made = [(attack.id, attack.attacker.id) for attack in table.attacks()]
    made += table.query(
        "SELECT id, unpack(packed_body) ->> 'character' FROM records"
        " WHERE kind = 'roll' AND packed_body NOTNULL AND unpack(packed_body) ->> '$.options.skill' = 'Perception'"
    )
    return max(Counter((bisect(turns, id_), who) for id_, who in made).values(), default=0)


def own_part(turn):
    return turn.id, turn.plan, turn.acted, turn.is_ending, [step.name for step in turn.steps if not step.made]


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("rules", SHEETS)
async def test_no_tap_takes_a_second_action_uses_anothers_turn_or_wakes_a_passed_card(table, rules, seed):
    await seat(table, rules)
    table.dice.seeded.seed(seed)
    tapper, seen, cards = Tapper(table, seed), Counter(), table.cards()
    for _ in range(TAPS):
        user, card, (control, entry, click) = tapper.choose(cards)
        if click.verb == "end-encounter":
            continue
        before, turn, (_, whose) = table.snapshot(), table.present_turn(), table.turn()
        answer = await tapper.tap(user, card, control, entry)
        changed, now, cards = table.snapshot() != before, table.present_turn(), table.cards()
        note = f"{user}: {entry['label']} on {card!r} gave {answer!r}"

        assert answer.title != "Something went wrong", note
        assert not table.events(RuleBroken), note
        assert most_actions_in_a_turn(table) <= 1, note
        if user == "cy" or answer.refused:
            assert not changed, note
        if click.turn not in (0, turn.id):
            seen["a passed card"] += 1
            assert answer.refused, note
        elif click.verb not in TAKING_BACK and user not in ("gm", OWNERS.get(whose)):
            seen["another's turn"] += 1
            took_the_slot = whose == "pc slot" and now.who and OWNERS[now.who.name] == user
            if click.verb == "react":  # The last answer rolls the attack that its owner has already made.
                now = replace(now, acted=turn.acted)
            let_it_pass = turn.is_ending and not table.waiting()
            assert own_part(now) == own_part(turn) or took_the_slot or let_it_pass, note
        if changed and click.verb in PLACING:
            assert (user, own_part(now)) == ("gm", own_part(turn)), note
        elif changed and not click.turn and click.verb not in TAKING_BACK:  # From Details, so it is the other side's.
            assert (own_part(now), click.verb in ("offer", "roll-offer")) == (own_part(turn), True), note

        live = [each for each in cards[-8:] if any(click.turn for *_, click in entries(each))]
        assert [{click.turn for *_, click in entries(each)} - {0} for each in live] == [{now.id}], note
        assert (len(live[0].controls) <= 8, len(live[0].green) <= 1) == (True, True), note
        seen["a turn ends"] += now.id > turn.id
    assert min(len(table.attacks()), *seen.values()) >= 2, f"too little happened to prove anything: {seen}"
