"""A D6 craft, filled in by whichever format is being read."""

from dataclasses import dataclass, field

from bot.importers.craft.d6_guns import GunText, make_gun
from bot.importers.d6_builder import kind_of
from bot.importers.drafting import ImportOptions, add_weapon, origin
from bot.importers.notes import NOT_USED, Notes
from bot.rules.common import limits
from bot.rules.common.options import Kind
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import quoted
from bot.rules.common.values import replace
from bot.rules.d6.sheet import D6Character
from bot.rules.d6.vehicles import building, stats, systems
from bot.rules.d6.vehicles.scales import Scale
from bot.rules.d6.weapons import Weapon
from bot.rules.fight.drafts import Draft

_MOST_PROFILES = 3 * limits.WEAPONS  # Some will be copies, which are not kept.
_MOST_CREW_SKILLS = 60


@dataclass
class CraftBuilder:
    """What a file says of a craft, gathered until `draft` makes it. `stats` are named as in a line of stats."""

    name: str
    kind: Kind | None = None
    stats: dict[str, str] = field(default_factory=dict)
    notes: Notes = field(default_factory=Notes)
    _crew_skills: list[str] = field(default_factory=list)
    _guns: list[GunText] = field(default_factory=list)

    def add_crew_skill(self, entry: str) -> None:
        """Add a skill of the stock crew's, such as `Starship gunnery 4D`."""
        self._crew_skills.append(entry)
        limits.at_most(self._crew_skills, _MOST_CREW_SKILLS, "skills of a crew")

    def add_gun(self, written: GunText) -> None:
        """Add a gun."""
        self._guns.append(written)
        limits.at_most(self._guns, _MOST_PROFILES, "guns listed for a craft")

    def draft(self, options: ImportOptions) -> Draft[D6Character]:
        """Make the craft, asking for its scale or hull if there is none."""
        name = self.notes.character_name(options.name or self.name)
        craft = building.blank(name, kind_of(self.kind, options))
        sheet, has_scale = craft.sheet, stats.names_scale(options.stats or "")
        for entry in [*(f"{stat} {value}" for stat, value in self.stats.items() if value), *self._crew_skills]:
            try:
                sheet = stats.with_stats(sheet, entry)
                has_scale = has_scale or stats.names_scale(entry)
            except Refusal:
                self.notes.add(NOT_USED, entry)
        if options.stats is not None:
            sheet = stats.with_stats(sheet, options.stats)
        craft = replace(craft, origin=origin(self.name or name), sheet=sheet)
        for example, is_known in {"scale starfighter": has_scale, "hull 4D": systems.sheet_of(craft).hull}.items():
            if not is_known:
                raise Refusal(
                    f"I found no {example.split()[0]} for {quoted(name)}. "
                    f"Add it to the stat block, or to `/character import` as `stats:{example}`."
                )
        if not self._crew_skills and craft.kind != "pc":
            self.notes.say("No skills were found for its crew, so they roll 3D.")
        guns = self._armament(systems.sheet_of(craft).scale)
        craft = replace(craft, sheet=replace(sheet, weapons=guns), in_hand=next((gun.name for gun in guns), None))
        craft.validate()
        return Draft(craft, self.notes.sentences(), kind_stated=self.kind is not None)

    def _armament(self, scale: Scale) -> tuple[Weapon, ...]:
        guns: list[Weapon] = []
        for written in self._guns:
            try:
                gun = make_gun(written, scale, self.notes)
                gun.validate()
            except Refusal:
                self.notes.add(
                    "Guns with no usable damage (add them with `/character weapon`)",
                    written.name or "Gun",
                    written.profile,
                )
                continue
            add_weapon(guns, gun, self.notes)
        return tuple(guns)
