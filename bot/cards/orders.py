"""The private card of a character's standing orders."""

from bot.cards.card import Button, Card, Menu
from bot.cards.click import Click
from bot.cards.squads import listed
from bot.cards.text import escape, small
from bot.engine.reports import OrdersPanel, Report
from bot.rules.common.durations import OFF

_REACT = {"ask": "Ask me", "always": "Always react", "wise": "React when it is worth it", "never": "Never react"}
_ABSENT = {"wait": "Wait for me", "cover": "Take cover", "fight": "Fight on"}
_RESERVES = (0, 1, 2, 3, 4, 5, 6, 8, 10, 15, 20)


def orders_card(report: Report, panel: OrdersPanel) -> Card:
    """Show the orders, with a menu for each."""
    orders, unit, table = panel.orders, panel.means.unit, report.viewer.table
    lines = [
        f"**Reactions**: {_REACT[panel.react].lower()}",
        f"**Reserve**: {orders.reserve} {unit}, of {max(panel.means.spare, 0)} left",
        f"**When time runs out**: {_ABSENT[orders.absent].lower()}",
        f"**Next turn**: {_next_turn(panel)}",
        small("Orders never spend Destiny, Force Points, dark pips or the last stimpack."),
    ]
    if orders.absent != "wait" and panel.remind == OFF:
        lines.append(small("This table has no `remind`, so time never runs out. A GM can tap Play for me."))
    if panel.others:
        lines.append(small(f"Given to {escape(listed(panel.others))} too."))
    go = {"": "Leave it to me", "0": "Go at anyone"} | {str(id_): f"Go at {name}" for id_, name in panel.foes.items()}
    menus = {
        ("react", "Reactions"): _REACT,
        ("reserve", "Reserve"): {str(amount): f"Keep {amount} {unit}" for amount in _RESERVES},
        ("absent", "When time runs out"): _ABSENT,
        ("go", "Next turn"): go,
    }
    return Card(
        title=f"Orders: {escape(panel.who.name)}",
        text="\n".join(lines),
        footer=f"#{report.number}" if report.number else "",
        private=True,
        menus=[
            Menu.of(
                title,
                [
                    Button(label, Click("orders", table, panel.who.id, argument=f"{name}={value}"))
                    for value, label in entries.items()
                ],
            )
            for (name, title), entries in menus.items()
        ],
    )


def _next_turn(panel: OrdersPanel) -> str:
    foe = escape(panel.foes.get(panel.orders.target, ""))
    if panel.orders.go is None:
        return f"left to you, but played against {foe} if it is played for you" if foe else "left to you"
    if panel.orders.target and not foe:
        return "left to you, since the target is gone"
    return f"taken as soon as it comes, against {foe or 'anyone'}"
