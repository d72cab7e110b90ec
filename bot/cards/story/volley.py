"""A volley's story: a few lines for each target, however many shots they drew, and every shot behind Details."""

from collections import Counter
from collections.abc import Sequence

from bot.cards import vitals
from bot.cards.audience import Audience
from bot.cards.card import Colour
from bot.cards.squads import listed
from bot.cards.story import working
from bot.cards.story.narration import Narration, tell_attack
from bot.cards.story.passages import word_beats
from bot.cards.story.titles import harm_in_words, title_of
from bot.cards.text import bold, dotted, escape, small
from bot.cards.wording.base import About
from bot.cards.wording.catalogue import word
from bot.engine.reports import VolleyPanel
from bot.rules.common.events import Attacked, Bought
from bot.rules.common.typed import counted
from bot.rules.common.values import replace
from bot.rules.d6.combat.attack import D6Attack
from bot.rules.d6.events import CodeRolled, Defended
from bot.rules.d6.skills import PARRIES
from bot.rules.fight.attack import Attack
from bot.rules.fight.beats import Beat, Subject
from bot.rules.fight.crews import CrewChanged
from bot.rules.fight.volley import Volley
from bot.rules.fight.volleying import TAKE_IT

_ASKED = {"deflect": "dodge or parry"}


def tell_volley(panel: VolleyPanel, audience: Audience, undo: Sequence[Beat] = ()) -> Narration:
    """Tell a volley as it now stands. `undo` has just changed it."""
    volley = panel.volley
    title, colour = _title(panel)
    context = [*dict.fromkeys(escape(shot.weapon) for shot in volley.shots), *_ranges(panel)]
    if volley.state == "declared":
        about = About("", audience.icons, hidden=True)
        context += [word(event, about).text for event in volley.preamble]
    if undo:
        context, title = [title], title_of(word_beats(undo, audience)).text
    if volley.unable:
        context.append(f"{escape(listed(volley.unable))} cannot attack")
    if audience.in_full:
        blocks = _in_full(panel, audience)
    elif volley.state == "rolled":
        targets = {attack.target.id: attack.target for attack in panel.attacks}.values()
        blocks = [_under_fire(panel, target, audience) for target in targets] + _others_harmed(panel, audience)
    else:
        in_a_blast = [question.target for question in panel.questions]
        blocks = [[_awaiting(panel, who), *_odds(panel, who)] for who in dict.fromkeys([*volley.targets, *in_a_blast])]
    everyone = [who for shot in volley.shots for who in (shot.attacker, shot.target)]
    everyone += [beat.subject for attack in panel.attacks for beat in attack.story if beat.subject]
    hides = bool(panel.attacks) and not all(audience.sees(who) for who in everyone)
    return Narration(
        title, [[dotted(context)], *blocks], colour, hides, has_working=bool(panel.attacks or volley.story)
    )


def who_fires(volley: Volley) -> str:
    """Write "Trooper 1–8 → Kell, Roa", as plain text."""
    return f"{listed(shot.attacker.name for shot in volley.shots)} → {listed(who.name for who in volley.targets)}"


def _title(panel: VolleyPanel) -> tuple[str, Colour]:
    volley = panel.volley
    if volley.state == "declared":
        return escape(who_fires(volley)), Colour.WARNING
    if volley.state == "discarded":
        return f"Discarded: {escape(who_fires(volley))}", Colour.FINAL
    hits = _hits(panel.attacks)
    title = f"{escape(listed(shot.attacker.name for shot in volley.shots))}: {len(hits)} of {len(panel.attacks)} hit"
    if any(attack.state == "pending" for attack in panel.attacks):
        return title, Colour.WARNING
    healths = [
        panel.standing[hit.target.id].health
        for hit in hits
        if hit.state == "landed" and hit.target.id in panel.standing
    ]
    if not healths:
        return title, Colour.FINAL
    return title, vitals.COLOURS[max(healths, key=list(vitals.COLOURS).index)]


def _hits(shots: Sequence[Attack]) -> list[Attack]:
    return [shot for shot in shots if shot.state != "missed" and not _backfires(shot)]


def _backfires(shot: Attack) -> bool:
    return isinstance(shot, D6Attack) and shot.backfires


def _ranges(panel: VolleyPanel) -> list[str]:
    bands = [attack.range for attack in panel.attacks] or [panel.volley.options.range or ""]
    return [escape(band) for band in dict.fromkeys(bands)]


def _defences(volley: Volley, target: Subject) -> list[str]:
    events = [event for beat in volley.story if beat.subject and beat.subject.id == target.id for event in beat.events]
    rolled = [f"{'parry' if event.close else 'dodge'} {event.total}" for event in events if isinstance(event, Defended)]
    return rolled + [escape(event.name) for event in events if isinstance(event, Bought) and event.name != TAKE_IT]


def _defences_met(volley: Volley, target: Subject, shots: Sequence[Attack]) -> list[str]:
    """Name the reactions to a volley, or else the dodge or parry from earlier in the round that its shots met."""
    rolls = [event for shot in shots for beat in shot.story for event in beat.events if isinstance(event, CodeRolled)]
    parts = dict.fromkeys(part for roll in rolls for part in roll.against)
    standing = [f"{escape(label)} {total}" for label, total in parts if _is_a_defence(label)]
    return _defences(volley, target) or standing


def _is_a_defence(label: str) -> bool:
    return label.removeprefix("full ").partition(":")[0] in ("dodge", *PARRIES)


def _awaiting(panel: VolleyPanel, target: Subject) -> str:
    """Say what is coming at a target, and what they have done about it."""
    volley = panel.volley
    parts = [bold(target.name)]
    if volley.first_shot_at(target.id) is None:
        parts.append("in the blast")
    elif len(volley.shots) > 1:
        parts.append(counted(len([shot for shot in volley.shots if shot.target == target]), "attack"))
    parts += _defences(volley, target)
    if asked := [
        _ASKED.get(question.reaction, question.reaction) for question in panel.questions if question.target == target
    ]:
        parts.append(f"⏳ {' and '.join(asked)}?")
    elif not _defences(volley, target) and any(beat.subject == target for beat in volley.story):
        parts.append("takes it")
    return dotted(parts)


def _odds(panel: VolleyPanel, target: Subject) -> list[str]:
    """Say what each answer would do for one of several who are asked. One alone has that on the buttons."""
    if len(panel.questions) == 1:
        return []
    theirs = [offer for question, offers in panel.questions.items() if question.target == target for offer in offers]
    return [small(escape(dotted([offer.name, offer.odds]))) for offer in theirs if offer.odds]


def _under_fire(panel: VolleyPanel, target: Subject, audience: Audience) -> list[str]:
    """Give a target's hits, what they did or will do, and how the target stands."""
    shots = [attack for attack in panel.attacks if attack.target.id == target.id]
    hits = _hits(shots)
    state = panel.standing.get(target.id)
    defences = _defences_met(panel.volley, target, shots)
    lines = [dotted([vitals.marked(target.name, state), f"{len(hits)} of {len(shots)} hit", *defences])]

    landed = [beat for hit in hits if hit.state == "landed" for beat in hit.story if beat.subject == hit.target]
    harm = _harm_in(landed, audience)
    outcome = [harm_in_words(harm)] if harm else []
    if landed and not outcome and state and state.health == "unhurt":
        outcome.append("No damage")
    if waiting := [hit for hit in hits if hit.state == "pending"]:
        outcome.append(f"⏳ Damage {', '.join(_damage(hit, audience) for hit in waiting)}")
    if discarded := [hit for hit in hits if hit.state == "discarded"]:
        outcome.append(f"{len(discarded)} discarded")
    lines.append(dotted(outcome))
    if landed and state:
        unsaid = tuple(each for each in state.statuses if f"{each.name.lower()} {each.amount}" not in defences)
        lines += vitals.glance(replace(state, statuses=unsaid), hidden=not audience.sees(target))
    return list(filter(None, lines))


def _others_harmed(panel: VolleyPanel, audience: Audience) -> list[list[str]]:
    """Say what the shots did to anyone but their targets, such as those aboard a craft or in a blast."""
    stories: dict[Subject, list[Beat]] = {}
    for shot in panel.attacks:
        told_already = {shot.target.id} if _backfires(shot) else {shot.target.id, shot.attacker_id}
        for beat in shot.story if shot.state == "landed" else ():
            if beat.subject and beat.subject.id not in told_already and (beat.vitals or _lost_their_craft(beat)):
                stories.setdefault(beat.subject, []).append(beat)
    return [_bystander(who, beats, audience) for who, beats in stories.items()]


def _lost_their_craft(beat: Beat) -> bool:
    return any(isinstance(event, CrewChanged) and event.how == "lost" for event in beat.events)


def _bystander(who: Subject, beats: Sequence[Beat], audience: Audience) -> list[str]:
    state = next((beat.vitals for beat in reversed(beats) if beat.vitals), None)
    parts = [vitals.marked(who.name, state)]
    if any(map(_lost_their_craft, beats)):
        parts.append("was aboard")
    if harm := _harm_in(beats, audience):
        parts.append(harm_in_words(harm))
    if state is None:
        return [dotted([*parts, "No damage"])]
    return [dotted(parts), *vitals.glance(state, hidden=not audience.sees(who))]


def _harm_in(beats: Sequence[Beat], audience: Audience) -> Counter[str]:
    """Add up the harm that an audience may be told of."""
    harm: Counter[str] = Counter()
    for passage in word_beats(beats, audience):
        for words in passage.words:
            if words.harm:
                harm[words.harm[0]] += words.harm[1]
    return harm


def _damage(hit: Attack, audience: Audience) -> str:
    """Give a waiting hit's damage, before soak or with the resistance that it meets where that is no secret."""
    if not isinstance(hit, D6Attack):
        rolls = [event for beat in hit.story for event in beat.events if isinstance(event, Attacked)]
        return str(next((roll.damage or 0 for roll in reversed(rolls)), 0))
    if hit.blow is None or hit.disarms:
        return "none"
    if audience.sees(hit.target):
        return f"{hit.blow.total}−{hit.resistance.total}"
    return str(hit.blow.total)


def _in_full(panel: VolleyPanel, audience: Audience) -> list[list[str]]:
    """Write out the reactions, and then each shot as its own Details would."""
    blocks = working.blocks(word_beats(panel.volley.story, audience), "")
    for attack in panel.attacks:
        told = tell_attack(attack, audience)
        blocks.append([f"__{told.title}__", *(line for block in told.blocks for line in block)])
    return blocks
