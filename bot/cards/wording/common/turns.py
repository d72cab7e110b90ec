"""The words for encounters, rounds and turns."""

from bot.cards.text import escape
from bot.cards.wording.base import NOTHING, About, Brief, Rank, Words, secret_wording, wording
from bot.rules.common import events
from bot.rules.common.events import OrdersChanged, PlayedByOrders
from bot.rules.common.typed import capitalised
from bot.rules.fight.place import Placed, SceneSet
from bot.rules.fight.turn import CouldNotAct, Described, Planned, RuleBroken, TurnHeld

SIDES = {"pc": "PC", "npc": "NPC"}


@wording()
def _encounter(event: events.EncounterChanged, about: About) -> Words:
    if event.how in ("started", "ended"):
        return Words("", f"Encounter {event.how}", Rank.FRAME)
    return Words(
        f"{event.how.capitalize()} the encounter.",
        about.headline(f"{event.how} the encounter"),
        Rank.FRAME,
        brief=NOTHING,
    )


@secret_wording
def _round(event: events.RoundEnded, about: About) -> Words:
    ends = f"Round {event.number} ends" if event.number else "The round ends"
    return Words(f"*{ends}.*" if event.number else "", ends, Rank.STATE)


@wording(public=["round"])
def _turn(event: events.TurnBegan, about: About) -> Words:
    return Words("", f"Round {event.round}: {about.name}", Rank.FRAME)


@secret_wording
def _slot(event: events.SlotOpened, about: About) -> Words:
    return Words("", f"Round {event.round}: {SIDES[event.side]} slot", Rank.FRAME)


@secret_wording
def _sides(event: events.SidesRolled, about: About) -> Words:
    return Words(
        f"Initiative: PCs {event.pcs}, NPCs {event.npcs}. **{'PCs' if event.pcs >= event.npcs else 'NPCs'} win.**"
    )


@secret_wording
def _went_last(event: events.WentLast, about: About) -> Words:
    return Words(f"The {SIDES[event.side]}s choose to go last.")


@wording(public=["choice"])
def _planned(event: Planned, about: About) -> Words:
    return Words("", about.headline(escape(event.choice)), Rank.ROUTINE)


@wording(public=["range", "target"])
def _placed(event: Placed, about: About) -> Words:
    where = escape(f"put at {event.range} from {event.target}")
    return Words(f"{capitalised(where)}.", about.headline(where), Rank.ROUTINE, brief=Brief(context=(where,)))


@secret_wording
def _scene(event: SceneSet, about: About) -> Words:
    said = escape(f"{event.what.capitalize()}: {event.value}")
    return Words(f"{said}.", said, Rank.ROUTINE, brief=Brief(text=f"{said}.", under_title=""))


@wording()
def _held(event: TurnHeld, about: About) -> Words:
    return Words("", about.headline("ends the turn, once the attack has landed"), Rank.ROUTINE)


@wording()
def _described(event: Described, about: About) -> Words:
    return Words("", about.headline("describes the turn"), Rank.ROUTINE)


@wording()
def _orders(event: OrdersChanged, about: About) -> Words:
    return Words("", about.headline(f"orders {event.how}"), Rank.ROUTINE)


@wording()
def _played(event: PlayedByOrders, about: About) -> Words:
    return Words("Played by orders.", about.headline("played by orders"), Rank.ROUTINE)


@wording(public=["reason"])
def _could_not_act(event: CouldNotAct, about: About) -> Words:
    return Words(f"No turn: {escape(event.reason)}.", brief=Brief(context=(f"no turn: {escape(event.reason)}",)))


@wording(public=["rule"])
def _rule_broken(event: RuleBroken, about: About) -> Words:
    return Words(f"⚠️ Against the rules: {escape(event.rule)}.", brief=Brief(context=(f"⚠️ {escape(event.rule)}",)))
