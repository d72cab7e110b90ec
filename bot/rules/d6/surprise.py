"""An ambush. If nobody spots it, the ambushers' first actions come first, and their victims cannot react to them."""

from collections.abc import Iterator
from functools import partial

from bot.rules.common import limits
from bot.rules.common.events import Side
from bot.rules.common.options import CheckOptions
from bot.rules.common.values import replace
from bot.rules.d6 import checks
from bot.rules.d6.dice import throw
from bot.rules.d6.events import AmbushLaid, AmbushTried
from bot.rules.d6.force.powers import DANGER_SENSE
from bot.rules.d6.play import D6Feature, D6Play
from bot.rules.d6.sheet import D6Character
from bot.rules.fight.encounter import Ambush
from bot.rules.fight.offers import Chosen, Offer, TurnOffer

MENU = "Surprise"
_SIDES: dict[Side, str] = {"pc": "PCs", "npc": "NPCs"}


def _offers(play: D6Play) -> Iterator[TurnOffer]:
    choices: dict[tuple[str, str], Ambush | None] = {}
    for side, name in _SIDES.items():
        choices[f"{name} ambush", "sneak against search"] = Ambush(side)
        choices[f"{name} have surprise", "no roll"] = Ambush(side, is_certain=True)
    choices["No ambush", ""] = None
    for (name, price), ambush in choices.items():
        if ambush != play.encounter.ambush:
            yield Offer(name, name, price, partial(_lay, ambush), "gm", MENU)


def _lay(ambush: Ambush | None, play: D6Play, _: Chosen) -> None:
    play.fight = play.fight.with_encounter(replace(play.encounter, ambush=ambush))
    play.tell(AmbushLaid(ambush.side, ambush.is_certain) if ambush else AmbushLaid(None))


def spring(play: D6Play) -> Side | None:
    """Settle an ambush as the first round begins, and name the side that has surprise. A tie spots them."""
    ambush = play.encounter.ambush
    if ambush is None or play.encounter.round:
        return None
    everyone = [play[entrant.character] for entrant in play.encounter.entrants]
    awake = [who for who in everyone if not play.rulings.out_of_action(who)]
    tried = AmbushTried(ambush.side, works=True)
    if not ambush.is_certain:
        sneak = min((_roll(play, who, "sneak") for who in awake if who.side == ambush.side), default=0)
        search = max((_roll(play, who, "search") for who in awake if who.side != ambush.side), default=0)
        tried = AmbushTried(ambush.side, sneak > search, (sneak, search))
    play.tell(tried)
    if not tried.works:
        play.fight = play.fight.with_encounter(replace(play.encounter, ambush=None))
    return ambush.side if tried.works else None


def _roll(play: D6Play, who: D6Character, skill: str) -> int:
    code = checks.combined(checks.modifiers(who, skill, CheckOptions(), play.rulings))
    return throw(replace(code, dice=min(max(code.dice, 1), limits.DICE)), play.rulings).total


def is_surprised(play: D6Play, who: D6Character) -> bool:
    """Tell whether an ambush leaves someone no reaction."""
    encounter = play.encounter
    if who.force.is_up(DANGER_SENSE):
        return False
    is_first_pass = encounter.round == 1 and encounter.pass_number == 1
    return is_first_pass and encounter.ambush is not None and encounter.ambush.side != who.side


SURPRISE = D6Feature(on_start=_offers)
