"""What a command asks of the rules, as it was typed. None is an option left out.

Each option is declared here and nowhere else: see `declaring.py`. A field with no `Option` cannot be typed.
"""

from typing import Annotated, Literal

from msgspec import Struct

from bot.rules.common.declaring import D6, FFG, Option
from bot.rules.common.limits import CREDITS, LOWEST_MODIFIER, SAID_LENGTH, STATS_LENGTH

Kind = Literal["pc", "npc", "minion", "rival", "nemesis"]
Show = Literal["everyone", "me", "gm"]
Station = Literal["pilot", "copilot", "gunner", "engineer", "passenger"]
Aid = Literal["stimpack", "patch", "medicine", "injury", "strain", "medpac", "stabilize"]

STATS = Option("Any stats in a line: agility 3, ranged heavy 2; or blaster 5D+1, dodge 4D", longest=STATS_LENGTH)
TALENTS = "FFG: talents that are paid for or need the table's word, as in frenzied attack 2"

_Weapon = Annotated[str | None, Option("A weapon from the sheet or the catalogue", "weapons")]
_Damage = Annotated[str | None, Option("FFG: the weapon's damage. D6: a code such as 5D, or a total. With a + it adds")]
_Qualities = Annotated[str | None, Option("FFG: pierce 2, stun 3. D6: lightsaber, physical, stun only")]
_Crit = Annotated[
    int | None,
    Option("FFG: the critical rating, in place of the weapon's", rules=FFG, instead="There are no critical ratings."),
]
_Resist = Annotated[
    str | None,
    Option(
        "D6: the resistance already rolled, or a code to roll instead",
        rules=D6,
        instead="Soak is taken from the sheet.",
    ),
]
_Arc = Annotated[str | None, Option("The zone of a craft that is struck", "arcs")]
_Injury = Annotated[
    str | None, Option("Which Critical Injury", "injuries", rules=FFG, instead="There are no Critical Injuries.")
]
_NO_SYMBOLS = "Give `damage` as a code or a total."
_NO_SKILL = "Each side rolls its best Perception."


class Options(Struct, frozen=True):
    """The options of a command that both games have. A game refuses those that are not its own: see `Accepted`."""


class NewCharacter(Struct, frozen=True, kw_only=True):
    """The options of `/character new-ffg` and `new-d6` that both games read."""

    name: Annotated[str, Option("The character's name")]
    kind: Kind | None = None
    count: int | None = None
    stats: Annotated[str | None, STATS] = None
    weapon: _Weapon = None
    template: Annotated[str | None, Option("Copy one from the library, a stock NPC, or a character", "templates")] = (
        None
    )


class NewFfg(NewCharacter, frozen=True, kw_only=True):
    """`/character new-ffg`."""

    kind: Annotated[
        Kind | None,
        Option("A PC if left out; only a GM makes the others", choices=("pc", "minion", "rival", "nemesis")),
    ] = None
    count: Annotated[int | None, Option("A minion group's size, or this many numbered NPCs")] = None
    wounds: Annotated[int | None, Option("Wound threshold; for minions, each one's")] = None
    strain: Annotated[int | None, Option("Strain threshold")] = None
    soak: Annotated[int | None, Option("Soak with armour; Brawn if left out")] = None
    species: Annotated[str | None, Option("Sets both thresholds, with Brawn and Willpower", "species")] = None
    brawn: Annotated[int | None, Option("Brawn")] = None
    willpower: Annotated[int | None, Option("Willpower")] = None


class NewD6(NewCharacter, frozen=True, kw_only=True):
    """`/character new-d6`."""

    kind: Annotated[Kind | None, Option("A PC if left out; only a GM makes NPCs", choices=("pc", "npc"))] = None
    count: Annotated[int | None, Option("This many numbered NPCs")] = None
    strength: Annotated[str | None, Option("A die code such as 3D+1")] = None
    stamina: Annotated[str | None, Option("The Stamina skill; Strength if left out")] = None
    dexterity: Annotated[str | None, Option("A die code such as 3D")] = None
    armor: Annotated[str | None, Option("A code such as +1D, or a name such as blast vest")] = None
    armor_energy: Annotated[str | None, Option("Armour against energy, where it differs")] = None
    rolled: Annotated[str | None, Option("The Stamina roll, from real dice")] = None


class NewCraft(NewCharacter, frozen=True, kw_only=True):
    """`/vehicle new`."""

    name: Annotated[str, Option("The craft's name")]
    kind: Annotated[
        Kind | None,
        Option("The kind of its stock crew; minion makes a flight", choices=("minion", "rival", "nemesis", "npc")),
    ] = None
    count: Annotated[int | None, Option("A flight's size, or this many numbered craft")] = None
    stats: Annotated[
        str | None,
        Option(
            "FFG: silhouette 4, speed 3, armor 3, hull 22, strain 15. D6: scale starfighter, hull 4D",
            longest=STATS_LENGTH,
        ),
    ] = None
    weapon: Annotated[str | None, Option("A gun from the catalogue", "guns")] = None
    template: Annotated[str | None, Option("Copy a stock craft, or one of this table's", "craft templates")] = None


class WeaponOptions(Options, frozen=True):
    """`/character weapon`."""

    name: Annotated[str, Option("A catalogue weapon, one that is carried, or a new name", "own weapons")]
    skill: Annotated[str | None, Option("The skill that it uses", "skills")] = None
    damage: Annotated[str | None, Option("FFG: 7, or +2 on Brawn. D6: 5D, or STR+1D")] = None
    crit: _Crit = None
    range: Annotated[str | None, Option("FFG: a band. D6: metres such as 3-10/30/120, or a melee difficulty")] = None
    qualities: _Qualities = None


class HitOptions(Options, frozen=True):
    """`/hit` and `/stun`."""

    damage: _Damage = None
    successes: Annotated[
        int | None, Option("FFG: uncancelled successes, which add to damage", rules=FFG, instead=_NO_SYMBOLS)
    ] = None
    advantage: Annotated[
        int | None,
        Option("FFG: uncancelled advantage, to spend with the card's buttons", rules=FFG, instead=_NO_SYMBOLS),
    ] = None
    triumph: Annotated[
        int | None, Option("FFG: Triumphs, to spend with the card's buttons", rules=FFG, instead=_NO_SYMBOLS)
    ] = None
    weapon: _Weapon = None
    qualities: _Qualities = None
    resist: _Resist = None
    grip: Annotated[
        int | None,
        Option(
            "D6: the Dexterity total already rolled to keep hold of an item",
            rules=("d6",),
            instead="Nobody rolls to keep hold of a weapon.",
        ),
    ] = None
    crit: _Crit = None
    stun: bool = False
    arc: _Arc = None


class CheckOptions(Options, frozen=True, kw_only=True):
    """A roll by a character. With no `skill`, as in `/roll`, `dice` is the whole of it. Stored, for Roll again."""

    skill: Annotated[str | None, Option("Which skill", "own skills")] = None
    difficulty: Annotated[str | None, Option("A name such as hard or moderate, or a number", "difficulties")] = None
    dice: Annotated[str | None, Option("Dice to add: bb, k or p in FFG; +1D or -2 in D6", longest=STATS_LENGTH)] = None
    rolled: Annotated[str | None, Option("What real dice showed: symbols such as ssaaa in FFG, a total in D6")] = None
    upgrade: Annotated[
        int | None,
        Option(
            "FFG: upgrade your dice this many times; negative downgrades",
            rules=FFG,
            instead="Add dice with `dice:+1D`.",
            low=LOWEST_MODIFIER,
        ),
    ] = None
    upgrade_difficulty: Annotated[
        int | None,
        Option(
            "FFG: upgrade the difficulty this many times; negative downgrades",
            rules=FFG,
            instead="Set the `difficulty`.",
            low=LOWEST_MODIFIER,
        ),
    ] = None
    actions: Annotated[
        int | None,
        Option(
            "D6: how many actions this round; each after the first costs 1D",
            rules=D6,
            instead="Add difficulty with `dice:p`.",
        ),
    ] = None
    force_point: Annotated[
        bool | None,
        Option(
            "D6: spend a Force Point, doubling your codes for the round",
            rules=D6,
            instead="Spend Destiny with `destiny:true`.",
        ),
    ] = None
    label: Annotated[str | None, Option("What the roll is for")] = None
    say: Annotated[str | None, Option("Your own words, for the top of the card", longest=SAID_LENGTH)] = None
    against: Annotated[
        str | None, Option("An opposed check: a name, or a name and their skill, as in Vorn discipline", "anyone")
    ] = None
    assist: Annotated[
        str | None,
        Option("FFG: who helps, lending a better characteristic or ranks, or else a boost", "anyone", rules=FFG),
    ] = None
    destiny: Annotated[bool | None, Option("FFG: spend a Destiny Point to upgrade your dice", rules=FFG)] = None
    use: Annotated[
        str | None, Option("FFG: talents to pay for, as in frenzied attack 2. D6: a species' ability", "check talents")
    ] = None
    counter: Annotated[
        str | None, Option("FFG: a talent that the opponent pays for, as in intimidating 2", rules=FFG)
    ] = None
    fear: Annotated[
        bool | None,
        Option(
            "FFG: a fear check, whose results apply by themselves",
            rules=FFG,
            instead="Call for `willpower`, and tell what a failure means.",
        ),
    ] = None
    out_of_turn: bool | None = None  # The GM called for it, so it is not an action.
    hinder: bool | None = None  # FFG: the other side spends a Destiny Point on its difficulty, from the turn card.
    harder: int | None = None  # FFG: difficulty dice that the turn card adds or, below zero, takes away.


class AttackOptions(CheckOptions, frozen=True, kw_only=True):
    """`/attack` and `/odds`."""

    skill: Annotated[
        str | None,
        Option("FFG: work out a check of this skill, from the sheet", "own skills", rules=FFG, instead=_NO_SKILL),
    ] = None
    weapon: _Weapon = None
    range: Annotated[str | None, Option("A range band, or in D6 metres; medium if left out", "ranges")] = None
    stun: Annotated[bool | None, Option("Use the weapon's stun setting")] = None
    autofire: Annotated[
        bool | None,
        Option("FFG: use Auto-fire, for one more difficulty die", rules=FFG, instead="Fire more shots with `actions`."),
    ] = None
    offhand: Annotated[
        str | None, Option("FFG: a second weapon, which 2 advantage make hit too", "own weapons", rules=FFG)
    ] = None
    damage: _Damage = None
    resist: _Resist = None
    called: Annotated[
        str | None, Option("D6: a called shot, at the head, a hand or the weapon in it", "called shots", rules=D6)
    ] = None
    combine: Annotated[
        bool | None, Option("D6: a squad fires one combined shot, with a pip for each of them", rules=D6)
    ] = None
    command: Annotated[
        str | None, Option("D6: the difficulty of the leader's roll; moderate if left out", "difficulties", rules=D6)
    ] = None
    arc: _Arc = None
    readies: bool | None = None  # Its weapon or setting was picked on the turn card, so changing it has its price.


class JoinOptions(CheckOptions, frozen=True, kw_only=True):
    """`/encounter join`."""

    skill: Annotated[
        str | None,
        Option(
            "FFG: Vigilance if left out, or Cool when prepared", ("Vigilance", "Cool"), rules=FFG, instead=_NO_SKILL
        ),
    ] = None
    use: Annotated[str | None, Option(TALENTS, "initiative talents", rules=FFG)] = None


class HealOptions(Options, frozen=True):
    """`/heal`."""

    wounds: Annotated[
        int | None,
        Option("FFG: wounds. Published D6: wound levels", rules=(*FFG, "d6-wounds"), instead="Use `stamina`."),
    ] = None
    strain: Annotated[int | None, Option("FFG: strain", rules=FFG, instead="Use `stun`.")] = None
    stamina: Annotated[
        int | None,
        Option(
            "D6: Stamina Points",
            rules=("d6",),
            instead={"ffg": "Use `wounds`.", "ffg-core": "Use `wounds`.", "d6-wounds": "Use `wounds`, in levels."},
        ),
    ] = None
    stun: Annotated[int | None, Option("D6: rounds of stun", rules=D6, instead="Use `strain`.")] = None
    injury: _Injury = None


class AidOptions(CheckOptions, frozen=True, kw_only=True):
    """`/recover`, apart from passing days."""

    aid: Aid
    injury: _Injury = None
    skill: Annotated[
        str | None, Option("The better of the two if left out", ("Cool", "Discipline"), rules=FFG, instead=_NO_SKILL)
    ] = None
    use: Annotated[str | None, Option(TALENTS, "treatment talents", rules=FFG)] = None


class ActOptions(CheckOptions, frozen=True, kw_only=True):
    """`/vehicle act`."""

    action: Annotated[str, Option("A maneuver or a crew action", "crew actions")]
    arc: Annotated[str | None, Option("Which zone or arcs, for shields and collisions", "arcs")] = None


class RepairOptions(CheckOptions, frozen=True, kw_only=True):
    """`/vehicle repair`."""

    what: Annotated[str | None, Option("What to mend; whatever is worst if left out", "repairs")] = None


class ForceOptions(Options, frozen=True, kw_only=True):
    """`/force`."""

    power: Annotated[str | None, Option("Which Force power", "own powers")] = None
    skill: Annotated[
        str | None, Option("FFG: the skill of a combined check. D6: control, sense or alter", "own skills")
    ] = None
    difficulty: Annotated[
        str | None, Option("A name or a number. In D6, one for each skill: moderate, easy", "difficulties")
    ] = None
    commit: Annotated[
        int | None,
        Option(
            "FFG: how many Force dice to commit to the power",
            rules=FFG,
            instead="A power that is kept up costs actions instead.",
        ),
    ] = None
    rolled: Annotated[
        str | None, Option("What real dice showed: 1 light 1 dark in FFG; in D6 a total for each skill")
    ] = None


class AwardOptions(Options, frozen=True):
    """`/session award` and `/session end`. Each amount is for each character."""

    xp: Annotated[
        int | None, Option("FFG: experience for each", rules=FFG, instead="Use `points`.", low=LOWEST_MODIFIER)
    ] = None
    credits: Annotated[
        int | None, Option("Credits for each; with a minus, what each pays", low=-CREDITS, high=CREDITS)
    ] = None
    points: Annotated[
        int | None, Option("D6: Character Points for each", rules=D6, instead="Use `xp`.", low=LOWEST_MODIFIER)
    ] = None
    conflict: Annotated[
        int | None,
        Option(
            "FFG: Conflict for each", rules=FFG, instead="Give a Dark Side Point with `/force`.", low=LOWEST_MODIFIER
        ),
    ] = None


class AdvanceOptions(Options, frozen=True, kw_only=True):
    """`/character advance`."""

    skill: Annotated[
        str, Option("What to raise: a skill; in FFG a talent too, and in D6 an attribute or a power", "prices")
    ]
    row: Annotated[int | None, Option("FFG: the talent's row in its tree, from 1 to 5", rules=FFG)] = None
    career: Annotated[bool | None, Option("FFG: whether it is in the career, if the sheet does not say", rules=FFG)] = (
        None
    )
    teacher: Annotated[
        bool | None, Option("D6: False to train alone, which doubles a Force skill's price", rules=D6)
    ] = None
    maximum: Annotated[str | None, Option("D6: the species' maximum for the attribute; 4D if left out", rules=D6)] = (
        None
    )
