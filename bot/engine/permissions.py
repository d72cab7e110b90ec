"""Who may do what. Each `require` returns quietly, or raises the refusal. For who may see what, see `Viewer`."""

from collections.abc import Iterable
from typing import TypeVar

from bot.engine.context import Context
from bot.rules.common.accepting import refuse_foreign
from bot.rules.common.refusal import Refusal
from bot.rules.fight import crews
from bot.rules.fight.attack import Attack
from bot.rules.fight.attack_states import Move, roles_for
from bot.rules.fight.attacking import living_target
from bot.rules.fight.combatant import Combatant, people_among
from bot.rules.fight.offers import AnyOffer
from bot.rules.fight.secrecy import is_hidden

G = TypeVar("G")


def require_gm(context: Context, to: str) -> None:
    """Refuse anyone but a GM."""
    if not context.is_gm:
        raise Refusal(f"Only a GM can {to}. `/table settings` shows who they are.")


def controls(context: Context, who: Combatant) -> bool:
    """Tell whether the caller may change a character. The party's craft is every player's."""
    if context.is_gm or who.owner == context.caller.user:
        return True
    return who.is_the_partys_craft and bool(played_by_caller(context))


def reacts_for(context: Context, target: Combatant) -> Combatant:
    """Find whose actions and points a target's reaction uses: for a craft its pilot's, if it has one."""
    return crews.at_the_controls(target, context.characters) or target


def played_by_caller(context: Context) -> list[Combatant]:
    """List the caller's own characters, among whom a craft is never counted."""
    return people_among(who for who in context.characters.values() if who.owner == context.caller.user)


def require_control(context: Context, who: Combatant, instead: str = "Ask them, or a GM.") -> None:
    """Refuse anyone but a GM or the character's player."""
    if not controls(context, who):
        context.require_known(who)
        if who.is_the_partys_craft:
            require_seat(context)
        whose = "a GM" if who.owner is None else "another player"
        raise Refusal(f"{who.name} is {whose}'s {who.noun}. {instead}")
    context.acting_for.add(who.id)


def require_seat(context: Context) -> None:
    """Refuse an onlooker: anyone who is no GM and has no character."""
    if not context.is_gm and not played_by_caller(context):
        raise Refusal("You have no character at this table. Make one with `/character new`.")


def require_game(context: Context, game: type[G], what: str, instead: str = "") -> G:
    """Return the table's game, refusing a command that only the other game has."""
    if not isinstance(context.game, game):
        refuse_foreign(context.settings.rules, what, instead)
    return context.game


def guard_typed(context: Context, who: Combatant, *typed: object) -> None:
    """Keep what was typed from view if any of it is a hidden NPC's number. Discord shows a public answer's options."""
    if is_hidden(who, context.settings) and any(value is not None for value in typed):
        context.typed_a_secret = True


def may_harm_anyone(context: Context) -> bool:
    """Tell whether the caller's attacks land without anyone else's say."""
    return context.is_gm or context.settings.apply == "auto"


def beyond_control(context: Context, ids: Iterable[int]) -> list[Combatant]:
    """List those of these characters who are still at the table, and whom the caller may not change."""
    present = [context.characters[id_] for id_ in ids if id_ in context.characters]
    return [who for who in present if not controls(context, who)]


def require_move(context: Context, attack: Attack, move: Move, victims: Iterable[int] = ()) -> None:
    """Refuse a caller who cannot speak for everyone whose say a move needs: see `attack_states.LIFE`."""
    for role in roles_for(attack, move):
        match role:
            case "attacker":
                require_attacker(context, attack)
            case "target":
                target = living_target(context.fight, attack)
                if move == "react":
                    target = reacts_for(context, target)
                require_control(context, target, "Only their player, or a GM, can apply this attack or react to it.")
            case "victims":
                _require_victims(context, attack, victims)
            case "opponent":
                by_an_enemy = attack.attacker.side == "npc" if attack.attacker else attack.target.side == "pc"
                require_opponent(context, of_enemy=by_an_enemy)
            case "gm":
                require_gm(context, "decide that")


def require_offer(context: Context, offer: AnyOffer, roller: Combatant) -> None:
    """Refuse a caller who may not take an offer on this character's roll."""
    if offer.by == "opponent":
        require_opponent(context, of_enemy=roller.side == "npc")
    elif offer.by == "gm":
        require_gm(context, "decide that")
    else:
        require_control(context, roller)


def require_opponent(context: Context, *, of_enemy: bool) -> None:
    """Refuse all but the other side from a roller: any player against an enemy, and otherwise the GM."""
    if of_enemy:
        require_seat(context)
    else:
        require_gm(context, "spend a PC's threat and Despair, or an ally's")


def require_attacker(context: Context, attack: Attack) -> None:
    """Refuse anyone but a GM, the attacker's player, or whoever typed a `/hit`, on their own character or to wait."""
    attacker, target = context.characters.get(attack.attacker_id), context.characters.get(attack.target.id)
    typed_the_hit = not attack.rolled and attack.author == context.caller.user
    if typed_the_hit and attack.on_another:
        require_seat(context)
    elif typed_the_hit and target is not None and controls(context, target):
        require_control(context, target)
    elif attacker is not None:
        require_control(context, attacker, "Only their player, or a GM, can choose for their attack.")
    else:
        require_gm(context, "choose for this attack")


def _require_victims(context: Context, attack: Attack, victims: Iterable[int]) -> None:
    others = beyond_control(context, victims)
    if others and not attack.rolled and not attack.on_another:
        require_control(context, others[0], "Only a GM can spread a `/hit` to them.")
    if others and not may_harm_anyone(context):
        raise Refusal(f"This also hits {others[0].name}, so it takes a GM's click.")
