"""`/status` and the board: everyone at a glance, in two lines for a PC and one for an NPC or a squad."""

from collections import Counter, defaultdict
from datetime import datetime

from msgspec import Struct

from bot.cards import vitals
from bot.cards.audience import HIDDEN_NOTE, Audience
from bot.cards.card import Button, Card, Colour
from bot.cards.click import Click
from bot.cards.panels.destiny import hindrances
from bot.cards.squads import listed
from bot.cards.story.narration import who_attacks_whom
from bot.cards.story.volley import who_fires
from bot.cards.terms import terms_for
from bot.cards.text import PHONE_COLUMNS, bold, columns, dotted, escape, unescape
from bot.cards.turn import order
from bot.engine.queries import PENDING_SHOWN, Party
from bot.rules.common.values import replace
from bot.rules.fight.beats import Beat, Subject
from bot.rules.fight.squads import squad_of
from bot.rules.fight.vitals import Vitals

RETIRED_BOARD = Card(
    title="Party board", text="This board has been replaced, or its table has gone.", colour=Colour.FINAL
)


class _Member(Struct, frozen=True):
    subject: Subject
    state: Vitals
    hidden: bool
    post: str = ""

    @property
    def heading(self) -> str:
        return dotted([vitals.marked(self.subject.name, self.state), self.post])


def party_card(party: Party, *, private: bool = False, page: int = 0, in_full: bool = False) -> Card:
    """Show everyone, under whatever the table is waiting for. `in_full`, each NPC has as much room as a PC."""
    audience = Audience(party.viewer, private, in_full=in_full)
    members = [replace(member, post=_post(party, member)) for member in _members(party.members, audience)]
    npcs = [member for member in members if member.subject.npc]
    buttons = _waiting(party)
    blocks, footer = [_heading(party)], ""
    if in_full:
        blocks += [[member.heading, *vitals.glance(member.state, hidden=member.hidden)] for member in members]
        if any(member.hidden for member in members):
            footer = HIDDEN_NOTE
    else:
        blocks += [_pc(member) for member in members if not member.subject.npc]
        if allies := [member for member in npcs if member.subject.ally]:
            blocks += [["**Allies**"], *_npcs(allies)]
        if enemies := [member for member in npcs if not member.subject.ally]:
            blocks += [["**Others**"], *_npcs(enemies)] if allies else _npcs(enemies)
        if npcs:
            buttons.append(audience.details("party"))
    if private and party.offstage:
        blocks += [["**Offstage**"], *_npcs(_members(party.offstage, audience))]
    elif not members:
        blocks.append(
            [f"Nobody is here yet. Make a character with `/character new`, or NPCs with `{party.new_command}`."]
        )
    card = Card(title="The party", footer=footer, buttons=buttons)
    return audience.paged(card, blocks, "party", 0, page, gap="\n\n" if in_full else "\n")


def board_card(party: Party, now: datetime) -> Card:
    """Show the party as the board does. It is dated, because Discord may refuse the next edit."""
    card = party_card(party)
    return replace(card, title="Party board", text=f"{card.text}\n\nUpdated <t:{int(now.timestamp())}:R>")


def _members(beats: list[Beat], audience: Audience) -> list[_Member]:
    described = [(beat.subject, beat.vitals) for beat in beats if beat.subject and beat.vitals]
    return [_Member(subject, state, hidden=not audience.sees(subject)) for subject, state in described]


def _post(party: Party, member: _Member) -> str:
    """Name someone's station, with the craft unless it is their side's only one."""
    post = party.posts.get(member.subject.id)
    if post is None:
        return ""
    crafts = [beat.subject for beat in party.members if beat.subject and beat.vitals and beat.vitals.is_craft]
    if [craft.name for craft in crafts if craft.side == member.subject.side] == [post.craft]:
        return post.station
    return f"{post.station} on {escape(post.craft)}"


def _npcs(npcs: list[_Member]) -> list[list[str]]:
    return [_npc(squad[0]) if len(squad) == 1 else _squad(squad) for squad in _squads(npcs)]


def _waiting(party: Party) -> list[Button]:
    """Make a button for each of the newest attacks that wait, for reactions or for Apply."""
    table = party.viewer.table
    buttons = [
        Button(f"Open · {who_fires(volley)}", Click("open-volley", table, volley.id))
        for volley in party.declared[:PENDING_SHOWN]
    ]
    for attack in party.pending:
        if attack.volley:
            buttons.append(Button(f"Open · volley at {attack.target.name}", Click("open-volley", table, attack.volley)))
        else:
            label = f"Open · {unescape(who_attacks_whom(attack))}"
            if any(button.label == label for button in buttons):
                label += f" · #{attack.action}"
            buttons.append(Button(label, Click("open-attack", table, attack.id)))
    return buttons


def _heading(party: Party) -> list[str]:
    """Say whose turn it is, how Destiny stands, and what waits for Apply."""
    parts = []
    if party.turn:
        parts.append(order.title(party.turn))
    if pool := party.destiny:
        destiny = f"Destiny {pool.light} light, {pool.dark} dark"
        if columns(dotted([*parts, destiny])) > PHONE_COLUMNS:
            destiny = f"⚪{pool.light} ⚫{pool.dark}"
        parts.append(destiny)
    lines = [dotted(parts)]
    if party.destiny:
        lines += hindrances(party.destiny)
    if len(party.declared) == 1:
        lines.append("⏳ 1 attack waits for reactions")
    elif party.declared:
        lines.append(f"⏳ {len(party.declared)} attacks wait for reactions")
    if party.more_pending:
        lines.append(f"⏳ {len(party.pending)} attacks wait, and older ones too")
    elif len(party.pending) == 1:
        lines.append("⏳ 1 attack waits for Apply")
    elif party.pending:
        lines.append(f"⏳ {len(party.pending)} attacks wait for Apply")
    return list(filter(None, lines))


def _pc(member: _Member) -> list[str]:
    """Give a PC's name and tracks a line each. Their states follow the tracks if they fit there, or else the name."""
    tracks = [vitals.figure(gauge) for gauge in member.state.gauges]
    first, second = [member.heading], tracks
    for state in vitals.states(member.state, hidden=False):
        if columns(dotted([*second, state])) <= PHONE_COLUMNS and len(tracks) < 2:
            second = [*second, state]
        else:
            first.append(state)
    return [*filter(None, [dotted(first), dotted(second)]), *_injuries(member)]


def _npc(member: _Member) -> list[str]:
    """Put an NPC on one line, with their first track and any other that has moved, by initials if need be."""
    gauges = [gauge for nth, gauge in enumerate(member.state.gauges) if not member.hidden and (gauge.value or not nth)]
    states = vitals.states(member.state, hidden=member.hidden)
    initials = " ".join(f"{escape(gauge.label[:1])} {gauge.value}/{gauge.maximum}" for gauge in gauges)
    ways = [
        dotted([member.heading, *map(vitals.figure, gauges), *states]),
        dotted([member.heading, initials, *states]),
        dotted([member.heading, initials, *(state.removesuffix(" standing") for state in states)]),
    ]
    line = next((way for way in ways if columns(way) <= PHONE_COLUMNS), ways[0])
    return [line, *_injuries(member)]


def _injuries(member: _Member) -> list[str]:
    lines = []
    for injury in member.state.injuries:
        name = vitals.injury_name(injury, member.state)
        lines.append(name if injury.effect else f"{name} (no effect now)")
    return lines


def _squads(npcs: list[_Member]) -> list[list[_Member]]:
    """Gather numbered NPCs. A group of minions has a head count of its own, and so keeps its own line."""
    squads: defaultdict[str | int, list[_Member]] = defaultdict(list)
    for member in npcs:
        squad = squad_of(member.subject.name)
        if squad is None or (member.state.standing and member.state.standing[1] > 1):
            squads[member.subject.id].append(member)
        else:
            squads[squad].append(member)
    return list(squads.values())


def _squad(members: list[_Member]) -> list[str]:
    """Count a squad's hurt and fallen. Its mark is that of its fittest member, so it is red only once all are down."""
    healths = Counter(member.state.health for member in members)
    fittest = next(health for health in vitals.MARKS if healths[health])
    words = terms_for(members[0].state).health
    counts = {words["hurt"]: healths["hurt"] + healths["badly hurt"], "down": healths["down"] + healths["dead"]}
    harm = ", ".join(f"{count} {word}" for word, count in counts.items() if count) or words["unhurt"]
    return [f"{vitals.MARKS[fittest]} {bold(listed(member.subject.name for member in members))} · {harm}"]
