"""Finding the characters who are meant. A player is never told of anyone offstage, even by a refusal.

A craft is refused unless a command asks for one with `or_craft`, so nothing personal ever touches one by oversight.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NoReturn

from bot.engine.context import Context
from bot.engine.loading import ids_named
from bot.engine.permissions import controls, played_by_caller, require_control, require_seat
from bot.rules.common import limits, typed
from bot.rules.common.refusal import Refusal, Suggestion
from bot.rules.fight import squads, turn_order
from bot.rules.fight.combatant import Combatant, Noun, people_among
from bot.rules.fight.names import labelled

MOST_WORDS_IN_A_NAME = 8
MOST_SUGGESTED = 10
PARTY = "party"


def known(context: Context, only: Noun | None = None) -> dict[str, Combatant]:
    """List those whom the caller may know of, or `only` one sort, each under a name that finds them alone."""
    everyone = labelled(filter(context.viewer.knows_of, context.characters.values()))
    return {label: who for label, who in everyone.items() if only in (None, who.noun)}


def readable(context: Context, only: Noun) -> dict[str, Combatant]:
    """List those of one sort whose sheets the caller may read, and so copy."""
    return {label: who for label, who in known(context, only).items() if context.viewer.sees_sheet(who)}


def ask_which(typed_name: str, labels: Iterable[str], option: str = "character") -> NoReturn:
    """Refuse a name that is shared, with a button for each of those who share it."""
    suggestions = [Suggestion(option, label, typed_name) for label in labels][:MOST_SUGGESTED]
    raise Refusal(f"Which {typed.quoted(typed_name)} do you mean?", suggestions, "More than one has that name.")


def find(context: Context, name: str | None, *, or_craft: bool = False) -> Combatant:
    """Find the character with this name, or a part of it. With no name, it is the caller's own."""
    if name is None:
        who = _own_or_refuse(context)
    else:
        who = _by_whole_name(context, name) or _among_everyone(context, name)
    if not or_craft:
        require_person(who)
    context.named.add(who.id)
    return who


def require_person(who: Combatant) -> None:
    """Refuse a craft, in a command that is for people."""
    if who.is_craft:
        raise Refusal(
            f"{who.name} is a craft, and that is only for people. "
            "`/vehicle act` flies it, and `/vehicle repair` or `/heal` mends it."
        )


def find_craft(context: Context, name: str) -> Combatant:
    """Find the craft with this name, or a part of it."""
    who = _by_whole_name(context, name)
    if who is None:
        fleet = known(context, "craft")
        hint = "`/status` lists them." if fleet else "Make one with `/vehicle new`."
        who = _by_part_of_a_name(name, fleet, "craft", hint)
    if not who.is_craft:
        raise Refusal(f"{who.name} is a character, and not a craft. Make a craft with `/vehicle new`.")
    context.named.add(who.id)
    return who


def _by_whole_name(context: Context, name: str) -> Combatant | None:
    """Find a character by their whole name. Of several who have it, it is the one on stage."""
    ids = [id_ for id_ in ids_named(context.ledger, name) if id_ in context.characters]
    namesakes = [who for id_ in ids if context.viewer.knows_of(who := context.characters[id_])]
    meant = [who for who in namesakes if not who.offstage] or namesakes
    if len(meant) > 1:
        ask_which(name, [label for label, who in known(context).items() if who.id in ids])
    if meant:
        return meant[0]
    if name.rstrip().endswith(")"):
        return next((who for label, who in known(context).items() if typed.fold(label) == typed.fold(name)), None)
    return None


def _among_everyone(context: Context, name: str) -> Combatant:
    everyone = known(context)
    hint = "`/status` lists them." if everyone else f"Make one with `{context.game.sheets.new_command}`."
    return _by_part_of_a_name(name, everyone, "character", hint)


def _by_part_of_a_name(name: str, among: dict[str, Combatant], what: str, hint: str) -> Combatant:
    """Prefer those on stage, so that a GM's abbreviation does not reveal someone who was waiting."""
    on_stage = {label: who for label, who in among.items() if not who.offstage}
    if typed.named_by(name, on_stage):
        among = on_stage
    return typed.find(name, among, what, hint)


def several(
    context: Context, names: str | None, *, with_dead: bool = False, most: int = limits.AT_ONCE, or_craft: bool = False
) -> list[Combatant]:
    """Find everyone in a list with commas, each of whose entries is a name, a squad's name or `party`.

    A whole name wins over all of those. A squad or the party means its living members, unless `with_dead`.
    """
    if names is None:
        return [find(context, None, or_craft=or_craft)]
    if (who := _by_whole_name(context, names)) is not None:
        found = {who.id: who}
    else:
        found = _listed(context, names, with_dead=with_dead)
    limits.at_most(found, most, "characters in one command")
    if not or_craft:
        for who in found.values():
            require_person(who)
    context.named.update(found)
    return list(found.values())


def _listed(context: Context, names: str, *, with_dead: bool) -> dict[int, Combatant]:
    found: dict[int, Combatant] = {}
    for entry in dict.fromkeys(filter(None, map(str.strip, names.split(",")))) or [names]:
        group = [] if _by_whole_name(context, entry) else _group(context, entry, with_dead=with_dead)
        found |= {who.id: who for who in group or [find(context, entry, or_craft=True)]}
    return found


def _group(context: Context, name: str, *, with_dead: bool) -> list[Combatant]:
    everyone = [who for who in known(context).values() if with_dead or not who.dead]
    if typed.fold(name).removeprefix("the ") == PARTY:
        return [who for who in people_among(everyone) if not who.is_npc and not who.offstage]
    squad = squads.members(name, everyone)
    # Whoever waits offstage while their squad is in an encounter is being held back too.
    if context.fight.encounter.id and (on_stage := [who for who in squad if not who.offstage]):
        return on_stage
    squad = [who for who in squad if not who.is_held_back] or squad
    if labels := squads.waiting_apart(squad):
        ask_which(name, labels)
    return squad


def controlled(context: Context, name: str | None, *, or_craft: bool = False) -> Combatant:
    """Find a character whom the caller may change."""
    who = find(context, name, or_craft=or_craft)
    require_control(context, who)
    return who


def all_controlled(
    context: Context, names: str | None, *, with_dead: bool = False, most: int = limits.AT_ONCE, or_craft: bool = False
) -> list[Combatant]:
    """Find several characters, all of whom the caller may change."""
    found = several(context, names, with_dead=with_dead, most=most, or_craft=or_craft)
    for who in found:
        require_control(context, who)
    return found


def for_those_who_can(characters: Iterable[Combatant], do: Callable[[Combatant], None]) -> None:
    """Do something for each character, passing over any for whom it is refused, unless it is refused for them all.

    So healing the party heals those who are hurt. `do` must change nothing before it refuses.
    """
    refusals, done = [], False
    for who in characters:
        try:
            do(who)
            done = True
        except Refusal as refusal:
            refusals.append(refusal)
    if not done:
        raise refusals[0]


def name_and_rest(context: Context, text: str) -> tuple[Combatant, str]:
    """Read `Vorn discipline`: find the character whom the most leading words name, and return the other words too."""
    words = typed.tidy(text).replace(",", " ").split()
    for length in range(min(len(words), MOST_WORDS_IN_A_NAME), 1, -1):
        with suppress(Refusal):
            return find(context, " ".join(words[:length])), " ".join(words[length:])
    return find(context, " ".join(words[:1])), " ".join(words[1:])


def own(context: Context) -> Combatant | None:
    """Find the character whom the caller has chosen, or a player's only one."""
    chosen = context.characters.get(context.ledger.read(("seat", context.caller.user), int) or 0)
    if chosen is not None and controls(context, chosen):
        return chosen
    if context.is_gm:
        return None
    owned = played_by_caller(context)
    owned = [who for who in owned if not who.dead] or owned
    return owned[0] if len(owned) == 1 else None


def _own_or_refuse(context: Context) -> Combatant:
    """Find who is meant by no name. Where that would be unclear, it is the caller's character whose turn it is."""
    if (who := own(context)) is not None:
        return who
    acting = turn_order.current(context.fight)
    if acting is not None and controls(context, acting) and (acting.is_npc or not context.is_gm):
        return acting
    if context.is_gm:
        raise Refusal("Name the character. With no name, a GM means the NPC whose turn it is, or see `/character use`.")
    require_seat(context)
    owned = [who.name for who in played_by_caller(context)]
    raise Refusal(f"Do you mean {typed.either(owned)}? Name one, or set your default with `/character use`.")
