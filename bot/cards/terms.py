"""The words in which a card speaks of a person, and those in which it speaks of a craft."""

from msgspec import Struct

from bot.rules.fight.vitals import DEAD, DESTROYED, Health, Vitals


class Terms(Struct, frozen=True, kw_only=True):
    """One set of words for harm and its mending."""

    health: dict[Health, str]  # The vague words that stand in for hidden numbers.
    standing: str  # As in "3 of 4 standing".
    dead: str
    healed: str
    recovered: str
    recovered_in_full: str
    injuries: str
    injury_mark: str
    spent_injury_mark: str  # For one whose effect has ended, and which only adds to the next critical.
    minion_lost: str
    one_of_many: str  # As in "5 characters hit".


PERSON = Terms(
    health={"unhurt": "unhurt", "hurt": "hurt", "badly hurt": "badly hurt", "down": "down", "dead": "dead"},
    standing="standing",
    dead=DEAD,
    healed="healed",
    recovered="back up",
    recovered_in_full="Back up.",
    injuries="Critical Injuries",
    injury_mark="🩸",
    spent_injury_mark="🩹",
    minion_lost="drops one minion",
    one_of_many="character",
)
CRAFT = Terms(
    health={
        "unhurt": "undamaged",
        "hurt": "damaged",
        "badly hurt": "badly damaged",
        "down": "disabled",
        "dead": "destroyed",
    },
    standing="left",
    dead=DESTROYED,
    healed="repaired",
    recovered="running again",
    recovered_in_full="Has power again.",
    injuries="Critical Hits",
    injury_mark="💥",
    spent_injury_mark="🔧",
    minion_lost="destroys one",
    one_of_many="target",
)


def terms_for(*vitals: Vitals | None) -> Terms:
    """Choose the words for someone, or for several. A person's do not suit a crowd with a craft in it."""
    return CRAFT if any(each and each.is_craft for each in vitals) else PERSON
