"""A whole story for a card: a run of beats, or all that has happened to an attack."""

from collections.abc import Sequence

from msgspec import Struct

from bot.cards.audience import Audience
from bot.cards.card import Colour
from bot.cards.story import brief, working
from bot.cards.story.passages import Passage, word_beats
from bot.cards.story.titles import Title, title_of
from bot.cards.text import escape
from bot.rules.common.events import Attacked, Bought, Discarded, Retargeted, Treated
from bot.rules.common.values import replace
from bot.rules.d6.combat.attack import D6Attack
from bot.rules.d6.events import BonusRaised, DamageRolled, PointSpent
from bot.rules.d6.moving.moves import Moved
from bot.rules.ffg.combat.attack import FfgAttack
from bot.rules.ffg.events import SymbolsSpent
from bot.rules.fight.attack import Attack
from bot.rules.fight.beats import Beat
from bot.rules.fight.craft_rules import CraftActed


class Narration(Struct, frozen=True):
    """Beats in words: brief, or in full for an audience that asked for Details."""

    title: str
    blocks: list[list[str]]
    colour: Colour
    hides_numbers: bool
    has_working: bool


def tell(beats: Sequence[Beat], audience: Audience) -> Narration:
    """Tell beats in order."""
    passages = word_beats(beats, audience)
    title = title_of(passages)
    if audience.in_full:
        return _narration(title, working.blocks(passages, title.text), passages)
    return _narration(title, brief.blocks(passages, title), passages)


def tell_roll(story: Sequence[Beat], audience: Audience) -> Narration:
    """Tell a roll as it now stands. Aid, a move or a crew action whose total has changed is told by its last result."""
    if audience.in_full:
        return tell(story, audience)
    moves = [beat for beat in story if beat.events and isinstance(beat.events[0], Moved)]
    story = [beat for beat in story if not any(beat is earlier for earlier in moves[:-1])]
    last = {beat.subject: beat for beat in story if _has(beat, Treated, CraftActed)}
    return tell([beat for beat in story if not _is_only_a_result(beat) or beat is last[beat.subject]], audience)


def _is_only_a_result(beat: Beat) -> bool:
    return _has(beat, Treated) or (len(beat.events) == 1 and _has(beat, CraftActed))


def tell_attack(attack: Attack, audience: Audience, undo: Sequence[Beat] = ()) -> Narration:
    """Tell an attack as it now stands: the roll, then what it did to each character. `undo` has just changed it."""
    roll, effects = _as_it_stands(attack)
    passages = word_beats(_by_subject([*effects, *undo]), audience, in_attack=attack.rolled)
    whole_story = word_beats([*attack.story, *undo], audience)
    context = []
    if attack.state == "pending" and attack.typed:
        context.append(escape(attack.typed))
    if undo:
        title = title_of(passages)
        context.append(who_attacks_whom(attack))
    elif attack.state != "landed" or not passages:
        title = _verdict(attack)
    else:
        title = title_of(passages)
        if attack.attacker and attack.rolled:
            context.append(escape(attack.attacker.name))
        elif attack.attacker:
            context.append(f"From {escape(attack.attacker.name)}")
    if audience.in_full:
        return _narration(title, working.blocks(whole_story, title.text), whole_story)
    opening = brief.Block(context)
    for passage in word_beats(roll, audience, in_attack=True):
        opening += brief.block_of(passage, Title(title.text, title.colour), name_state=True)
    return _narration(title, brief.blocks(passages, title, opening), whole_story)


def who_attacks_whom(attack: Attack) -> str:
    """Write "Dax → Kira", with the present target."""
    if attack.attacker is None:
        return escape(attack.target.name)
    return f"{escape(attack.attacker.name)} → {escape(attack.target.name)}"


def _narration(title: Title, blocks: list[list[str]], passages: list[Passage]) -> Narration:
    briefs = [words.brief for passage in passages for words in passage.words if words.brief]
    return Narration(
        title.text,
        blocks,
        title.colour,
        hides_numbers=any(passage.hidden for passage in passages),
        has_working=any(each.has_working for each in briefs),
    )


def _verdict(attack: Attack) -> Title:
    """Head an attack that has not landed."""
    rolls = [event for beat in attack.story for event in beat.events if isinstance(event, Attacked)]
    if attack.state == "discarded":
        verdict, colour = "Discarded", Colour.FINAL
    elif isinstance(attack, D6Attack) and attack.absorption == "stopped":
        verdict, colour = "Absorbed", Colour.FINAL
    elif attack.state == "missed":
        verdict, colour = "Miss", Colour.FINAL
    elif rolls and not rolls[-1].hit:
        verdict, colour = "Miss, with an effect", Colour.WARNING
    elif isinstance(attack, FfgAttack) and (attack.on_another or (rolls and rolls[-1].damage is not None)):
        # A talent or a new target may have changed the damage since the roll.
        verdict, colour = f"Hit for {attack.first_hit + attack.successes}", Colour.WARNING
    else:
        verdict, colour = "Hit", Colour.WARNING
    return Title(f"{verdict}: {who_attacks_whom(attack)}", colour)


def _as_it_stands(attack: Attack) -> tuple[list[Beat], list[Beat]]:
    """Part an attack's story into the attacker's own beats and its effects."""
    roll: list[Beat] = []
    effects: list[Beat] = []
    for beat in attack.story:
        if _has(beat, Retargeted):
            # The damage goes with the attack, and the former target's resistance stays behind.
            damage = tuple(event for each in effects for event in each.events if isinstance(event, DamageRolled))
            effects = [Beat(attack.target, damage)]
        elif _has(beat, Bought, Discarded):
            if attack.state != "landed":  # Afterwards, what was bought speaks for itself.
                roll.append(replace(beat, subject=None))
        elif _has(beat, Attacked, SymbolsSpent, BonusRaised) or _is_attackers_point(beat):
            roll.append(beat)
        else:
            effects.append(beat)
    return roll, effects


def _by_subject(beats: list[Beat]) -> list[Beat]:
    """Bring each character's beats together, so that they stand under one heading."""
    subjects = list(dict.fromkeys(beat.subject for beat in beats))
    return sorted(beats, key=lambda beat: subjects.index(beat.subject))


def _has(beat: Beat, *kinds: type) -> bool:
    return any(isinstance(event, kinds) for event in beat.events)


def _is_attackers_point(beat: Beat) -> bool:
    return any(
        isinstance(event, PointSpent) and event.purpose in ("attack", "damage", "command") for event in beat.events
    )
