"""What a file says of an FFG character's campaign: XP, credits, career, Obligation, Duty and Morality."""

from dataclasses import dataclass, field
from typing import Literal

from bot.importers.amounts import clamped, credits_in, signed_amount
from bot.importers.nodes import Node
from bot.importers.notes import Notes
from bot.rules.common.typed import capitalised
from bot.rules.ffg.campaign.state import HIGHEST_MORALITY, MOST_ENTRIES, Campaign

Chart = Literal["Obligation", "Duty"]


@dataclass
class CampaignBuilder:
    """Gathers a `Campaign`. What the file does not give stays empty, and so outlasts a new import."""

    notes: Notes
    xp: int | None = None
    credits: int | None = None
    morality: int | None = None
    career: list[str] = field(default_factory=list)
    specialisations: list[str] = field(default_factory=list)
    charts: dict[Chart, dict[str, int]] = field(default_factory=lambda: {"Obligation": {}, "Duty": {}})

    def number(self, node: Node, what: str) -> int:
        """Read a number, which is 0 if it is missing or is no number."""
        return signed_amount(node, what, self.notes) or 0

    def set_xp(self, unspent: int) -> None:
        """Set the XP that is left to spend."""
        self.xp = clamped(unspent, "XP", self.notes)

    def set_credits(self, node: Node) -> None:
        """Set credits."""
        self.credits = credits_in(node, self.notes)

    def set_morality(self, node: Node) -> None:
        """Set Morality, for a character who uses it."""
        if (score := signed_amount(node, "Morality", self.notes)) is not None:
            self.morality = clamped(score, "Morality", self.notes, HIGHEST_MORALITY)

    def add_specialisation(self, text: str) -> None:
        """Add a specialisation."""
        if text and len(self.specialisations) < MOST_ENTRIES:
            self.specialisations.append(self.notes.fit_name(text))

    def add_entry(self, chart: Chart, text: str, size: Node) -> None:
        """Add an Obligation or a Duty. Two of one name are added together, and only a named Duty is kept at 0."""
        entries, amount = self.charts[chart], self.number(size, chart)
        name = self.notes.fit_name(capitalised(text)) if text else ""
        if amount <= 0 and not (chart == "Duty" and name):
            return
        if name in entries or len(entries) < MOST_ENTRIES:
            entries[name] = clamped(entries.get(name, 0) + amount, chart, self.notes)
        else:
            self.notes.add(f"{chart} past the limit of {MOST_ENTRIES}", name or chart)

    def built(self) -> Campaign:
        """Make the record."""
        return Campaign(
            xp=self.xp,
            credits=self.credits,
            career=tuple(dict.fromkeys(self.career)),
            specialisations=tuple(dict.fromkeys(self.specialisations)),
            obligations=self.charts["Obligation"],
            duties=self.charts["Duty"],
            morality=self.morality,
        )
