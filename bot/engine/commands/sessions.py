"""Starting and ending a session, making awards, and spending them."""

from bot.engine.commands import harm
from bot.engine.commands.characters import record_sheet
from bot.engine.context import Context
from bot.engine.finding import controlled, several
from bot.engine.loading import SESSION
from bot.engine.permissions import require_game, require_gm
from bot.engine.reports import SessionPanel
from bot.rules.common import limits
from bot.rules.common.accepting import refuse_foreign
from bot.rules.common.events import Reminded
from bot.rules.common.options import AdvanceOptions, AwardOptions
from bot.rules.common.refusal import Refusal, Suggestion, Unconfirmed
from bot.rules.common.typed import fold
from bot.rules.common.values import replace
from bot.rules.d6.campaign.session import MOST_POINTS_AT_ONCE
from bot.rules.ffg.campaign import session as ffg_session
from bot.rules.ffg.campaign.events import ThresholdsRestored
from bot.rules.ffg.game import Ffg
from bot.rules.ffg.sheet import FfgCharacter
from bot.rules.ffg.talents.paying import renew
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
    if rolled is not None and not isinstance(context.game, Ffg):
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
    context.ledger.write(SESSION, begun)
    context.tell(SessionBegan(begun.number))
    outcomes: dict[int, Outcome[Combatant]] = {}
    if isinstance(context.game, Ffg):
        outcomes |= _start_ffg(context, context.game, rolled)
    for who in context.fight.living:
        if who.side == "pc":
            outcome = outcomes.get(who.id, Outcome(who))
            hurt = session.is_hurt(context.fight, who)
            if hurt:
                outcome = outcome.noting(StillHurt()).then(hazards.warn)
            context.record(outcome, with_vitals=hurt)
    has_party = bool(session.party(context.fight))
    return SessionPanel(
        begun.number,
        has_destiny=has_party and isinstance(context.game, Ffg),
        offers_stamina=has_party and context.settings.rules == "d6",
    )


def _start_ffg(context: Context, game: Ffg, rolled: str | None) -> dict[int, Outcome[FfgCharacter]]:
    """Make the session's rolls, and return what they do to each PC."""
    party_ids = {who.id for who in session.party(context.fight)}
    for who in _ffg_characters(context):
        renewed = renew(who, "session")
        if who.id not in party_ids:
            renewed = renewed.then(ffg_session.with_shifts, (), game.rulings)
        _record_quietly(context, renewed)
    party = _ffg_party(context, game)
    charts = ffg_session.roll_charts(party, rolled, context.dice)
    morality = ffg_session.roll_morality(party, context.dice)
    context.tell(*charts, *morality)
    triggered = tuple(who.id for who in party if any(who.name in roll.triggered for roll in morality))
    context.ledger.write(SESSION, replace(latest(context), triggered=triggered))
    if party:
        context.fight = context.fight.with_destiny(*ffg_session.gather_destiny(party, context.dice))
    return {who.id: ffg_session.begin(who, charts, game.rulings) for who in party}


def _ffg_characters(context: Context) -> list[FfgCharacter]:
    return [who for who in context.characters.values() if isinstance(who, FfgCharacter) and not who.is_craft]


def _ffg_party(context: Context, game: Ffg) -> list[FfgCharacter]:
    return [game.character(who) for who in session.party(context.fight)]


def _record_quietly(context: Context, outcome: Outcome[Combatant]) -> None:
    """Keep a change without telling of it, since a public beat about someone offstage would bring them on."""
    who = outcome.who
    if who != context.characters[who.id]:
        context.fight = replace(context.fight, combatants=context.characters.put(who.id, who))


def roll_stamina(context: Context, number: int) -> None:
    """Roll everyone's Stamina Points from a session's opening card. It heals them all, so it works only once."""
    require_gm(context, "roll Stamina Points afresh")
    current = latest(context)
    if current.number != number or not current.under_way:
        raise Refusal("That session is over. `/stamina` rolls afresh at any time.")
    if current.stamina_rolled:
        raise Refusal("Stamina has been rolled for this session. `/stamina` rolls it again.")
    harm.stamina(context, None, None)
    context.ledger.write(SESSION, replace(current, stamina_rolled=True))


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

    party = session.party(context.fight)
    if amounts := _amounts(options):
        _announce(context, party, amounts)
    outcomes = {who.id: Outcome(who) for who in party}
    if isinstance(context.game, Ffg) or doubled is not None:
        game = require_game(context, Ffg, "`doubled`", "There is no Morality.")
        outcomes |= _end_ffg(context, game, _played_on(context, game, current, doubled))
    for outcome in outcomes.values():
        _record_award(context, outcome.then(context.game.sheets.award, options) if amounts else outcome)


def _played_on(context: Context, game: Ffg, ending: Session, doubled: str | None) -> set[int]:
    """Find whose Morality changes twice as much. It was triggered hours ago, so ask rather than let it be forgotten."""
    if doubled is not None and fold(doubled) in NOBODY:
        return set()
    if doubled is not None:
        return {who.id for who in several(context, doubled)}
    party = _ffg_party(context, game)
    names = [who.name for who in party if who.id in ending.triggered and who.sheet.campaign.morality is not None]
    if not names:
        return set()
    everyone = ", ".join(names)
    answers = [Suggestion("doubled", NOBODY[0], label="Not played on")]
    answers += [Suggestion("doubled", whose, label=f"Double · {whose}") for whose in dict.fromkeys([everyone, *names])]
    raise Refusal(f"Was Morality played on? It was triggered for {everyone}. If so, its change is `doubled`.", answers)


def _end_ffg(context: Context, game: Ffg, doubled_ids: set[int]) -> dict[int, Outcome[FfgCharacter]]:
    """Return what the session's end does to each PC: to their thresholds, their Duty and their Morality."""
    party = _ffg_party(context, game)
    party_ids = {who.id for who in party}
    if not doubled_ids <= party_ids:
        raise Refusal("`doubled` names the living PCs whose triggered Morality was played on.")
    if any(who.shifts for who in party):
        context.tell(ThresholdsRestored())
    if rose := ffg_session.contribution_earned(party):
        context.tell(rose)
    restored = {who.id: ffg_session.with_shifts(who, (), game.rulings) for who in _ffg_characters(context)}
    for id_ in restored.keys() - party_ids:
        _record_quietly(context, restored[id_])
    return {who.id: restored[who.id].then(ffg_session.end, doubled_ids, rose, game.rulings) for who in party}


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
        example = "xp:10" if isinstance(context.game, Ffg) else "points:5"
        raise Refusal(f"Say what to award, as in `{example}` or `credits:500`.")
    receiving = session.party(context.fight)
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
    if amounts.get("points", 0) > MOST_POINTS_AT_ONCE:
        context.tell(Reminded("Character Points", f"The rules give at most {MOST_POINTS_AT_ONCE} at once."))


def _record_award(context: Context, outcome: Outcome[Combatant]) -> None:
    try:
        outcome.who.validate()
    except Refusal as refusal:
        raise Refusal(f"That would leave {outcome.who.name} with too much or too little. {refusal}") from refusal
    context.record(outcome, with_vitals=False)


def advance(context: Context, name: str | None, options: AdvanceOptions) -> None:
    """Spend a character's XP or Character Points."""
    who = alive(controlled(context, name))
    record_sheet(context, context.game.sheets.advance(who, options, session.party(context.fight)))


async def prices(context: Context, name: str | None) -> dict[str, str]:
    """List what a character could raise, each with its price."""
    return context.game.sheets.prices(controlled(context, name))
