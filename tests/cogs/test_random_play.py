"""A state machine of seeded random play, through the real bot: any command or click, by anyone, in any order."""

import random
import re

import pytest

from bot.offline.server import Played
from bot.rules.games import GAMES
from tests.table import exported, same_game

SEEDS = [(1, False), (2, False), (3, True), (4, True)]
STEPS = 250
NAMES = ["Kira", "Dax", "Boss", "Mob", "Extra"]
GROUPS = ["Kira, Dax", "Boss, Mob", "Mob, Boss", "party"]
COMMON = [
    "/attack target:{who} character:{who}",
    "/attack target:{who} character:{who} weapon:{weapon} dice:{bonus}",
    "/attack target:{who} weapon:{weapon} stun:true dice:{bonus}",
    "/attack target:{who} character:{group}",
    "/attack target:{group} character:{group} weapon:{weapon} dice:{bonus}",
    "/hit target:{who} attacker:{who} weapon:{weapon}",
    "/hit target:{who} damage:{n}",
    "/stun target:{who} damage:{n}",
    "/wound target:{who} amount:{small}",
    "/hazard kind:{fire|acid|suffocation|vacuum|heat|cold} amount:{small} target:{who}",
    "/hazard kind:fall amount:{height} target:{Kira|Dax|Mob|party}",
    "/fate target:{who} outcome:survives reason:luck",
    "/condition add target:{who} name:{prone|staggered|hungry} rounds:{small}",
    "/condition remove target:{who} name:{prone|staggered|stunned|bleeding|fire|vacuum}",
    "/check character:{who} skill:{skill} show:{everyone|everyone|me|gm}",
    "/call skill:{skill} difficulty:easy show:{everyone|everyone|me|gm}",
    "/character {new} name:Extra template:{Trooper|Officer|Dark adept}",
    "/character weapon character:{who} name:{weapon} remove:{true|false}",
    "/character {remove|use|use} character:{Extra|Mob}",
    "/character transfer character:{who} player:{ana|bo}",
    "/encounter {start|start|start|join|join|join|show|end}",
    "/encounter {join|join|join|leave} character:{who}",
    "/{next|next|next|round}",
    "/next character:{who}",
    "/recover {rest|bacta} target:{who} days:{small}",
    "/table settings apply:{gm|auto} npc_numbers:{open|hidden}",
    "/session {start|start|end|end credits:100|award credits:5}",
    "/{undo|undo|status|log}",
    "/undo action:{recent}",
]
GAME = {
    "FFG": {
        "new": ["new-ffg"],
        "height": ["short", "short", "medium", "long"],
        "weapon": ["Frag grenade", "Flame projector", "Shock gloves", "Lightsaber", "Stun grenade", "Blaster pistol"],
        "bonus": ["bb", "**vvvv", "*!vv"],
        "skill": ["Cool", "Medicine"],
        "talents": [
            "dodge 2, side step 2, body guard, resolve, improved parry 2, improved reflect 2, supreme parry",
            "true aim, precise aim 2, soft spot, hunter, disorient 2, knockdown, natural marksman, point blank 2",
            "improved inspiring rhetoric, improved scathing tirade, leadership 2, second wind, natural negotiator",
            "unstoppable, durable 9, center of being, heroic fortitude, surgeon, falling avalanche, soft spot",
        ],
        "lines": [
            "/crit target:{who} modifier:{0|0|40}",
            "/strain target:{who} amount:{small}",
            "/heal target:{who} wounds:{n}",
            "/attack target:{who} character:{who} weapon:Heavy blaster rifle autofire:true dice:***vvvv",
            "/recover {stimpack|medicine|injury|strain} target:{who}",
            "/call skill:Discipline difficulty:{hard|rrp} fear:true",
            "/destiny",
            "/session award target:{group} xp:{n} conflict:{0|0|9}",
            "/character set character:{who} stats:{obligation debt 60|duty +60|morality 9|morality 95|no duty}, xp +20",
            "/character advance character:{who} skill:{Cool|Medicine|Toughened row:1}",
            "/destiny light:{small} dark:{small}",
            "/check character:{who} skill:{Deception|Perception} against:{who} dice:{vvv!|ttt$} destiny:{true|false}",
            "/check character:{who} skill:Mechanics assist:{who}",
            "/attack target:{who} character:{who} offhand:{weapon} dice:{**vvvvvv|**!!|tttt$}",
            "/condition add target:{who} name:{aiming|behind cover|guarded}",
            "/character set character:{who} stats:{talents}",
            "/character set character:{who} stats:{talents}, {brawn -1|note hot|no note hot|wookiee rage|bellow}",
            "/attack target:{who} character:{who} use:{true aim|soft spot|precise aim 2|hunter} dice:{bonus}",
            "/attack target:{who} character:{who} weapon:{Lightsaber|Blaster rifle} dice:{***tttt|***$}",
            "/check character:{who} skill:{Leadership|Coercion} use:{inspiring|scathing|second wind} dice:**vv",
            "/gear {reload|repair} character:{who}",
            "/character set character:{who} stats:force rating 3, dark-sider {0|0|1}, power hurl, power move strength",
            "/force character:{who} power:{heal|harm|hurl|protect|unleash|foresee} target:{who}",
            "/force character:{who} power:{enhance|unleash} target:{who} skill:brawl rolled:2s 3a 2 light 2 dark",
            "/force character:{who} power:{sense defence|sense offence|enhance brawn|foresee} commit:1",
            "/reroll {dice:all|dice:p1|add:b|remove:p}",
        ],
    },
    "D6": {
        "new": ["new-d6"],
        "height": ["3", "10 m", "20"],
        "weapon": ["Frag grenade", "Stun grenade", "Vibroblade", "Lightsaber", "Riot gun", "Blaster pistol"],
        "bonus": ["+1D", "+3D"],
        "skill": ["dodge", "Strength"],
        "lines": [
            "/defend character:{who} skill:{dodge|melee parry} full:{true|false}",
            "/check character:{who} skill:blaster force_point:true",
            "/heal target:{who} {stamina|wounds|stun}:{n}",
            "/recover {medpac|stabilize} target:{who} healer:{who}",
            "/stamina target:{who}",
            "/session award target:{group} points:{n}",
            "/character advance character:{who} skill:{dodge|Strength|sense|medicine|blaster: riot gun|move}",
            "/force character:{who} power:{lightsaber combat|lightsaber combat|control pain|accelerate healing}",
            "/force character:{who} power:{telekinesis|injure|call on the dark side|dark side point} target:{who}",
            "/force character:{who} power:lightsaber combat skill:{control|sense} difficulty:easy",
            "/character set character:{who} stats:{control pain, absorb energy, control +3D|cp -1|dex +1|note hot}",
            "/condition remove target:{who} name:{lightsaber combat|control pain}",
            "/table settings reactions:{ask|ask|skip} wild_one:{flag|flag|subtract}",
            "/attack target:{who} character:{group} combine:true leader:{who}",
            "/attack target:{who} character:{who} called:{head|weapon} damage:+1D difficulty:-1D actions:{1|2}",
            "/condition add target:{who} name:{half cover|full cover wooden|quarter cover 1D|aiming|darkness|blind}",
        ],
    },
}

# A fight among craft draws on these as well, and on the common lines with craft among their names.
CRAFT = ["Ship", "Ship", "Ace", "Flight"]
AMONG_CRAFT = [
    "/vehicle new name:{Ship|Ace|Flight} template:{X-wing|TIE|CR90|AT-ST|74-Z} side:{party|npc}",
    "/vehicle crew vehicle:{craft} character:{who} station:{pilot|gunner|engineer|copilot|passenger}",
    "/vehicle crew vehicle:{craft} character:{who} remove:{true|false|false}",
    "/vehicle act action:{action} vehicle:{craft}",
    "/vehicle act action:{action} character:{who}",
    "/vehicle act action:{action} vehicle:{craft} {target:Ace|target:Ship|arc:aft|difficulty:difficult}",
    "/vehicle repair vehicle:{craft} character:{who}",
    "/vehicle repair vehicle:{craft} what:{dock|hull|reload|2 days}",
    "/attack target:{craft} character:{who} dice:{bonus}",
    "/attack target:{craft} character:{craft} weapon:{torpedoes|laser|turbolaser} arc:{fore|aft} dice:{bonus}",
    "/hit target:{craft} damage:{n} qualities:{ion|tractor}",
    "/odds target:{who} character:{who}",
    "/fate target:{craft} outcome:survives reason:luck",
    "/character {remove|show|show} character:{craft}",
    "/character set character:{craft} stats:kind {nemesis|minion|npc|pc}",
    "/status target:{craft}",
]


class Player:
    """Types a random line, or clicks something on a recent card."""

    def __init__(self, table, rules, seed, *, with_craft=False):
        self.table, self.random, self.game = table, random.Random(seed), GAME[GAMES[rules].name]
        self.lines = COMMON + self.game["lines"]
        self.words = {"who": NAMES, "group": GROUPS, "n": range(25), "small": range(1, 9)} | self.game
        if with_craft:
            self.lines += AMONG_CRAFT * 3
            self.words |= {
                "who": ["Kira", "Dax", "Boss", *CRAFT],
                "craft": CRAFT,
                "action": table.game().vehicles.actions,
            }
        self.cards = []

    def fill(self, blank):
        if blank[1] == "recent":
            [(last_action,)] = self.table.query("SELECT max(number) FROM actions")
            return str(max(last_action - 9, 6) + self.random.randrange(10))
        return str(self.random.choice(self.words.get(blank[1]) or blank[1].split("|")))

    async def step(self):
        user = self.random.choice(["gm", "gm", "gm", "gm", "ana", "bo"])
        if self.random.random() < 0.45 and (clickable := self.controls_seen_by(user)):
            result = Played(self.table.env, await self.use(user, *self.random.choice(clickable)))
        else:
            line = re.sub(r"{(.*?)}", self.fill, self.random.choice(self.lines))
            result = await self.table.players.act(f"{user}: {line}")
        answer = self.table.played(result)
        if answer.controls:
            self.cards.append((user, answer))
        return answer

    def controls_seen_by(self, user):
        """The buttons and menus that are now on the last three cards, less those on others' private ones."""
        return [
            (message, control)
            for reader, answer in self.cards[-3:]
            for message in answer.messages
            if reader == user or not message.ephemeral
            for row in message.components
            for control in row["components"]
            if not control.get("disabled")
        ]

    async def use(self, user, message, control):
        """Click a button, or pick from a menu. A menu's values are text, and go back just as they came."""
        member = self.table.server.member(user)
        if "options" not in control:
            return await member.click(message, custom_id=control["custom_id"])
        values = [option["value"] for option in control["options"]]
        count = self.random.randint(control.get("min_values", 1), control.get("max_values", 1))
        return await member.select(message, self.random.sample(values, count), custom_id=control["custom_id"])


def check_invariants(table):
    characters = table.characters()
    assert len({who.name for who in characters}) == len(characters)
    for who in characters:
        who.validate()
        if not who.is_craft:  # A craft's threshold can be halved under the harm that it has.
            assert getattr(who, "wounds", 0) <= 2 * getattr(who, "wound_pool", 0)
    encounter = table.encounter()
    assert len(set(encounter.acted)) == len(encounter.acted)
    assert not (encounter.current and encounter.open_slot)


@pytest.mark.parametrize(("seed", "with_craft"), SEEDS)
@pytest.mark.parametrize("rules", GAMES)
async def test_invariants_hold_an_export_round_trips_and_undoing_everything_restores_the_start(
    table, rules, seed, with_craft
):
    new = GAME[GAMES[rules].name]["new"][0]
    await table(f"/table setup rules:{rules}")
    start = table.snapshot()
    await table(
        f"ana: /character {new} name:Kira template:Bounty hunter kind:pc",
        f"bo: /character {new} name:Dax template:Dark adept kind:pc"
        + {"new-ffg": " stats:force rating 4, power heal/harm, power protect/unleash"}.get(new, ""),
        f"/character {new} name:Boss template:Dark adept" + {"new-ffg": " stats:force rating 3"}.get(new, ""),
        f"/character {new} name:Mob template:Trooper" + {"new-ffg": " count:4"}.get(new, ""),
    )
    if with_craft:
        await table(
            "ana: /vehicle new name:Ship template:Y-wing",
            "/vehicle crew vehicle:Ship",
            "/vehicle new name:Ace template:X-wing",
            "/vehicle new name:Flight template:TIE" + {"new-ffg": " count:4"}.get(new, ""),
        )
    player, changes, before = Player(table, rules, seed, with_craft=with_craft), 0, table.snapshot()
    table.dice.seeded.seed(seed)
    for _ in range(STEPS):
        answer = await player.step()
        assert answer.title != "Something went wrong"
        after = table.snapshot()
        if after != before:  # Otherwise these very records have been checked already.
            assert not answer.refused, repr(answer)
            check_invariants(table)
            before, changes = after, changes + 1
    assert changes > STEPS // 5, "too little happened to prove anything"
    assert table.query("SELECT count(*) = max(number) FROM actions") == [(1,)]

    game = await exported(table)
    for (number,) in table.query("SELECT number FROM actions WHERE undoable AND undone_by IS NULL")[::-1]:
        await table(f"/undo action:{number}")
    assert table.snapshot() == start

    await table("gm in #elsewhere: /table restore file:table.json")
    restored = await exported(table, "elsewhere")
    assert same_game(restored, game)
    assert restored["history"][1:] == game["history"]
