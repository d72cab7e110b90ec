"""`/character orders`, and the menus on its card."""

from typing import Any, get_args

from bot.engine.context import Context
from bot.engine.finding import all_controlled, find
from bot.engine.permissions import require_control
from bot.engine.reports import OrdersPanel
from bot.rules.common import limits, typed
from bot.rules.common.events import OrdersChanged
from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace
from bot.rules.fight import acting
from bot.rules.fight.beats import Subject
from bot.rules.fight.combatant import Combatant, alive
from bot.rules.orders.orders import Absent, Go, Orders, React

ANYONE = "anyone"


def give(context: Context, names: str | None, target: str | None, changes: dict[str, Any]) -> OrdersPanel:
    """Show orders, after changing any that are given. `changes` has fields of `Orders`, with true or false for `go`."""
    everyone = all_controlled(context, names, or_craft=True)
    changes = {name: value for name, value in changes.items() if value is not None}
    if target is not None:
        changes["target"] = 0 if typed.fold(target) == ANYONE else find(context, target, or_craft=True).id
    return _change(context, everyone, changes)


def pick(context: Context, character: int, name: str, value: str) -> OrdersPanel:
    """Change one order from its menu. An entry of `go` is its target, or nothing to call it off."""
    if (who := context.characters.get(character)) is None:
        raise Refusal("That character has been removed.")
    require_control(context, who)
    changes: dict[str, Any] = {}
    if value in {"react": get_args(React), "absent": get_args(Absent)}.get(name, ()):
        changes = {name: value}
    elif name == "reserve":
        changes = {name: typed.number(value, "`reserve`")}
    elif name == "go":
        changes = {"go": bool(value), "target": typed.number(value or "0", "`target`", high=2**63)}
    return _change(context, [who], changes)


def _change(context: Context, everyone: list[Combatant], changes: dict[str, Any]) -> OrdersPanel:
    context.show = "me"
    for who in everyone:
        _require_own(context, who)
        if changes.get("target") and changes["target"] not in [foe.id for foe in acting.foes(context.fight, who)]:
            raise Refusal(f"`target` has to be a foe of {who.name} who is up and on stage, or `{ANYONE}`.")
        if (changed := _changed(context, who, changes)) != context.orders.of(who):
            write(context, who, changed, OrdersChanged("given"))
    who, *others = everyone
    return OrdersPanel(
        who,
        context.orders.of(who),
        context.orders.react(context.fight, who),
        context.game.means(who),
        {foe.id: foe.name for foe in acting.foes(context.fight, who)},
        context.settings.remind,
        [other.name for other in others if changes],
    )


def _require_own(context: Context, who: Combatant) -> None:
    if not alive(who).rolls_dice:
        raise Refusal(f"{who.name} is flown by those aboard, and follows its pilot's orders.")
    if who.owner not in (None, context.caller.user):
        raise Refusal(f"{who.name} has a player, and only they can see or give its orders.")


def _changed(context: Context, who: Combatant, changes: dict[str, Any]) -> Orders:
    orders = context.orders.of(who)
    if "go" not in changes:
        return replace(orders, **changes)
    if orders.target not in [foe.id for foe in acting.foes(context.fight, who)]:  # An old one would make it lapse.
        orders = replace(orders, target=0)
    go = Go(context.game.hurts(who), context.fight.encounter.id) if changes["go"] else None
    return replace(replace(orders, **changes), go=go)


def write(context: Context, who: Combatant, orders: Orders, how: OrdersChanged) -> None:
    """Store a character's orders. Those of the removed stay for an undo to find, until there are too many."""
    if len(context.orders.given) >= 2 * limits.CHARACTERS:
        for id_ in context.orders.given.keys() - context.characters.keys():
            context.ledger.write(("orders", id_), None)
    context.ledger.write(("orders", who.id), orders)
    context.fight = context.fight.telling(how, about=Subject.of(who))
    context.reload()
