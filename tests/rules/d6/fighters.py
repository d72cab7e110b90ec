"""A D6 game with scripted dice, and characters for it."""

from bot.rules.common.options import CheckOptions, HitOptions, NewD6
from bot.rules.common.settings import Settings
from bot.rules.common.values import replace
from bot.rules.d6 import creation
from bot.rules.d6.game import D6
from bot.rules.d6.sheet import StaminaPoints, WoundLevels
from bot.rules.fight.by_id import ById
from bot.rules.fight.encounter import Encounter
from bot.rules.fight.fight import Fight
from tests.dice import ScriptedDice


def d6(*faces, rules="d6", **settings):
    return D6(Settings(rules, **settings), ScriptedDice(*faces))


def published(*faces, **settings):
    return d6(*faces, rules="d6-wounds", **settings)


def fighter(stats="", *, points=14, level="Healthy", weapon=None, **fields):
    """Kell: Strength 3D, Dexterity 3D and at most 14 Stamina Points, unless told otherwise."""
    who = creation.draft(NewD6(name="Kell", stats=f"str 3D, dex 3D, {stats}", weapon=weapon), None)
    return replace(who, **{"id": 1, "stamina": StaminaPoints(points, 14), "levels": WoundLevels(level)} | fields)


def play_of(game, *cast, acted=()):
    everyone = ById({who.id: who for who in cast})
    return game.play(Fight(game=game, combatants=everyone, encounter=Encounter(acted=acted)))


def check(game, who, **options):
    """A check's tally, and its story."""
    play = play_of(game, who)
    return game.check(play, who, CheckOptions(**options)).tally, play.story


def hit(game, options, target, attacker=None):
    return game.hit(play_of(game, target), options, target, attacker)


def struck(game, who, damage, resist=0, acted=(), **options):
    """The character after a `/hit`."""
    play = play_of(game, who, acted=acted)
    game.land(play, hit(game, HitOptions(damage=str(damage), resist=str(resist), **options), who))
    return play[who.id]


def statuses(game, who):
    return {status.name: status.amount for status in game.vitals(who).statuses}


def only(kind, *outcomes):
    """The one event of a kind."""
    (event,) = [event for outcome in outcomes for event in outcome.events if isinstance(event, kind)]
    return event
