"""A turn card's controls: only what can be done now, at most eight of them, and one green at most."""

from collections.abc import Iterable

from discord import ButtonStyle

from bot.cards.audience import Audience
from bot.cards.card import MENU_OPTIONS, Button, Menu
from bot.cards.click import PICK, Click
from bot.cards.panels import attack, roll, volley
from bot.cards.panels.grip import grip_buttons
from bot.cards.panels.layout import Layout
from bot.cards.panels.offers import ask_whom, button_for, sorted_out
from bot.cards.story.made import story_of, tell_made
from bot.cards.text import unescape
from bot.engine.reports import (
    EVERYONE,
    Acting,
    AttackPanel,
    LinedUp,
    MadePanel,
    Order,
    Replies,
    RollPanel,
    TurnPanel,
    VolleyPanel,
)
from bot.rules.common.values import replace
from bot.rules.fight.offers import DO, AnyOffer

MOST_CONTROLS = 8
MOST_MENUS = 4  # Which leaves a message one row for buttons.
ROW = 5


class _Controls:
    """Gathers a card's controls. Those that only want a button go into their menu if the card is full."""

    def __init__(self, panel: TurnPanel, audience: Audience) -> None:
        self.panel, self.audience, self.table = panel, audience, audience.viewer.table
        self.first: list[Button] = []
        self.wanted: list[tuple[Button, str]] = []  # The likeliest first, each with its menu.
        self.last: list[Button] = []
        self.menus: dict[str, list[Button]] = {}

    def click(self, verb: str, argument: str = "", id_: int = 0) -> Click:
        return Click(verb, self.table, id_, self.panel.stamp, argument)

    def want(self, buttons: Iterable[Button], or_in: str = DO) -> None:
        self.wanted += [(button, or_in) for button in buttons]

    def list_in(self, menu: str, entries: Iterable[Button]) -> None:
        for entry in entries:
            self.menus.setdefault(menu, []).append(entry)

    def _is_too_full(self) -> bool:
        buttons = len(self.first) + len(self.wanted) + len(self.last)
        return buttons + len(self.menus) > MOST_CONTROLS or (buttons > ROW and len(self.menus) >= MOST_MENUS)

    def laid_out(self) -> Layout:
        while self.wanted and self._is_too_full():
            button, menu = self.wanted.pop()
            self.menus[menu] = [button, *self.menus.get(menu, [])]
        names = sorted(self.menus, key=lambda name: name == DO)
        menus = [Menu.of(name, [self._on_turn(entry) for entry in self.menus[name]]) for name in names]
        buttons = [*self.first, *(button for button, _ in self.wanted), *self.last]
        return Layout(buttons=[self._on_turn(button) for button in buttons], menus=menus)

    def _on_turn(self, button: Button) -> Button:
        if button.click.verb == "details":  # It only looks, so it outlives the turn.
            return button
        return replace(button, click=replace(button.click, turn=self.panel.turn.id))


def lay_out(panel: TurnPanel, order: Order, audience: Audience, redo: int | None, *, has_details: bool) -> Layout:
    """Offer what the turn's stage allows."""
    if question := _question(panel, audience):
        return _on_turn(question, panel.turn.id)
    controls = _Controls(panel, audience)
    if panel.side_is_down:
        controls.first.append(Button("End encounter", controls.click("end-encounter"), ButtonStyle.danger))
    if order.candidates:
        _open_slot(controls, order)
    if panel.hits_wait:
        controls.first.append(Button("Apply", controls.click("turn-apply"), ButtonStyle.success))
    if panel.acting is not None and panel.acting.has_action:
        _attacking(controls, panel.acting)
    if panel.focus is not None:
        _rolled(controls, panel.focus)
    if panel.acting is not None:
        _doing(controls, panel.acting)
    _ending(controls, order, redo)
    if has_details:
        controls.last.append(audience.details("turn", panel.turn.id))
    elif panel.acting is not None and panel.acting.lined_up is not None:  # For the preview's working.
        controls.list_in(DO, [audience.details("turn", panel.turn.id)])
    return controls.laid_out()


def _question(panel: TurnPanel, audience: Audience) -> Layout | None:
    """Give the one menu that the card has been turned to, if it has: a question of whom, or a second list."""
    table, focus = audience.viewer.table, panel.focus
    take, back = Click("turn-offer", table), Click("turn-list", table)
    if isinstance(focus, VolleyPanel):
        focus = focus.focus
    if isinstance(focus, AttackPanel) and focus.choosing:
        return attack.lay_out(focus, audience)
    if isinstance(focus, RollPanel) and focus.choosing:
        return roll.lay_out(focus, audience)
    if panel.view.choosing is not None:
        return ask_whom(panel.view.choosing, take, back)
    name = panel.view.second_list
    entries = [button_for(offer, take) for offer in (panel.acting.offers if panel.acting else ()) if offer.menu == name]
    if not name or not entries:
        return None
    entries = [replace(entry, click=replace(entry.click, turn=panel.turn.id)) for entry in entries]
    starts = range(0, len(entries), MENU_OPTIONS)[:MOST_MENUS]
    menus = [Menu.of(f"{name}, from {entries[at].label}" if at else name, entries[at:]) for at in starts]
    return Layout(buttons=[Button("Back", back)], menus=menus)


def _on_turn(layout: Layout, turn: int) -> Layout:
    buttons = [replace(button, click=replace(button.click, turn=turn)) for button in layout.buttons]
    menus = [
        menu if menu.click.verb == PICK else replace(menu, click=replace(menu.click, turn=turn))
        for menu in layout.menus
    ]
    return replace(layout, buttons=buttons, menus=menus)


def _open_slot(controls: _Controls, order: Order) -> None:
    """Offer the slot. A player's tap says who acts, and a GM picks from the menu."""
    if order.is_for_players:
        controls.first.append(Button("Take slot", controls.click("take-slot"), ButtonStyle.success))
    takers = [Button(name, controls.click("take-slot", id_=id_)) for id_, name in order.candidates.items()]
    if order.open_to == "npc" and not order.is_for_players and not controls.panel.side_is_down:
        takers = [*takers[: MENU_OPTIONS - 1], Button("Play NPCs", controls.click("play-npcs"))]
    controls.list_in("Who acts?", takers)
    controls.want([Button("Place", Click("open-placing", controls.table))])


def _attacking(controls: _Controls, acting: Acting) -> None:
    """Offer the targets and, once one is picked, Roll and the adjustments."""
    foes = [Button(label, controls.click("target", id_=id_)) for id_, label in acting.foes.items()]
    volleys = []
    if acting.squad:
        at = {EVERYONE: "everyone", **acting.foes} if len(acting.foes) > 1 else acting.foes
        volleys = [Button(f"Volley at {label}", controls.click("volley", id_=id_)) for id_, label in at.items()]
    shared = max(MENU_OPTIONS // 2, MENU_OPTIONS - len(volleys))
    lined_up = acting.lined_up
    controls.list_in("Another target" if lined_up else "Pick a target", [*foes[:shared], *volleys])
    if lined_up is not None:
        controls.list_in("Adjust", _adjustments(controls, lined_up))
    if lined_up is not None and lined_up.close_in is not None:
        close_in = button_for(lined_up.close_in, controls.click("turn-offer"))
        controls.first.append(close_in if controls.panel.hits_wait else replace(close_in, style=ButtonStyle.success))
    if lined_up is not None and not lined_up.trouble:
        style = ButtonStyle.primary if controls.panel.hits_wait else ButtonStyle.success
        controls.first.append(Button("Roll", controls.click("turn-roll"), style))


def _adjustments(controls: _Controls, lined_up: LinedUp) -> list[Button]:
    """List each once, though each side may have its own. The last, which is Reset, always has a place."""
    first_of_each = {offer.key: offer for offer in reversed(lined_up.adjustments)}
    keys = dict.fromkeys(offer.key for offer in lined_up.adjustments)
    entries = [button_for(first_of_each[key], controls.click("adjust")) for key in keys]
    return [*entries[:-1][: MENU_OPTIONS - 1], *entries[-1:]]


def _doing(controls: _Controls, acting: Acting) -> None:
    """Offer the maneuvers and the like. Once anything is rolled, the buttons are for its spends."""
    buttons, by_menu = sorted_out(acting.offers, controls.click("turn-offer"))
    if controls.panel.focus is None:
        controls.want(buttons)
        buttons = []
    lists = [Button(name, controls.click("turn-list", name)) for name in by_menu if name != DO]
    check = [Button("Check", controls.click("check-form"))] if acting.has_action else []
    lists.append(Button("Place", Click("open-placing", controls.table)))
    lists += [Button("Describe", controls.click("describe-form")), *_by_orders(controls, acting)]
    room = MENU_OPTIONS - len(lists) - len(check) - len(controls.wanted) - len(controls.menus.get(DO, []))
    room -= acting.lined_up is not None  # For Details.
    controls.list_in(DO, [*[*buttons, *by_menu.get(DO, [])][:room], *check, *lists])


def _by_orders(controls: _Controls, acting: Acting) -> list[Button]:
    who = acting.state.subject
    if controls.panel.side_is_down:
        return []
    if who is not None and who.npc and who.owner is None:
        return [Button("Play NPCs", controls.click("play-npcs"))]
    return [Button("Play for me", controls.click("play-for-me"))] if acting.has_action else []


def _rolled(controls: _Controls, focus: MadePanel) -> None:
    """Offer what can be done with the roll in focus, and a way to the others that have something left."""
    match focus:
        case RollPanel():
            _spends(controls, focus.offers, Click("roll-offer", controls.table, focus.id, focus.stamp))
        case AttackPanel():
            _replies(controls, focus.replies)
            _spends(controls, focus.offers, attack.click_on(focus, "offer", controls.table))
            controls.list_in(DO, attack.second_thoughts(focus, controls.table))
        case VolleyPanel():
            _volley(controls, focus)
    controls.want(grip_buttons(story_of(focus), controls.table))
    for (kind, id_), other in controls.panel.made.items():
        if other is not focus and (other.open_shots if isinstance(other, VolleyPanel) else other.offers):
            label = f"Back to {unescape(tell_made(other, controls.audience).title)}"
            controls.list_in(
                DO, [Button(label, Click("back-to-volley" if kind == "volley" else kind, controls.table, id_))]
            )


def _volley(controls: _Controls, panel: VolleyPanel) -> None:
    table = controls.table
    if panel.volley.state == "declared":
        answers = volley.answers(panel, table)
        controls.want([*answers[:1], *answers[1:][-1:], *answers[1:-1]])  # Take it, which is last, needs a button.
        controls.want([Button("Roll", volley.click_on(panel, "roll-volley", table))])
    _replies(controls, panel.replies)
    if panel.focus is not None:
        _spends(controls, panel.focus.offers, attack.click_on(panel.focus, "offer", table))
        controls.list_in(volley.SHOTS, attack.second_thoughts(panel.focus, table, " this shot"))
    controls.list_in(volley.SHOTS, volley.other_shots(panel, table))
    if panel.volley.state == "declared" or any(shot.state == "pending" for shot in panel.attacks):
        controls.list_in(DO, [volley.discard(panel, table)])


def _replies(controls: _Controls, replies: Replies) -> None:
    for id_, offers in replies.items():
        buttons, by_menu = sorted_out(offers, Click("reply", controls.table, id_))
        controls.want(buttons)
        controls.list_in(DO, [entry for entries in by_menu.values() for entry in entries])


def _spends(controls: _Controls, offers: Iterable[AnyOffer], click: Click) -> None:
    """Give each side a menu. A target's reaction comes first for a button, and a GM's ruling is rare."""
    by_whom: dict[str, list[AnyOffer]] = {"target": [], "attacker": [], "opponent": [], "gm": []}
    for offer in offers:
        by_whom[offer.by].append(offer)
    controls.list_in(DO, [button_for(offer, click) for offer in by_whom.pop("gm")])
    for whom, theirs in by_whom.items():
        buttons, by_menu = sorted_out(theirs, click)
        menu = DO if whom == "target" else next(iter(by_menu), DO)
        controls.want(buttons, or_in=menu)
        controls.list_in(menu, [entry for entries in by_menu.values() for entry in entries])


def _ending(controls: _Controls, order: Order, redo: int | None) -> None:
    """Offer End turn, which is green only once it gives nothing away, and Undo once anything has been done."""
    panel = controls.panel
    if not (panel.turn.is_ending and panel.is_held):
        has_action = order.candidates or (panel.acting is not None and panel.acting.has_action)
        style = ButtonStyle.secondary if has_action or panel.is_held else ButtonStyle.success
        controls.last.append(Button("End turn", controls.click("end-turn"), style))
    if redo:
        controls.want([Button("Redo", Click("undo", controls.table, redo))])
    if panel.turn.steps or panel.turn.is_ending:
        controls.last.append(Button("Undo", Click("undo", controls.table, panel.stamp)))
