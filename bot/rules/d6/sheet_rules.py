"""D6 sheets, as a table sees them. `SheetRules` says what each method is for."""

from collections.abc import Collection, Iterable, Sequence

from bot.rules.common.accepting import Accepted, refuse_foreign
from bot.rules.common.events import SheetChanged
from bot.rules.common.options import AdvanceOptions, Kind, NewCharacter, NewD6, WeaponOptions
from bot.rules.common.values import replace
from bot.rules.d6 import conditions, creation
from bot.rules.d6.body import body_of
from bot.rules.d6.campaign import advancement, gains, session
from bot.rules.d6.force.powers import POWERS
from bot.rules.d6.form import D6Form
from bot.rules.d6.sheet import D6Character
from bot.rules.d6.skills import ATTRIBUTES, BANDS, SKILLS
from bot.rules.d6.tracks import stamina
from bot.rules.d6.tracks.track import Track
from bot.rules.d6.weapons import RANGES, WEAPONS, respelled
from bot.rules.fight import belongings
from bot.rules.fight.combatant import Outcome, with_kind
from bot.rules.fight.sheet_rules import SheetRules, Topic
from bot.rules.fight.weapons import parted_from, still_held

_FOR_ANYONE: dict[Topic, Iterable[str]] = {
    "weapon": WEAPONS,
    "skill": (*ATTRIBUTES, *SKILLS),
    "condition": tuple(dict.fromkeys(conditions.SPELLINGS.values())),
    "range": RANGES,
    "difficulty": BANDS,
    "power": POWERS,
}


class D6Sheets(SheetRules[D6Character]):
    """Sheets under `d6` and `d6-wounds`."""

    new_command = "/character new-d6"
    new_options = NewD6
    kinds = ("pc", "npc")
    templates = creation.STOCK
    form = D6Form()
    condition_spellings = conditions.SPELLINGS
    condition_named = staticmethod(conditions.spelled)
    impose = staticmethod(conditions.impose)
    award = staticmethod(session.award)
    prices = staticmethod(advancement.prices)

    def __init__(self, accepted: Accepted, track: Track) -> None:
        self._accepted, self._track = accepted, track

    def vocabulary(self, topic: Topic, who: D6Character | None) -> Iterable[str]:
        own = self._own_words(topic, who) if who else ()
        if topic == "weapon" and who is not None:
            return [*own, *body_of(who, self._track).stock_weapons]
        return [*own, *_FOR_ANYONE.get(topic, ())]

    def _own_words(self, topic: Topic, who: D6Character) -> Iterable[str]:
        body = body_of(who, self._track)
        if topic in ("effect", "injury"):
            return body.effects() if topic == "effect" else body.injuries()
        words = {"weapon": who.weapon_names, "skill": who.sheet.codes, "power": who.sheet.powers}
        return words.get(topic, ())

    def draft(self, options: NewCharacter, template: D6Character | None) -> D6Character:
        if not isinstance(options, NewD6):
            refuse_foreign(self._accepted.rules, "An FFG character", f"Use `{self.new_command}`.")
        return creation.draft(options, template)

    def implied_kind(self, options: NewCharacter, draft: D6Character) -> Kind | None:
        return None if options.count is None else "npc"

    def enlist(self, draft: D6Character, options: NewCharacter | None = None) -> Outcome[D6Character]:
        if not body_of(draft, self._track).has_stamina:
            return Outcome(draft)
        rolled = options.rolled if isinstance(options, NewD6) else None
        if isinstance(self._track, stamina.Stamina):
            return stamina.roll_stamina(draft, rolled, self._track)
        if rolled is not None:
            refuse_foreign(self._accepted.rules, "`rolled`", "There are no Stamina Points to roll.")
        # Rolled unseen, so that they are there if the table switches to them.
        return Outcome(stamina.roll_stamina(draft, None, self._track).who)

    def refit(self, who: D6Character, draft: D6Character, silent_on: Collection[str] = ()) -> D6Character:
        # What play has written on a sheet is in few files, and their silence must not wipe it.
        sheet = belongings.over(replace(draft.sheet, notes=draft.sheet.notes or who.sheet.notes), who.sheet)
        sheet = replace(sheet, **{field: getattr(who.sheet, field) for field in silent_on})
        if not sheet.species:
            sheet = replace(sheet, species=who.sheet.species)
        if sheet.droid is None:
            sheet = replace(sheet, droid=who.sheet.droid)
        if not sheet.dark_side_points:
            sheet = replace(sheet, dark_side_points=who.sheet.dark_side_points, dark_side=who.sheet.dark_side)
        refitted = replace(with_kind(who, draft.kind), sheet=sheet, in_hand=still_held(who, sheet.weapons))
        return body_of(refitted, self._track).without_lost_weapons()

    def keep_gains(self, who: D6Character, refitted: D6Character) -> tuple[D6Character, list[str]]:
        sheet, kept = gains.keep(who.sheet, refitted.sheet)
        return replace(refitted, sheet=sheet, in_hand=still_held(who, sheet.weapons), craft=who.craft), kept

    def set_stats(self, who: D6Character, line: str) -> D6Character:
        return body_of(who, self._track).with_stats(line)

    def arm(self, who: D6Character, options: WeaponOptions) -> D6Character:
        self._accepted.require(options)
        return body_of(who, self._track).armed(options)

    def disarm(self, who: D6Character, weapon: str) -> Outcome[D6Character]:
        left, name = parted_from(who.sheet.weapons, respelled(weapon, who.sheet.weapons))
        disarmed = body_of(creation.with_weapons(who, left, still_held(who, left)), self._track).without_lost_weapons()
        return Outcome(disarmed, (SheetChanged("disarmed", name),))

    def advance(self, who: D6Character, options: AdvanceOptions, party: Sequence[D6Character]) -> Outcome[D6Character]:
        self._accepted.require(options)
        return advancement.advance(who, options, self._track.dice)
