"""D6 sheets, as a table sees them. `SheetRules` says what each method is for."""

from collections.abc import Collection, Iterable, Sequence

from bot.rules.common.accepting import Accepted, refuse_foreign
from bot.rules.common.events import SheetChanged
from bot.rules.common.options import AdvanceOptions, AwardOptions, Kind, NewCharacter, NewD6, WeaponOptions
from bot.rules.common.values import replace
from bot.rules.d6 import conditions, creation, stats
from bot.rules.d6.campaign import advancement, gains, session
from bot.rules.d6.force import dark_side
from bot.rules.d6.force.powers import POWERS
from bot.rules.d6.sheet import D6Character
from bot.rules.d6.skills import ATTRIBUTES, BANDS, SKILLS
from bot.rules.d6.tracks import stamina
from bot.rules.d6.tracks.track import Track
from bot.rules.d6.vehicles import building
from bot.rules.d6.vehicles import stats as craft_stats
from bot.rules.d6.vehicles import turns as craft_turns
from bot.rules.d6.vehicles.guns import GUNS
from bot.rules.d6.vehicles.vitals import by_system
from bot.rules.d6.weapons import RANGES, WEAPONS, respelled
from bot.rules.fight.combatant import Condition, Outcome, with_kind
from bot.rules.fight.sheet_rules import SheetRules, Topic
from bot.rules.fight.weapons import parted_from, still_held

_FOR_ANYONE: dict[Topic, Iterable[str]] = {
    "weapon": WEAPONS,
    "skill": (*ATTRIBUTES, *SKILLS),
    "condition": tuple(dict.fromkeys(conditions.SPELLINGS.values())),
    "template": creation.STOCK,
    "range": RANGES,
    "difficulty": BANDS,
    "power": POWERS,
}


class D6Sheets(SheetRules[D6Character]):
    """Sheets under `d6` and `d6-wounds`."""

    new_command = "/character new-d6"
    kinds = ("pc", "npc")
    templates = creation.STOCK
    condition_spellings = conditions.SPELLINGS

    def __init__(self, accepted: Accepted, track: Track) -> None:
        self._accepted, self._track = accepted, track

    def condition_named(self, typed: str) -> str | None:
        return conditions.spelled(typed)

    def impose(self, who: D6Character, condition: Condition) -> Outcome[D6Character]:
        return conditions.impose(who, condition)

    def vocabulary(self, topic: Topic, who: D6Character | None) -> Iterable[str]:
        own = self._own_words(topic, who) if who else ()
        if topic == "weapon" and who is not None and who.is_craft:
            return [*own, *GUNS]
        return [*own, *_FOR_ANYONE.get(topic, ())]

    def _own_words(self, topic: Topic, who: D6Character) -> Iterable[str]:
        if who.is_craft and topic in ("effect", "injury"):
            return craft_turns.endable(who) if topic == "effect" else by_system(who)
        words: dict[Topic, Iterable[str]] = {
            "weapon": [weapon.name for weapon in who.sheet.weapons],
            "skill": who.sheet.codes,
            "power": who.sheet.powers,
            "effect": [status.name for status in self._track.vitals(who).statuses]
            + [kept.name for kept in who.force.up],
        }
        return words.get(topic, ())

    def draft(self, options: NewCharacter, template: D6Character | None) -> D6Character:
        if not isinstance(options, NewD6):
            refuse_foreign(self._accepted.rules, "An FFG character", f"Use `{self.new_command}`.")
        return creation.draft(options, template)

    def implied_kind(self, options: NewCharacter, draft: D6Character) -> Kind | None:
        return None if options.count is None else "npc"

    def enlist(self, draft: D6Character, options: NewCharacter | None = None) -> Outcome[D6Character]:
        if draft.is_craft:
            return Outcome(draft)
        rolled = options.rolled if isinstance(options, NewD6) else None
        if isinstance(self._track, stamina.Stamina):
            return stamina.roll_stamina(draft, rolled, self._track.rulings)
        if rolled is not None:
            refuse_foreign(self._accepted.rules, "`rolled`", "There are no Stamina Points to roll.")
        # Rolled unseen, so that they are there if the table switches to them.
        return Outcome(stamina.roll_stamina(draft, None, self._track.rulings).who)

    def refit(self, who: D6Character, draft: D6Character, silent_on: Collection[str] = ()) -> D6Character:
        # What play has written on a sheet is in few files, and their silence must not wipe it.
        sheet = replace(
            draft.sheet, notes=draft.sheet.notes or who.sheet.notes, gear=draft.sheet.gear or who.sheet.gear
        )
        sheet = replace(sheet, **{field: getattr(who.sheet, field) for field in silent_on})
        if sheet.droid is None:
            sheet = replace(sheet, droid=who.sheet.droid)
        if not sheet.dark_side_points:
            sheet = replace(sheet, dark_side_points=who.sheet.dark_side_points, dark_side=who.sheet.dark_side)
        return _tidied(replace(with_kind(who, draft.kind), sheet=sheet, in_hand=still_held(who, sheet.weapons)))

    def keep_gains(self, who: D6Character, refitted: D6Character) -> tuple[D6Character, list[str]]:
        sheet, kept = gains.keep(who.sheet, refitted.sheet)
        return replace(refitted, sheet=sheet, in_hand=still_held(who, sheet.weapons)), kept

    def set_stats(self, who: D6Character, line: str) -> D6Character:
        if who.is_craft:
            return replace(who, sheet=craft_stats.with_stats(who.sheet, line))
        sheet = stats.with_stats(who.sheet, line)
        if sheet.character_points > who.sheet.character_points:  # As an award does, that ends an adventure.
            who = dark_side.forget_calls(who)
        return replace(who, sheet=sheet)

    def arm(self, who: D6Character, options: WeaponOptions) -> D6Character:
        self._accepted.require(options)
        if who.is_craft:
            return building.arm(who, options)
        return creation.arm(who, options)

    def disarm(self, who: D6Character, weapon: str) -> Outcome[D6Character]:
        left, name = parted_from(who.sheet.weapons, respelled(weapon, who.sheet.weapons))
        disarmed = _tidied(creation.with_weapons(who, left, still_held(who, left)))
        return Outcome(disarmed, (SheetChanged("disarmed", name),))

    def award(self, who: D6Character, options: AwardOptions) -> Outcome[D6Character]:
        self._accepted.require(options)
        return session.award(who, options)

    def advance(self, who: D6Character, options: AdvanceOptions, party: Sequence[D6Character]) -> Outcome[D6Character]:
        self._accepted.require(options)
        return advancement.advance(who, options, self._track.rulings.dice)

    def prices(self, who: D6Character) -> dict[str, str]:
        return advancement.prices(who)


def _tidied(who: D6Character) -> D6Character:
    return building.without_lost_guns(who) if who.is_craft else who
