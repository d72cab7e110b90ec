"""Falls, and the check that breaks them."""

from collections import Counter

from msgspec import Struct

from bot.rules.common.events import Reminded
from bot.rules.common.options import CheckOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import find
from bot.rules.common.values import replace
from bot.rules.ffg import checks, lapsing
from bot.rules.ffg.checks import Rolled
from bot.rules.ffg.dice import Symbols
from bot.rules.ffg.elements import SoftensFalls
from bot.rules.ffg.events import Harmed, Struck, TalentActed
from bot.rules.ffg.harm import inflict_strain, suffer_wounds
from bot.rules.ffg.hazards import bodies, injure
from bot.rules.ffg.injuries import Critical
from bot.rules.ffg.notation import parse_difficulty
from bot.rules.ffg.play import FfgPlay, FfgRoll
from bot.rules.ffg.rulings import Rulings
from bot.rules.ffg.sheet import FfgCharacter, FfgOutcome
from bot.rules.ffg.vitals import state
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.hazards import Fell, HazardOptions
from bot.rules.fight.purse import Purse

SKILLS = ("Coordination", "Athletics")


class Height(Struct, frozen=True):
    """What a fall does. With no `damage` it puts anyone down, with a critical that has this much added."""

    band: str
    strain: int
    damage: int | None = None
    critical: int = 0


HEIGHTS = (
    Height("short", strain=10, damage=10),
    Height("medium", strain=20, damage=30),
    Height("long", strain=30, critical=50),
    Height("extreme", strain=40, critical=75),
)
BANDS = {height.band: height for height in HEIGHTS}


def fall(play: FfgPlay, who: FfgCharacter, options: HazardOptions) -> FfgRoll | None:
    """Fall from a range band. The check's successes, advantage and Triumph go on the fall, and the rest is left."""
    hint = "A fall's `amount` is `short`, `medium`, `long` or `extreme`."
    if options.amount is None:
        raise Refusal(f"Say how far. {hint}")
    height = find(options.amount.lower().replace("range", ""), BANDS, "range band", hint)
    rolled = _break_fall(play, who, options.rolled)
    outcome, symbols = (rolled.outcome, rolled.symbols) if rolled else (Outcome(who), Symbols())
    purse = checks.purse_of(symbols)
    if symbols.triumph and height != HEIGHTS[0]:
        height = HEIGHTS[HEIGHTS.index(height) - 1]
        outcome = outcome.noting(Reminded("Triumph", f"Only a {height.band} fall."))
        purse -= Purse(triumph=1)

    landed = _land(outcome.who, height, max(symbols.net_successes, 0), purse.advantage, play.rulings)
    suffered = Counter[str]()
    for event in landed.events:
        if isinstance(event, Harmed):
            suffered[event.track] += event.amount
    fell = Fell(height.band, wounds=suffered["wounds"], strain=suffered["strain"])
    play.record(Outcome(landed.who, (fell, *outcome.events, *landed.events)))
    left = replace(purse, advantage=0)
    return replace(rolled.kept, purse=left) if rolled and left else None


def _break_fall(play: FfgPlay, who: FfgCharacter, rolled: str | None) -> Rolled | None:
    """Roll the better of the two skills, at Average. Someone who is down just drops."""
    if state(who, play.rulings) and rolled is None:
        return None
    skill = max(SKILLS, key=lambda name: sorted(checks.ratings(who, name, play.rulings), reverse=True))
    return checks.roll(play, who, skill, CheckOptions(rolled=rolled), [parse_difficulty("Average")])


def _land(who: FfgCharacter, height: Height, successes: int, advantage: int, rulings: Rulings) -> FfgOutcome:
    """Take the damage less successes and soak, and the strain less advantage. Conditioned takes some off both."""
    talents = who.elements(SoftensFalls)
    softened, count = sum(talent.amount for talent in talents), bodies(who, rulings)
    outcome = Outcome(who, tuple(TalentActed(talent.name) for talent in talents))
    if height.damage is None:
        outcome = outcome.then(_put_down, height.critical, rulings)
    else:
        successes = min(successes, height.damage)
        taken = max(height.damage - successes - softened - who.soak, 0)
        struck = Struck("", height.damage, -successes, who.soak, taken, parried=softened, times=max(count, 1))
        outcome = outcome.noting(struck).then(suffer_wounds, struck.taken * count, rulings, "", Critical())
    strain = max(height.strain - advantage - softened, 0)
    return outcome.then(inflict_strain, strain * count, rulings).then(lapsing.lose_by, "damage")


def _put_down(who: FfgCharacter, added: int, rulings: Rulings) -> FfgOutcome:
    """Take the fewest wounds that incapacitate. The fall's own critical takes the place of an automatic one."""
    wounds = rulings.limit(who.wound_pool) - who.wounds
    outcome = suffer_wounds(who, wounds, replace(rulings, auto_crit=False))
    return outcome.then(injure, Critical("hazard", (("fall", added),)), rulings)
