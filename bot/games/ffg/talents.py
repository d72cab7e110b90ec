"""What autocomplete offers for `use` in the FFG game."""

from typing import Literal

from bot.engine.context import Context
from bot.engine.finding import controlled
from bot.engine.permissions import require_game
from bot.rules.ffg import checks
from bot.rules.ffg.combat import bonuses, making
from bot.rules.ffg.game import Ffg
from bot.rules.ffg.talents import using

Rolling = Literal["check", "attack", "initiative", "treatment"]


async def usable(context: Context, name: str | None, roll: Rolling, skill: str | None, weapon: str | None) -> list[str]:
    """List what `use` could name, for the skill or the weapon that has been chosen so far."""
    game = require_game(context, Ffg, "`use`")
    who = game.character(controlled(context, name))
    if roll == "attack":
        held = making.weapon_used(weapon, who)
        facts = bonuses.facts(held, "", who, who, context.fight.encounter)
        return using.suggestions(who, using.an_attack(held.skill, checks.characteristic_for(held.skill, who), facts))
    if skill is not None:
        skill = checks.skill_named(skill, who)
    attempts = {
        "check": using.a_check(skill),
        "initiative": using.initiative(skill or "Vigilance"),
        "treatment": using.a_treatment("Medicine"),
    }
    return using.suggestions(who, attempts[roll])
