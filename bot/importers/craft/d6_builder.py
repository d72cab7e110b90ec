"""A D6 craft, filled in by whichever format is being read."""

from dataclasses import dataclass, field

from bot.importers.craft.d6_guns import GunText, make_gun
from bot.importers.drafting import MOST_PROFILES, Builder, ImportOptions
from bot.importers.notes import NOT_USED
from bot.rules.common import limits
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import quoted
from bot.rules.common.values import replace
from bot.rules.d6.sheet import D6Character
from bot.rules.d6.vehicles import building, stats, systems
from bot.rules.d6.vehicles.scales import Scale
from bot.rules.d6.weapons import Weapon

_MOST_CREW_SKILLS = 60


@dataclass
class CraftBuilder(Builder[Weapon]):
    """What a file says of a craft. `stats` are named as in a line of stats."""

    stats: dict[str, str] = field(default_factory=dict)
    _crew_skills: list[str] = field(default_factory=list)
    _guns: list[GunText] = field(default_factory=list)

    def add_crew_skill(self, entry: str) -> None:
        """Add a skill of the stock crew's, such as `Starship gunnery 4D`."""
        self._crew_skills.append(entry)
        limits.at_most(self._crew_skills, _MOST_CREW_SKILLS, "skills of a crew")

    def add_gun(self, written: GunText) -> None:
        """Add a gun."""
        self._guns.append(written)
        limits.at_most(self._guns, MOST_PROFILES, "guns listed for a craft")

    def build(self, name: str, options: ImportOptions) -> D6Character:
        """Make the craft, asking for its scale or hull if there is none."""
        craft = building.blank(name, self.settled_kind(options, for_a_gm="npc"))
        sheet, has_scale = craft.sheet, stats.names_scale(options.stats or "")
        for entry in [*(f"{stat} {value}" for stat, value in self.stats.items() if value), *self._crew_skills]:
            try:
                sheet = stats.with_stats(sheet, entry)
                has_scale = has_scale or stats.names_scale(entry)
            except Refusal:
                self.notes.add(NOT_USED, entry)
        if options.stats is not None:
            sheet = stats.with_stats(sheet, options.stats)
        craft = replace(craft, sheet=sheet)
        for example, is_known in {"scale starfighter": has_scale, "hull 4D": systems.sheet_of(craft).hull}.items():
            if not is_known:
                raise Refusal(
                    f"I found no {example.split()[0]} for {quoted(name)}. "
                    f"Add it to the stat block, or to `/character import` as `stats:{example}`."
                )
        if not self._crew_skills and craft.kind != "pc":
            self.notes.say("No skills were found for its crew, so they roll 3D.")
        for written in self._guns:
            self._mount(written, systems.sheet_of(craft).scale)
        return replace(craft, sheet=replace(sheet, weapons=tuple(self.weapons)), in_hand=self.weapon_in_hand)

    def _mount(self, written: GunText, scale: Scale) -> None:
        try:
            gun = make_gun(written, scale, self.notes)
            gun.validate()
        except Refusal:
            heading = "Guns with no usable damage (add them with `/character weapon`)"
            self.notes.add(heading, written.name or "Gun", written.profile)
        else:
            self.carry(gun)
