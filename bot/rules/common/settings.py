"""A table's choice of rules, and its house rules."""

from typing import Annotated, Literal

from msgspec import Struct

from bot.rules.common import durations, limits
from bot.rules.common.declaring import Option

Rules = Literal["ffg", "ffg-core", "d6", "d6-wounds"]


class HouseRules(Struct, frozen=True, kw_only=True):
    """What `/table settings` decides. A game takes those that it lists in `Game.house_rules`."""

    npc_numbers: Annotated[Literal["hidden", "open"], Option("Whether players see NPCs' numbers")] = "hidden"
    apply: Annotated[Literal["gm", "auto"], Option("Whether a player's attack waits for a GM's Apply")] = "gm"
    auto_crit: Annotated[bool | None, Option("FFG: whether being put down by wounds brings a Critical Injury")] = None
    stamina_floor: Annotated[bool, Option("D6: whether Stamina Points are at least the code's pips")] = True
    wild_one: Annotated[
        Literal["flag", "subtract"], Option("D6: flag a 1 on the Wild Die, or subtract it and the highest die")
    ] = "flag"
    easy: Annotated[int, Option("D6: the number for an Easy roll, from 6 to 10")] = 10
    stun_armor: Annotated[bool, Option("D6: whether armour counts against stun")] = True
    death: Annotated[
        Literal["roll", "gm"], Option("D6: whether the Mortally Wounded roll each round, or the GM decides")
    ] = "roll"
    pings: Annotated[bool, Option("Whether to notify whoever the table is waiting for")] = False
    reactions: Annotated[
        Literal["skip", "ask"], Option("D6: whether a typed /attack stops for a PC to dodge or parry")
    ] = "skip"
    remind: Annotated[
        str,
        Option(
            "How long to wait for someone before reminding them: 12 hours, 2 minutes, off",
            ("off", "2 minutes", "12 hours", "24 hours"),
        ),
    ] = durations.OFF


Style = Literal["live", "post"]
STYLES: dict[Style, dict[str, str | bool]] = {
    "live": {"pings": False, "apply": "gm", "remind": durations.OFF},
    "post": {"pings": True, "apply": "auto", "remind": "24 hours"},
}


class Settings(HouseRules, frozen=True):
    """The rules that `/table setup` chose, and the house rules. An `auto_crit` of None follows `rules`."""

    rules: Rules

    def validate(self) -> None:
        """Refuse values that no command could have made."""
        limits.bounded(self.easy, "`easy`", 6, 10)
        durations.seconds_in(self.remind)
