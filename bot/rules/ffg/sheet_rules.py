"""FFG sheets, as a table sees them. `SheetRules` says what each method is for."""

from collections.abc import Collection, Iterable, Sequence
from typing import Protocol

from bot.rules.common.accepting import Accepted, refuse_foreign
from bot.rules.common.events import Reminded, SheetChanged
from bot.rules.common.options import AdvanceOptions, Kind, NewCharacter, NewFfg, WeaponOptions
from bot.rules.common.values import replace
from bot.rules.ffg import creation, gear, owed
from bot.rules.ffg.campaign import advancement, gains, session
from bot.rules.ffg.campaign.state import is_dark_sider
from bot.rules.ffg.effects import AIMING, CALLED_SHOT, GUARDED, SPELLINGS
from bot.rules.ffg.force import powers
from bot.rules.ffg.form import FfgForm
from bot.rules.ffg.notation import DIFFICULTIES
from bot.rules.ffg.sheet import FfgCharacter
from bot.rules.ffg.skills import SKILLS
from bot.rules.ffg.vehicles import building
from bot.rules.ffg.vehicles.harm import broken
from bot.rules.ffg.weapons import RANGES, WEAPONS
from bot.rules.fight import belongings, conditions
from bot.rules.fight.combatant import Condition, Outcome, with_kind
from bot.rules.fight.sheet_rules import SheetRules, Topic
from bot.rules.fight.weapons import parted_from, still_held

_FOR_ANYONE: dict[Topic, Iterable[str]] = {
    "weapon": WEAPONS,
    "skill": SKILLS,
    "species": creation.SPECIES,
    "condition": (*conditions.COMMON, conditions.IN_COVER, AIMING, CALLED_SHOT, GUARDED),
    "range": RANGES,
    "difficulty": DIFFICULTIES,
}


def _endable(who: FfgCharacter) -> list[str]:
    """Name what `/condition remove` can end besides conditions."""
    injuries = [name for injury in who.active_injuries for name in (injury.name, injury.row.condition) if name]
    return [
        *injuries,
        *(effect.name for effect in who.craft_effects if effect.active),
        *(held.name for held in who.in_play),
        *who.force.statuses,
        *map(owed.name_of, who.owed),
        *(status.name for status, _ in gear.states(who)),
    ]


def _own_words(topic: Topic, who: FfgCharacter) -> Iterable[str]:
    words: dict[Topic, Iterable[str]] = {
        "weapon": [weapon.name for weapon in who.sheet.weapons],
        "skill": who.sheet.skills,
        "power": powers.suggested(who.sheet.powers),
        "effect": _endable(who),
        "injury": [*broken(who), *(injury.name for injury in who.unhealed)],
    }
    return words.get(topic, ())


class _Editor(Protocol):
    """The changes to a sheet that are typed one way for a person and another for a craft."""

    def as_kind(self, who: FfgCharacter, kind: Kind, /) -> FfgCharacter: ...
    def set_stats(self, who: FfgCharacter, line: str, /) -> FfgCharacter: ...
    def arm(self, who: FfgCharacter, options: WeaponOptions, /) -> FfgCharacter: ...


def _editor_of(who: FfgCharacter) -> _Editor:
    return building if who.is_craft else creation


class FfgSheets(SheetRules[FfgCharacter]):
    """Sheets under `ffg` and `ffg-core`."""

    new_command = "/character new-ffg"
    new_options = NewFfg
    kinds = ("pc", "minion", "rival", "nemesis")
    templates = creation.STOCK
    form = FfgForm()
    condition_spellings = SPELLINGS
    award = staticmethod(session.award)
    prices = staticmethod(advancement.prices)

    def __init__(self, accepted: Accepted) -> None:
        self._accepted = accepted

    def impose(self, who: FfgCharacter, condition: Condition) -> Outcome[FfgCharacter]:
        outcome = conditions.impose(who, condition)
        if condition.name in SPELLINGS or condition.damage or condition.exposure:
            return outcome
        return outcome.noting(Reminded(condition.name, "Only a note: it changes no dice."))

    def vocabulary(self, topic: Topic, who: FfgCharacter | None) -> Iterable[str]:
        own = _own_words(topic, who) if who else ()
        return [*own, *_FOR_ANYONE.get(topic, ())]

    def draft(self, options: NewCharacter, template: FfgCharacter | None) -> FfgCharacter:
        if not isinstance(options, NewFfg):
            refuse_foreign(self._accepted.rules, "A D6 character", f"Use `{self.new_command}`.")
        return creation.draft(options, template)

    def implied_kind(self, options: NewCharacter, draft: FfgCharacter) -> Kind | None:
        if draft.sheet.talent("Adversary") and options.template is None:  # Only NPCs have it, and never minions.
            return "rival" if draft.sheet.strain_threshold is None else "nemesis"
        if options.count is not None:
            return "minion"
        return None

    def change_kind(self, who: FfgCharacter, kind: Kind) -> FfgCharacter:
        return _editor_of(who).as_kind(who, kind)

    def enlist(self, draft: FfgCharacter, options: NewCharacter | None = None) -> Outcome[FfgCharacter]:
        return Outcome(draft)

    def refit(self, who: FfgCharacter, draft: FfgCharacter, silent_on: Collection[str] = ()) -> FfgCharacter:
        sheet = replace(draft.sheet, notes=draft.sheet.notes or who.sheet.notes)  # No file has the table's notes.
        sheet = belongings.over(sheet, who.sheet)
        dark_sider = sheet.dark_sider or who.sheet.dark_sider
        if sheet.campaign.morality is not None:
            dark_sider = is_dark_sider(sheet.campaign.morality, was=dark_sider)
        sheet = replace(sheet, dark_sider=dark_sider, campaign=sheet.campaign.over(who.sheet.campaign))
        if draft.kind == "minion" and sheet.count == 1:  # Files describe one minion, and the table knows the group.
            sheet = replace(sheet, count=who.sheet.count)
        refitted = replace(with_kind(who, draft.kind), sheet=sheet)
        return creation.with_weapons(refitted, sheet.weapons, still_held(who, sheet.weapons))

    def keep_gains(self, who: FfgCharacter, refitted: FfgCharacter) -> tuple[FfgCharacter, list[str]]:
        sheet, kept = gains.keep(who.sheet, refitted.sheet)
        return replace(refitted, sheet=sheet, in_hand=still_held(who, sheet.weapons), wear=who.wear), kept

    def set_stats(self, who: FfgCharacter, line: str) -> FfgCharacter:
        return _editor_of(who).set_stats(who, line)

    def arm(self, who: FfgCharacter, options: WeaponOptions) -> FfgCharacter:
        self._accepted.require(options)
        return _editor_of(who).arm(who, options)

    def disarm(self, who: FfgCharacter, weapon: str) -> Outcome[FfgCharacter]:
        left, name = parted_from(who.sheet.weapons, weapon)
        return Outcome(creation.with_weapons(who, left, still_held(who, left)), (SheetChanged("disarmed", name),))

    def advance(
        self, who: FfgCharacter, options: AdvanceOptions, party: Sequence[FfgCharacter]
    ) -> Outcome[FfgCharacter]:
        self._accepted.require(options)
        return advancement.advance(who, options, party)
