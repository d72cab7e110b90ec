"""Changing and removing characters."""

from bot.engine import refunding
from bot.engine.context import Context
from bot.engine.finding import all_controlled, controlled, for_those_who_can
from bot.engine.permissions import require_gm
from bot.engine.reports import SheetPanel
from bot.rules.common import limits
from bot.rules.common.events import Difference, Reminded, SheetChanged, Side, Transferred
from bot.rules.common.options import Kind, WeaponOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import clean, counted, fold, possessive, tidy
from bot.rules.common.values import replace
from bot.rules.fight import stage
from bot.rules.fight.beats import Subject
from bot.rules.fight.combatant import Combatant, Outcome, with_side
from bot.rules.fight.kinds import split_kind, split_side
from bot.rules.fight.names import will_meet
from bot.rules.fight.portraits import split_portrait
from bot.rules.fight.stage import is_the_gms_npc
from bot.store import codec

MOST_DIFFERENCES = 20  # That a card lists.
SHEET_BYTES = 28_000  # With the harm that it can still take, a hundred such sheets fit in one export.


def record_sheet(context: Context, outcome: Outcome[Combatant]) -> None:
    """Keep a new or changed sheet, if it is within every limit.

    The answer about a hidden or offstage NPC is private, since Discord shows everyone what a public command was given.
    """
    who = outcome.who
    who.validate()
    if len(codec.encode(who).encode()) > SHEET_BYTES:
        raise Refusal(
            f"{possessive(who.name)} sheet would be over {SHEET_BYTES:,} bytes. Remove some weapons or skills."
        )
    if not context.viewer.in_public.sees_sheet(who):
        context.show = "me"
    was = context.characters.get(who.id)
    if was is None or (was.name, was.offstage, was.scene) != (who.name, who.offstage, who.scene):
        _require_a_name_of_their_own(context, who)
    context.record(outcome)
    limits.at_most(context.characters, limits.CHARACTERS, "characters at a table")


def _require_a_name_of_their_own(context: Context, who: Combatant) -> None:
    """Refuse the name of someone whom a character will meet, unless that refusal would give the other away."""
    for other in context.characters.values():
        is_namesake = other.id != who.id and fold(other.name) == fold(who.name)
        if is_namesake and context.viewer.knows_of(other) and will_meet(who, other):
            raise Refusal(
                f"There is a character called {other.name} already. Pick another name, or `/character rename`."
            )


def set_stats(context: Context, names: str | None, line: str) -> SheetPanel | None:
    """Change any stats in a line."""
    return _set_stats(context, all_controlled(context, names, or_craft=True), line)


def _set_stats(context: Context, characters: list[Combatant], line: str) -> SheetPanel | None:
    if len(characters) > 1:
        limits.at_most(line, limits.LABEL_LENGTH, "characters in `stats` for several sheets at once")
    for who in characters:
        record_change(context, who, with_stats(context, who, line), tidy(line)[: limits.LABEL_LENGTH])
    return _panel(context, characters, is_told=True)


def with_stats(context: Context, who: Combatant, line: str) -> Combatant:
    """Apply a line of stats, with any kind, side and portrait in it."""
    sheets = context.game.sheets
    portrait, stats = split_portrait(line)
    side, stats = split_side(stats)
    kind, stats = split_kind(stats, sheets.kinds)
    if kind is not None:
        who = as_kind(context, who, kind)
    if side is not None:
        who = _on_side(context, who, side)
    if portrait is not None:
        who = replace(who, portrait=portrait)
    return who if stats is None else sheets.set_stats(who, stats)


def record_change(context: Context, was: Combatant, now: Combatant, typed: str = "") -> None:
    """Keep a changed sheet, and tell what differs. A craft's card shows the lines of its sheet that do."""
    found = [] if now.is_craft else context.game.sheets.form.differences(was, now)
    if now.portrait != was.portrait:
        found = [*found, Difference("portrait", *((None, "") if now.portrait else ("", None)))]
    if now.is_npc and was.is_npc and now.side != was.side:
        found = [*found, Difference("Side", *(("enemy", "ally") if now.is_ally else ("ally", "enemy")))]
    event = SheetChanged("set", typed, tuple(found[:MOST_DIFFERENCES]), len(found[MOST_DIFFERENCES:]))
    record_sheet(context, Outcome(now, (event,)))


def set_kind(context: Context, id_: int, kind: str) -> SheetPanel | None:
    """Change a character's kind from the button on the card that made it."""
    require_gm(context, "change a character's kind")
    if id_ not in context.characters:
        raise Refusal("That character has been removed.")
    _set_stats(context, [context.characters[id_]], f"kind {kind}")
    return SheetPanel(context.characters[id_], kinds=context.game.sheets.kinds)


def as_kind(context: Context, who: Combatant, kind: Kind) -> Combatant:
    """Change a character's kind. One who thereby becomes the GM's NPC goes offstage, as if newly made."""
    require_gm(context, "change a character's kind")
    changed = context.game.sheets.change_kind(who, kind)
    if not changed.rolls_dice and context.fight.encounter.includes(who.id):
        context.fight = context.fight.with_encounter(context.fight.encounter.without(who.id))  # Its crew has gone.
    if changed.is_npc == who.is_npc and not who.has_no_kind:
        return changed
    context.show = "me"
    if context.fight.encounter.includes(who.id):
        context.fight = context.fight.with_encounter(context.fight.encounter.with_side(who.id, changed.side))
        return changed
    return replace(changed, offstage=is_the_gms_npc(changed), sent_off=False, scene="")


def _on_side(context: Context, who: Combatant, side: Side) -> Combatant:
    """Make an NPC an ally or an enemy. Their slot goes over with them."""
    require_gm(context, "change an NPC's side")
    changed = with_side(who, side)
    if context.fight.encounter.includes(who.id):
        context.fight = context.fight.with_encounter(context.fight.encounter.with_side(who.id, side))
    return changed


def weapon(context: Context, names: str | None, options: WeaponOptions, *, remove: bool) -> SheetPanel | None:
    """Give characters a weapon, or take one away."""
    sheets, characters = context.game.sheets, all_controlled(context, names, or_craft=True)
    if not remove:
        for who in characters:
            armed = sheets.arm(who, options)
            record_sheet(context, Outcome(armed, (SheetChanged("armed", armed.in_hand or ""),)))
    elif options != WeaponOptions(options.name):
        raise Refusal("To take a weapon away, give only its `name` and `remove:True`.")
    else:
        for_those_who_can(characters, lambda who: record_sheet(context, sheets.disarm(who, options.name)))
    return _panel(context, characters)


def _panel(context: Context, before: list[Combatant], *, is_told: bool = False) -> SheetPanel | None:
    """Show what has changed on a sheet, unless there are several. What differs on a person's may be told already."""
    if len(before) > 1:
        return None
    who = context.characters[before[0].id]
    return SheetPanel(who, kinds=context.game.sheets.kinds, was=who if is_told and not who.is_craft else before[0])


def rename(context: Context, name: str, new_name: str) -> None:
    """Rename a character."""
    who = controlled(context, name, or_craft=True)
    record_sheet(context, Outcome(who.renamed(clean(new_name)), (SheetChanged("renamed", who.name),)))


async def remove(context: Context, names: str) -> None:
    """Take characters off the table, with any attacks by or on them that wait."""
    leaving = all_controlled(context, names, with_dead=True, most=limits.CHARACTERS, or_craft=True)
    await context.fetch_waiting_attacks()
    without_attacks, discarded = stage.discard_attacks(context.fight, leaving)
    await refunding.keep(context, without_attacks)
    for who in leaving:
        if who.offstage:
            context.show = "me"
        told = context.fight.telling(SheetChanged("removed"), about=Subject.of(who))
        context.fight = told.without(context.characters[who.id])
    if discarded:
        context.tell(Reminded(counted(discarded, "waiting attack"), "Discarded too."))


def use(context: Context, name: str) -> None:
    """Choose which character the caller means by default."""
    who = controlled(context, name)
    context.show = "me"
    context.ledger.write(("seat", context.caller.user), who.id)
    context.record(Outcome(who, (SheetChanged("chosen"),)), with_vitals=False)


def transfer(context: Context, name: str, player: int) -> None:
    """Hand a character to another player, which puts them on stage."""
    (who,) = context.bring_on(controlled(context, name))
    context.record(Outcome(replace(who, owner=player), (Transferred(player),)), with_vitals=False)
