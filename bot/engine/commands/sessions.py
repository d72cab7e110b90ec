"""Starting and ending a session, making awards, and spending them."""

from bot.engine.commands.characters import record_sheet
from bot.engine.context import Context
from bot.engine.finding import controlled, several
from bot.engine.loading import SESSION
from bot.engine.permissions import require_gm
from bot.engine.reports import SessionPanel
from bot.rules.common import limits
from bot.rules.common.accepting import refuse_foreign
from bot.rules.common.events import Reminded
from bot.rules.common.options import AdvanceOptions, AwardOptions
from bot.rules.common.refusal import Refusal, Suggestion, Unconfirmed
from bot.rules.common.typed import fold
from bot.rules.common.values import replace
from bot.rules.fight import hazards, session
from bot.rules.fight.beats import Beat
from bot.rules.fight.combatant import Combatant, Outcome, alive
from bot.rules.fight.session import AwardsMade, Reward, Session, SessionBegan, StillHurt
from bot.store import codec, journal
from bot.store.journal import Entry

NOBODY = ("nobody", "none", "no one")
# More history than a long evening writes. It is read in a few hundredths of a second.
SUMMARY_BYTES = 1_500_000


def latest(context: Context) -> Session:
    """Read the table's latest session."""
    return context.ledger.read(SESSION, Session) or Session()


def _as_it_was_asked_about(context: Context, confirmed: int | None) -> Session:
    """Read the latest session, refusing a yes that was given to a question about another."""
    current = latest(context)
    if confirmed not in (None, current.since):
        raise Refusal("A session has begun or ended since that was asked. If you still mean it, type it again.")
    return current


def start(context: Context, rolled: str | None, confirmed: int | None = None) -> SessionPanel:
    """Begin a session. One that was never ended gives way if the GM confirms it, and its Conflict is carried over."""
    require_gm(context, "start a session")
    if rolled is not None and not context.game.sessions.opens_with_rolls:
        refuse_foreign(context.settings.rules, "`rolled`", "For a Stamina roll with real dice, use `/stamina`.")
    current = _as_it_was_asked_about(context, confirmed)
    begun = Session(current.number + 1, under_way=True, since=context.ledger.number)
    if current.under_way and confirmed is None:
        raise Unconfirmed(
            f"Start another session? Session {current.number} is still under way. "
            "To sum it up and give its awards, use `/session end` first.",
            f"Start session {begun.number}",
            current.since,
        )
    context.tell(SessionBegan(begun.number))
    play = context.game.play(context.fight)
    outcomes, triggered = context.game.sessions.begin(play, rolled)
    context.fight = play.fight
    context.ledger.write(SESSION, replace(begun, triggered=triggered))
    for who in context.fight.living:
        if not who.is_npc:
            outcome = outcomes.get(who.id, Outcome(who))
            hurt = session.is_hurt(context.fight, who)
            if hurt:
                outcome = outcome.noting(StillHurt()).then(hazards.warn)
            context.record(outcome, with_vitals=hurt)
    has_party = bool(context.fight.party)
    return SessionPanel(
        begun.number,
        has_destiny=has_party and context.game.sessions.opens_with_rolls,
        offers_stamina=has_party and context.settings.rules == "d6",
    )


async def end(context: Context, options: AwardOptions, doubled: str | None, confirmed: int | None = None) -> None:
    """End a session with its awards. A table that never starts one can still end each, once the GM confirms it."""
    require_gm(context, "end a session")
    context.game.accepted.require(options)
    current = _as_it_was_asked_about(context, confirmed)
    number = current.number if current.under_way else current.number + 1
    if current.number and not current.under_way and confirmed is None:
        raise Unconfirmed(
            f"End another session? Session {current.number} has ended already. "
            "If you only have more awards to give, use `/session award`.",
            f"End session {number}",
            current.since,
        )
    context.ledger.write(SESSION, Session(number, under_way=False, since=context.ledger.number))
    beats, partial = await _public_beats(context, current.since)
    context.tell(session.summed_up(context.fight, number, beats, partial=partial))

    party = context.fight.party
    if amounts := _amounts(options):
        _announce(context, party, amounts)
    play = context.game.play(context.fight)
    outcomes = {who.id: Outcome(who) for who in party}
    outcomes |= context.game.sessions.end(play, _played_on(context, current, doubled))
    context.fight = play.fight
    for outcome in outcomes.values():
        _record_award(context, outcome.then(context.game.sheets.award, options) if amounts else outcome)


def _played_on(context: Context, ending: Session, doubled: str | None) -> set[int]:
    """Find whose Morality changes twice as much. It was triggered hours ago, so ask rather than let it be forgotten."""
    rules = context.game.sessions
    if doubled is not None and not rules.opens_with_rolls:
        refuse_foreign(context.settings.rules, "`doubled`", "There is no Morality.")
    if doubled is not None and fold(doubled) in NOBODY:
        return set()
    if doubled is not None:
        return {who.id for who in several(context, doubled)}
    names = [who.name for who in context.fight.party if who.id in ending.triggered and rules.has_morality(who)]
    if not names:
        return set()
    everyone = ", ".join(names)
    answers = [Suggestion("doubled", NOBODY[0], label="Not played on")]
    answers += [Suggestion("doubled", whose, label=f"Double · {whose}") for whose in dict.fromkeys([everyone, *names])]
    raise Refusal(f"Was Morality played on? It was triggered for {everyone}. If so, its change is `doubled`.", answers)


async def _public_beats(context: Context, since: int) -> tuple[list[Beat], bool]:
    """Read in order what the table saw after an action, less what was undone. Also tell if there was more."""
    count = context.table.last_action - since
    lines = await journal.lines(context.db, context.table.id, min(count, limits.ACTIONS_KEPT), most_bytes=SUMMARY_BYTES)
    standing = [line for line in reversed(lines) if line.number > since and line.undone_by is None]
    entries = [codec.decode(bytes(line.entry), Entry) for line in standing]
    seen = [entry for entry in entries if entry.show == "everyone" and entry.reverts is None]
    return [beat for entry in seen for beat in entry.beats], len(lines) < count


def award(context: Context, names: str | None, options: AwardOptions) -> None:
    """Give each of some characters, or of the party, the same award."""
    require_gm(context, "make awards")
    context.game.accepted.require(options)
    amounts = _amounts(options)
    if not amounts:
        raise Refusal(f"Say what to award, as in `{context.game.sessions.example_award}` or `credits:500`.")
    receiving = context.fight.party
    if names is not None:
        receiving = [alive(who) for who in several(context, names)]
    if any(not context.viewer.in_public.sees_sheet(who) for who in receiving):
        context.show = "me"
    _announce(context, receiving, amounts)
    for who in receiving:
        _record_award(context, context.game.sheets.award(who, options))


def _amounts(options: AwardOptions) -> dict[Reward, int]:
    amounts: dict[Reward, int | None] = {
        "xp": options.xp,
        "points": options.points,
        "credits": options.credits,
        "conflict": options.conflict,
    }
    return {reward: amount for reward, amount in amounts.items() if amount}


def _announce(context: Context, receiving: list[Combatant], amounts: dict[Reward, int]) -> None:
    if not receiving:
        raise Refusal("There are no living PCs to give that to.")
    context.tell(AwardsMade(amounts))
    if amounts.get("points", 0) > (most := context.game.sessions.most_points_at_once):
        context.tell(Reminded("Character Points", f"The rules give at most {most} at once."))


def _record_award(context: Context, outcome: Outcome[Combatant]) -> None:
    try:
        outcome.who.validate()
    except Refusal as refusal:
        raise Refusal(f"That would leave {outcome.who.name} with too much or too little. {refusal}") from refusal
    context.record(outcome, with_vitals=False)


def advance(context: Context, name: str | None, options: AdvanceOptions) -> None:
    """Spend a character's XP or Character Points."""
    who = alive(controlled(context, name))
    record_sheet(context, context.game.sheets.advance(who, options, context.fight.party))


async def prices(context: Context, name: str | None) -> dict[str, str]:
    """List what a character could raise, each with its price."""
    return context.game.sheets.prices(controlled(context, name))
