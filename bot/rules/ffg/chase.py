"""A chase, of craft or on foot. It is rolled as each round begins, until the quarry is caught or gets away."""

from collections.abc import Iterator
from functools import partial

from bot.rules.common.events import Side
from bot.rules.common.options import CheckOptions
from bot.rules.common.typed import counted
from bot.rules.common.values import replace
from bot.rules.ffg import checks, ground
from bot.rules.ffg.play import FfgFeature, FfgPlay
from bot.rules.ffg.sheet import FfgCharacter
from bot.rules.ffg.vehicles import maneuvers, piloting, systems
from bot.rules.ffg.weapons import PLANETARY_RANGES, RANGES, Range
from bot.rules.fight import crews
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


def _runners(play: FfgPlay) -> tuple[list[FfgCharacter], list[FfgCharacter]]:
    """List those who flee and those who follow: the manned craft if both sides have any, or else those on foot."""
    entrants = [play[each.character] for each in play.encounter.entrants]
    bodies = {body.id: body for who in entrants if (body := crews.craft_of(who, play.combatants) or who)}
    up = [body for body in bodies.values() if play.fight.is_up(body)]
    is_of_craft = len({body.side for body in bodies.values() if body.is_craft}) > 1
    runners = [body for body in up if body.is_craft == is_of_craft]
    fleeing = play.encounter.fleeing
    return [who for who in runners if who.side == fleeing], [who for who in runners if who.side != fleeing]


def _is_flown(play: FfgPlay, craft: FfgCharacter) -> bool:
    pilot = crews.pilot_of(craft, play.combatants)
    return pilot is not None and play.fight.is_up(pilot) and not maneuvers.cannot_steer(craft)


def _can_run(play: FfgPlay, who: FfgCharacter) -> bool:
    return bool(systems.speed(who)) and _is_flown(play, who) if who.is_craft else not who.has(IMMOBILIZED)


def _speed(who: FfgCharacter) -> int:
    return systems.speed(who) if who.is_craft else 0


def _leader(play: FfgPlay, side: list[FfgCharacter]) -> FfgCharacter:
    """Choose who rolls for a side: its fastest craft, or its best athlete."""

    def merit(who: FfgCharacter) -> tuple[bool, int]:
        return _can_run(play, who), _speed(who) or sum(checks.ratings(who, "Athletics", play.rulings))

    return max((play[who.id] for who in side), key=merit)


def _successes(play: FfgPlay, who: FfgCharacter) -> int:
    """Roll for a side. Difficult ground is a hazard for a craft. Whoever cannot move loses to any roll."""
    roller = crews.at_the_controls(who, play.combatants)
    if roller is None or not _can_run(play, who):
        return -1
    skill = systems.frame_of(who).piloting if who.is_craft else "Athletics"
    task = piloting.hazard(who) if who.is_craft and play.encounter.terrain else []
    rolled = checks.roll(play, play[roller.id], skill, CheckOptions(), task)
    play.record(rolled.outcome)
    return max(rolled.symbols.net_successes, 0)


def run(play: FfgPlay) -> None:
    """Roll a round of the chase, if there is one. The winning side moves a band, plus its lead in speed."""
    if play.encounter.fleeing is None:
        return
    quarry, pursuers = _runners(play)
    if not quarry or not pursuers:
        _end(play, "over, with nobody left in it")
        return
    for craft in [*quarry, *pursuers] if not play.encounter.round else []:
        if craft.is_craft and _is_flown(play, craft) and not systems.speed(craft):  # It is under way already.
            play.record(systems.at_speed(craft, systems.top_speed(craft)))
    ahead, behind = _leader(play, quarry), _leader(play, pursuers)
    lead = _successes(play, ahead) - _successes(play, behind)
    if not lead:
        play.tell(SceneSet("chase", "neither gains"))
        return
    winner, loser = (ahead, behind) if lead > 0 else (behind, ahead)
    gained = piloting.bands_gained(_speed(winner), _speed(loser))
    bands: tuple[Range, ...] = ("engaged", *PLANETARY_RANGES) if winner.is_craft else RANGES
    nth = bands.index(ground.between(play, ahead, behind)) + (gained if lead > 0 else -gained)
    band = bands[max(min(nth, len(bands) - 1), 0)]
    for who in quarry if lead > 0 else pursuers:
        if _can_run(play, play[who.id]):
            ground.set_down(play, play[who.id], play[loser.id], band)
    if nth <= 0:
        _end(play, f"{behind.name} catches {ahead.name}")
    elif nth >= len(bands):
        _end(play, f"{ahead.name} gets away")
    else:
        play.tell(SceneSet("chase", f"{winner.name} gains {counted(gained, 'band')}, to {band} range"))


FEATURE = FfgFeature(on_start=_offers)
