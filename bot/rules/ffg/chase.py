"""A chase, of craft or on foot. It is rolled as each round begins, until the quarry is caught or gets away."""

from collections.abc import Iterator, Sequence
from functools import partial

from bot.rules.common.events import Side
from bot.rules.common.options import CheckOptions
from bot.rules.common.typed import counted
from bot.rules.common.values import replace
from bot.rules.ffg import checks, ground
from bot.rules.ffg.dice import Source
from bot.rules.ffg.play import FfgFeature, FfgPlay
from bot.rules.ffg.sheet import FfgCharacter
from bot.rules.ffg.vehicles import maneuvers, piloting, systems
from bot.rules.ffg.weapons import PLANETARY_RANGES, RANGES, Range
from bot.rules.fight import crews
from bot.rules.fight.combatant import craft_among, people_among
from bot.rules.fight.conditions import IMMOBILIZED
from bot.rules.fight.offers import Chosen, Offer, TurnOffer
from bot.rules.fight.place import SceneSet

_CHOICES: dict[Side | None, str] = {"pc": "PCs flee", "npc": "NPCs flee", None: "No chase"}


def _offers(play: FfgPlay) -> Iterator[TurnOffer]:
    for side, name in _CHOICES.items():
        if side != play.encounter.fleeing:
            yield Offer(f"chase.{side}", name, "", partial(_declare, side), "gm", "Chase", command="Chase")


def _declare(fleeing: Side | None, play: FfgPlay, _: Chosen) -> None:
    apart = play.encounter.range or "medium"  # At close range, a chase of craft would be over with one roll.
    play.fight = play.fight.with_encounter(replace(play.encounter, fleeing=fleeing, range=apart))
    play.tell(SceneSet("chase", _CHOICES[fleeing]))


def _end(play: FfgPlay, how: str) -> None:
    play.fight = play.fight.with_encounter(replace(play.encounter, fleeing=None))
    play.tell(SceneSet("chase", how))


class _OnFoot:
    """How people run in a chase."""

    bands: Sequence[Range] = RANGES

    def __init__(self, play: FfgPlay) -> None:
        self.play = play

    def set_off(self, who: FfgCharacter) -> None:
        """Be under way as the encounter begins."""

    def can_run(self, who: FfgCharacter) -> bool:
        return not who.has(IMMOBILIZED)

    def speed(self, who: FfgCharacter) -> int:
        return 0

    def check(self, who: FfgCharacter) -> tuple[str, list[Source]]:
        """Name the skill that is rolled, and what it is rolled against."""
        return "Athletics", []


class _InCraft:
    """How craft do. `_OnFoot` says what each method is for."""

    bands: Sequence[Range] = ("engaged", *PLANETARY_RANGES)

    def __init__(self, play: FfgPlay) -> None:
        self.play = play

    def set_off(self, craft: FfgCharacter) -> None:
        if self._is_flown(craft) and not systems.speed(craft):
            self.play.record(systems.at_speed(craft, systems.top_speed(craft)))

    def can_run(self, craft: FfgCharacter) -> bool:
        return bool(systems.speed(craft)) and self._is_flown(craft)

    def speed(self, craft: FfgCharacter) -> int:
        return systems.speed(craft)

    def check(self, craft: FfgCharacter) -> tuple[str, list[Source]]:
        """Difficult ground is a hazard for a craft."""
        return systems.frame_of(craft).piloting, piloting.hazard(craft) if self.play.encounter.terrain else []

    def _is_flown(self, craft: FfgCharacter) -> bool:
        pilot = crews.pilot_of(craft, self.play.combatants)
        return pilot is not None and self.play.fight.is_up(pilot) and not maneuvers.cannot_steer(craft)


_Travel = _OnFoot | _InCraft


def _runners(play: FfgPlay) -> tuple[_Travel, list[FfgCharacter]]:
    """Say how the chase is run, and by whom: the manned craft if both sides have any, or else those on foot."""
    carriers = [crews.carrier_of(play[each.character], play.combatants) for each in play.encounter.entrants]
    bodies = {body.id: body for body in carriers}.values()
    up = [body for body in bodies if play.fight.is_up(body)]
    if len({craft.side for craft in craft_among(bodies)}) > 1:
        return _InCraft(play), craft_among(up)
    return _OnFoot(play), people_among(up)


def _leader(play: FfgPlay, travel: _Travel, side: list[FfgCharacter]) -> FfgCharacter:
    """Choose who rolls for a side: its fastest craft, or its best athlete."""

    def merit(who: FfgCharacter) -> tuple[bool, int]:
        return travel.can_run(who), travel.speed(who) or sum(checks.ratings(who, "Athletics", play.rulings))

    return max((play[who.id] for who in side), key=merit)


def _successes(play: FfgPlay, travel: _Travel, who: FfgCharacter) -> int:
    """Roll for a side. Whoever cannot move loses to any roll."""
    roller = crews.at_the_controls(who, play.combatants)
    if roller is None or not travel.can_run(who):
        return -1
    skill, task = travel.check(who)
    rolled = checks.roll(play, play[roller.id], skill, CheckOptions(), task)
    play.record(rolled.outcome)
    return max(rolled.symbols.net_successes, 0)


def run(play: FfgPlay) -> None:
    """Roll a round of the chase, if there is one. The winning side moves a band, plus its lead in speed."""
    if play.encounter.fleeing is None:
        return
    travel, runners = _runners(play)
    quarry = [who for who in runners if who.side == play.encounter.fleeing]
    pursuers = [who for who in runners if who.side != play.encounter.fleeing]
    if not quarry or not pursuers:
        _end(play, "over, with nobody left in it")
        return
    if not play.encounter.round:
        for who in [*quarry, *pursuers]:
            travel.set_off(who)
    ahead, behind = _leader(play, travel, quarry), _leader(play, travel, pursuers)
    lead = _successes(play, travel, ahead) - _successes(play, travel, behind)
    if not lead:
        play.tell(SceneSet("chase", "neither gains"))
        return
    winner, loser = (ahead, behind) if lead > 0 else (behind, ahead)
    bands, gained = travel.bands, piloting.bands_gained(travel.speed(winner), travel.speed(loser))
    nth = bands.index(ground.between(play, ahead, behind)) + (gained if lead > 0 else -gained)
    band = bands[max(min(nth, len(bands) - 1), 0)]
    for who in quarry if lead > 0 else pursuers:
        if travel.can_run(play[who.id]):
            ground.set_down(play, play[who.id], play[loser.id], band)
    if nth <= 0:
        _end(play, f"{behind.name} catches {ahead.name}")
    elif nth >= len(bands):
        _end(play, f"{ahead.name} gets away")
    else:
        play.tell(SceneSet("chase", f"{winner.name} gains {counted(gained, 'band')}, to {band} range"))


FEATURE = FfgFeature(on_start=_offers)
