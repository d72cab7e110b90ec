"""Making a character: settling its kind, its owner, and whether the players know of it."""

from itertools import islice

from bot.engine import templates
from bot.engine.commands.characters import record_sheet
from bot.engine.commands.stage import scene_named
from bot.engine.context import Context
from bot.engine.permissions import require_control, require_gm
from bot.engine.reports import SheetPanel
from bot.rules.common import limits
from bot.rules.common.events import Event, SheetChanged, Side
from bot.rules.common.options import NewCharacter
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import clean
from bot.rules.common.values import replace
from bot.rules.fight import names
from bot.rules.fight.combatant import Combatant, Outcome, with_side
from bot.rules.fight.kinds import split_kind, split_side
from bot.rules.fight.portraits import split_portrait
from bot.rules.fight.stage import is_the_gms_npc


async def create(context: Context, options: NewCharacter, player: int | None, scene: str | None = None) -> SheetPanel:
    """Make a character, a minion group, or several numbered NPCs."""
    sheets = context.game.sheets
    portrait, stats = split_portrait(options.stats)
    side, stats = split_side(stats)
    kind, stats = split_kind(stats, sheets.kinds)
    options = replace(options, name=clean(options.name), kind=options.kind or kind, stats=stats)
    for_an_npc = player is None and options.kind != "pc"
    options, template = await templates.settle(
        context, "character", options, lambda alone: sheets.draft(alone, None), for_an_npc=for_an_npc
    )
    return create_from(context, options, template, player, scene, portrait, side)


def create_from(
    context: Context,
    options: NewCharacter,
    template: Combatant | None,
    player: int | None = None,
    scene: str | None = None,
    portrait: str | None = None,
    side: Side | None = None,
) -> SheetPanel:
    """Do so once the template has been found."""
    sheets = context.game.sheets
    draft = sheets.draft(options, template)
    kind_is_assumed = context.is_gm and player is None and options.kind is None and draft.kind == "pc"
    if kind_is_assumed and (implied := sheets.implied_kind(options, draft)):
        draft, kind_is_assumed = sheets.draft(replace(options, kind=implied), template), False
    if options.count is not None and draft.kind == "pc":
        raise Refusal("`count` is for NPCs, so give a `kind` other than pc too.")
    if side is not None:
        draft = with_side(draft, side)

    draft = replace(draft, offstage=kind_is_assumed, portrait=portrait_for(portrait, template))
    return new_sheet_panel(context, admit_copies(context, draft, options.count, scene, player, options))


def portrait_for(typed: str | None, template: Combatant | None) -> str:
    """Give a new character the portrait that was typed, or else their template's."""
    if typed is not None:
        return typed
    return template.portrait if template else ""


def admit_copies(
    context: Context,
    draft: Combatant,
    count: int | None,
    scene: str | None,
    player: int | None = None,
    options: NewCharacter | None = None,
) -> list[Combatant]:
    """Add a draft `count` times, under a scene if one is given."""
    if scene is not None:
        draft = replace(draft, scene=scene_named(context, scene))
        if not draft.is_npc:
            raise Refusal("`scene` is for NPCs, so give a `kind` other than pc too.")
    copies = [replace(draft, name=name) for name in _names_of_copies(context, draft, count)]
    return [admit(context, copy, SheetChanged("created"), player, options) for copy in copies]


def new_sheet_panel(context: Context, made: list[Combatant]) -> SheetPanel:
    """Describe new characters, and ask the kind of one who has none."""
    if made[0].has_no_kind:
        return SheetPanel(made[0], kinds=context.game.sheets.kinds)
    return SheetPanel(made[0], last_id=made[-1].id)


def _names_of_copies(context: Context, draft: Combatant, copies: int | None) -> list[str]:
    """Name the copies, with numbers that are not taken. A minion group is one character however large it is."""
    if copies is None or limits.bounded(copies, "`count`", 1, limits.CHARACTERS) == 1 or draft.kind == "minion":
        return [draft.name]
    # Each scene counts from 1, so that its numbers give away no other's.
    company = [
        who for who in context.characters.values() if who.scene == draft.scene or not (draft.scene or who.offstage)
    ]
    return [clean(name) for name in islice(names.numbered(draft.name, company, 1), copies)]


def admit(
    context: Context, draft: Combatant, event: Event, player: int | None = None, options: NewCharacter | None = None
) -> Combatant:
    """Add a drafted character, and return them. A player makes only PCs, and owns them.

    A GM's NPC starts offstage. So does a draft that is marked `offstage`, since it may have been meant as one.
    """
    if draft.kind != "pc":
        require_gm(context, "make NPCs; a player's character is `kind:pc`")
    if player not in (None, context.caller.user):
        require_gm(context, "make a character for someone else")
    draft.validate()
    context.fight, id_ = context.fight.new_id()
    who = replace(draft, id=id_, owner=player if context.is_gm else context.caller.user)
    born = context.game.sheets.enlist(replace(who, offstage=who.offstage or is_the_gms_npc(who)), options)
    require_control(context, born.who)
    record_sheet(context, Outcome(born.who, (event, *born.events)))
    return born.who
