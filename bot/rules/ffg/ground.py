"""The two lines of an encounter: steps for those on foot, and planetary bands for craft.

A step is one maneuver, so a band that takes two has a step halfway. There a pair keeps the band that it had.
"""

from collections.abc import Mapping, Sequence
from typing import cast

from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import fold
from bot.rules.common.values import replace
from bot.rules.ffg.play import FfgPlay
from bot.rules.ffg.rulings import Rulings
from bot.rules.ffg.sheet import FfgCharacter
from bot.rules.ffg.weapons import PLANETARY_RANGES, RANGES, Range, parse_range
from bot.rules.fight import crews
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.ground import Ground
from bot.rules.fight.place import FARTHEST, Place, Placed

Line = Mapping[Range, int]
"""How many steps apart each band is, nearest first."""

ON_FOOT: Line = {"short": 0, "medium": 1, "long": 3, "extreme": 5}
PLANETARY: Line = {"close": 0, "short": 2, "medium": 4, "long": 6, "extreme": 8}
_ORDER: tuple[Range, ...] = ("engaged", *PLANETARY_RANGES)
_OPENING_MELEE = Place(0, engagement=-1)  # Where everyone is, if the sides begin engaged. No id is negative.


def is_beyond(band: Range, reach: Range) -> bool:
    """Tell whether one band is farther than another."""
    return _ORDER.index(band) > _ORDER.index(reach)


def _on(line: Line, band: str) -> Range:
    """Find a band on a line. One that is too near for it is its nearest."""
    return cast("Range", band) if band in line else next(iter(line))


def start_of(play: FfgPlay, who: FfgCharacter, line: Line = ON_FOOT) -> Place:
    """Find where someone's side began. Unless a GM says, that is medium range, which for craft is within close."""
    apart = play.encounter.range or ("medium" if line is ON_FOOT else "close")
    if apart == "engaged" and _line_of(who) is ON_FOOT:
        return _OPENING_MELEE
    return Place(0 if who.side == "pc" else line[_on(line, apart)])


def _body(play: FfgPlay, who: FfgCharacter) -> FfgCharacter:
    """Return what has a place: the craft that someone is aboard, or else they themself."""
    return who if who.aboard is None else crews.carrier_of(who, play.combatants)


def _line_of(body: FfgCharacter) -> Line:
    """Give the line that something moves along."""
    return PLANETARY if body.is_craft else ON_FOOT


def _line_between(one: FfgCharacter, other: FfgCharacter) -> Line:
    """Give the line on which two are measured. If they share none, it is in steps."""
    line = _line_of(one)
    return line if line is _line_of(other) else ON_FOOT


def _place_on(play: FfgPlay, body: FfgCharacter, line: Line) -> Place:
    """Find a place on one line. To those on foot, a craft stays where its side began."""
    if body.place is None or line is not _line_of(body):
        return start_of(play, body, line)
    return body.place


def place_of(play: FfgPlay, who: FfgCharacter) -> Place:
    """Find where someone is on their own line."""
    body = _body(play, who)
    return _place_on(play, body, _line_of(body))


def steps_to(play: FfgPlay, who: FfgCharacter, other: FfgCharacter) -> int:
    """Count the steps from one to another, which are negative toward the party's end."""
    who, other = _body(play, who), _body(play, other)
    line = _line_between(who, other)
    return _place_on(play, other, line).at - _place_on(play, who, line).at


def way_back(play: FfgPlay, who: FfgCharacter, other: FfgCharacter) -> int:
    """Give the direction, 1 or -1, that leads away from another. From the same step, it is to one's own end."""
    steps = steps_to(play, who, other)
    return -1 if steps > 0 or (steps == 0 and who.side == "pc") else 1


def _bands_at(line: Line, steps: int) -> tuple[Range, Range]:
    """Give the nearer and the farther band that a distance can be. They are the same, unless it is halfway."""
    nearer = next(iter(line))
    for band, apart in line.items():
        if apart >= steps:
            return (band if apart == steps else nearer), band
        nearer = band
    return nearer, nearer


def between(play: FfgPlay, one: FfgCharacter, other: FfgCharacter) -> Range:
    """Name the range between two. It is planetary between two craft, and short within one."""
    one, other = _body(play, one), _body(play, other)
    if one.id == other.id:
        return "short"
    line = _line_between(one, other)
    here, there = _place_on(play, one, line), _place_on(play, other, line)
    if here.at == there.at and line is ON_FOOT and (here.engagement or one.id) == (there.engagement or other.id):
        return "engaged"
    nearer, farther = _bands_at(line, abs(here.at - there.at))
    is_far = other.id in here.far_from if here.since >= there.since else one.id in there.far_from
    return farther if is_far else nearer


def is_within(play: FfgPlay, who: FfgCharacter, other: FfgCharacter, reach: Range = "engaged") -> bool:
    """Tell whether someone can reach another, as they always can outside an encounter, or in the same craft."""
    if not play.encounter.id or _body(play, who).id == _body(play, other).id:
        return True
    band = between(play, who, other)
    is_planetary = _line_between(_body(play, who), _body(play, other)) is PLANETARY
    return band == "close" and reach != "engaged" if is_planetary else not is_beyond(band, reach)


def require_within(play: FfgPlay, who: FfgCharacter, other: FfgCharacter, reach: Range = "engaged") -> None:
    """Name the rule, for a typed command that reaches too far."""
    if not is_within(play, who, other, reach):
        play.breaks(f"not engaged with {other.name}" if reach == "engaged" else f"{other.name} is out of range")


def engaged_with(play: FfgPlay, who: FfgCharacter) -> list[FfgCharacter]:
    """List the others on foot in someone's engagement, up or down."""
    if not play.encounter.id or _line_of(_body(play, who)) is not ON_FOOT:
        return []
    here, began_engaged = place_of(play, who), play.encounter.range == "engaged"
    number = here.engagement or who.id
    return [
        other
        for other in play.combatants.values()
        # Every attack asks, so the numbers rule most people out before anything is measured.
        if began_engaged or other.id == number or (other.place and other.place.engagement == number)
        if other.id != who.id and other.is_present and _line_of(_body(play, other)) is ON_FOOT
        if between(play, who, other) == "engaged"
    ]


def foes_engaged_with(play: FfgPlay, who: FfgCharacter) -> list[FfgCharacter]:
    """List the foes who are up in someone's engagement."""
    return [other for other in engaged_with(play, who) if other.side != who.side and play.fight.is_up(other)]


def _now(play: FfgPlay) -> int:
    """Give a `since` that is later than everyone's."""
    return 1 + max((who.place.since for who in play.combatants.values() if who.place), default=0)


def _alone(play: FfgPlay) -> int:
    """Take the number of an engagement that nobody is in."""
    play.fight, number = play.fight.new_id()
    return number


def _engagement_of(play: FfgPlay, other: FfgCharacter) -> int:
    body = _body(play, other)
    return _place_on(play, body, ON_FOOT).engagement or body.id


def _go(play: FfgPlay, body: FfgCharacter, steps: int, engagement: int, *, has_shot: bool = False) -> None:
    """Move along the line, noting everyone to whom that is only halfway in from a farther band."""
    line = _line_of(body)
    at = max(min(place_of(play, body).at + steps, FARTHEST), -FARTHEST)
    halfway = set(range(line["extreme"])) - set(line.values())
    far_from = []
    for other in play.combatants.values():
        apart = abs(_place_on(play, other, line).at - at)
        is_on_the_line = other.id != body.id and _line_between(body, other) is line
        if is_on_the_line and apart in halfway and is_beyond(between(play, body, other), _bands_at(line, apart)[0]):
            far_from.append(other.id)
    play.put(replace(body, place=Place(at, _now(play), engagement, tuple(far_from), has_shot)))


def move(play: FfgPlay, id_: int, steps: int) -> None:
    """Go so many steps, out of any engagement. With none, that is to disengage."""
    _go(play, play[id_], steps, _alone(play))


def engage(play: FfgPlay, id_: int, other: FfgCharacter) -> None:
    """Join the engagement of someone on the same step."""
    _go(play, play[id_], 0, _engagement_of(play, other))


def stand_fast(play: FfgPlay, id_: int, *, has_shot: bool) -> None:
    """Note a shot or a blow by someone who is engaged: see `has_left_an_opening`."""
    _go(play, play[id_], 0, _engagement_of(play, play[id_]), has_shot=has_shot)


def has_left_an_opening(play: FfgPlay, shooter: FfgCharacter, foe: FfgCharacter) -> bool:
    """Tell whether someone has shot while engaged with a foe, who has neither moved nor struck back since."""
    place = shooter.place
    if place is None or not place.has_shot or place.since <= place_of(play, foe).since:
        return False
    return between(play, shooter, foe) == "engaged"


def set_down(play: FfgPlay, who: FfgCharacter, target: FfgCharacter, band: Range) -> None:
    """Put someone at a band from another on their line, on the side where they were. It says nothing."""
    body, other = _body(play, who), _body(play, target)
    line = _line_between(body, other)
    at = _place_on(play, other, line).at + way_back(play, body, other) * line[_on(line, band)]
    engagement = _engagement_of(play, other) if band == "engaged" and line is ON_FOOT else _alone(play)
    play.put(replace(body, place=Place(max(min(at, FARTHEST), -FARTHEST), _now(play), engagement)))


def put(play: FfgPlay, who: FfgCharacter, target: FfgCharacter, band: Range) -> None:
    """Do the same, and tell of it. Between a craft and someone on foot, it is the one on foot who is moved."""
    body, other = _body(play, who), _body(play, target)
    if body.id == other.id:
        raise Refusal(f"{who.name} and {target.name} are in the same place, aboard {body.name}. Name another `target`.")
    if _line_between(body, other) is not _line_of(body):
        body, other = other, body
    set_down(play, body, other, band)
    play.record(Outcome(play[body.id], (Placed(between(play, play[body.id], other), other.name),)))


def _band(typed: str) -> Range:
    return "close" if fold(typed) == "close" else parse_range(typed, close="short")


class FfgGround(Ground[FfgCharacter, Rulings]):
    """These lines, as a fight sees them. `Ground` says what each method is for."""

    concealments = ("clear", "mist or shadow", "fog or dusk", "night or smoke")
    terrains = ("normal", "difficult")

    def starting_ranges(self, play: FfgPlay) -> Sequence[str]:
        return _ORDER if play.craft else RANGES

    def starting_range(self, play: FfgPlay) -> str:
        if play.encounter.range:
            return play.encounter.range
        if len({craft.side for craft in play.craft}) < 2:
            return "medium"
        return "medium, and craft at close" if crews.pcs_on_foot(play.combatants) else "close"

    def read_range(self, typed: str) -> str:
        return _band(typed)

    def place_of(self, play: FfgPlay, who: FfgCharacter) -> Place:
        return place_of(play, who)

    def between(self, play: FfgPlay, one: FfgCharacter, other: FfgCharacter) -> str:
        return between(play, one, other)

    def ranges_from(self, play: FfgPlay, who: FfgCharacter, target: FfgCharacter) -> Sequence[str]:
        body, other = _body(play, who), _body(play, target)
        return PLANETARY_RANGES if body.id != other.id and _line_between(body, other) is PLANETARY else RANGES

    def put(self, play: FfgPlay, who: FfgCharacter, target: FfgCharacter, typed: str) -> None:
        put(play, who, target, _band(typed))

    def are_engaged(self, play: FfgPlay, one: FfgCharacter, other: FfgCharacter) -> bool:
        return between(play, one, other) == "engaged"
