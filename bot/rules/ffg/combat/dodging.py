"""Dodge: a target pays strain to make an attack harder.

An attack on a PC stops before its dice to ask. Nobody waits for an NPC, who dodges a hit that has yet to land.
"""

from collections.abc import Iterator
from functools import partial

from bot.rules.common import limits
from bot.rules.common.events import Bought
from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace
from bot.rules.ffg import reroll
from bot.rules.ffg.combat import bonuses, footing, making, preview, spends
from bot.rules.ffg.combat.attack import FfgAttack
from bot.rules.ffg.combat.soak import measure
from bot.rules.ffg.dice import assemble
from bot.rules.ffg.odds import percent_to_pass
from bot.rules.ffg.play import AttackOffer, FfgFeature, FfgPlay, present
from bot.rules.ffg.rulings import Rulings
from bot.rules.ffg.sheet import FfgCharacter
from bot.rules.ffg.talents import paying
from bot.rules.ffg.talents.paying import Choice
from bot.rules.ffg.vitals import can_choose_strain, can_spare, state
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.offers import Chosen, Offer, TurnOffer
from bot.rules.fight.volley import MOST_WITH_ODDS, Question, Volley

FIRST_FEW = 3  # Of a Dodge's ranks, these and all of them are offered.


def dodge_of(who: FfgCharacter, rulings: Rulings) -> Choice | None:
    """Return the talent with which a character could answer an attack now, at all its ranks."""
    talents = [each for each in paying.choices(who, "when targeted") if each.effect.acts_on("attack on them")]
    if not talents or state(who, rulings) or not can_choose_strain(who):
        return None
    if any(held.name == talents[0].effect.name for held in who.in_play):
        return None
    return talents[0]


def _questions(play: FfgPlay, volley: Volley) -> list[Question]:
    return [Question(target, "dodge") for target in volley.targets if not target.npc]


def _answers(play: FfgPlay, volley: Volley, question: Question) -> list[TurnOffer]:
    """Give each dodge with what it does to the odds."""
    who = play[question.target.id]
    found = offers(play, who)
    if not found or play.rulings.hides(who) or len(volley.questions) > MOST_WITH_ODDS or not play.fight.narrated:
        return found
    shot = next(shot for shot in volley.shots if shot.target.id == who.id)
    if (attacker := present(play, shot.attacker.id)) is None:
        return found
    try:
        sources = preview.planned(play, volley.options, attacker, who).sources
        before = percent_to_pass(assemble(sources))
        after = [percent_to_pass(assemble([*sources, part.effect.dice()])) for part in _parts(who, play.rulings)]
    except Refusal:  # It can no longer be made, as rolling it will say.
        return found
    return [replace(offer, odds=f"{before}% to {chance}%") for offer, chance in zip(found, after, strict=True)]


def _parts(who: FfgCharacter, rulings: Rulings) -> list[Choice]:
    """List a character's ways to dodge, the dearest last. A card is public, so a hidden NPC has only the dearest."""
    whole = dodge_of(who, rulings)
    if whole is None:
        return []
    return [whole] if rulings.hides(who) else whole.parts(FIRST_FEW)


def _label(who: FfgCharacter, part: Choice, rulings: Rulings) -> tuple[str, str, str]:
    """Give a dodge's key, name and price."""
    return ("dodge", "React", "") if rulings.hides(who) else (f"dodge.{part.ranks}", "Dodge", part.price)


def offers(play: FfgPlay, who: FfgCharacter) -> list[TurnOffer]:
    """List the dodges of an attack that has yet to be rolled."""
    parts = _parts(who, play.rulings)
    dearest = [part for part in parts if can_spare(who, part.strain, play.rulings)][-1:]
    return [
        Offer(*_label(who, part, play.rulings), partial(_dodge, who, part), is_reaction=True, is_usual=part in dearest)
        for part in parts
    ]


def _dodge(who: FfgCharacter, dodge: Choice, play: FfgPlay, _: Chosen) -> None:
    """Pay for a dodge, which counts against the next attack."""
    outcome = Outcome(who, (Bought(dodge.effect.name, ""),)).then(paying.pay, dodge, play)
    play.record(outcome.then(paying.bring_into_play, dodge))


def _on_a_hit(play: FfgPlay, attack: FfgAttack) -> Iterator[AttackOffer]:
    """Offer an NPC their dodges of a hit that waits. Dice that were rolled by hand, or with a power, take none."""
    who, thrown = present(play, attack.target.id), attack.thrown
    if who is None or not who.is_npc or attack.state != "pending" or not attack.hit:
        return
    if thrown is None or thrown.by_hand or thrown.pool.force:
        return
    parts = [part for part in _parts(who, play.rulings) if len(thrown.faces) + part.ranks <= limits.DICE]
    if not parts or any(source.label == parts[0].effect.name for source in thrown.sources):
        return
    worth_it = [part for part in parts if _is_worth_it(who, part, attack, play.rulings)]
    for part in parts:
        yield Offer(
            *_label(who, part, play.rulings),
            partial(_dodge_a_hit, attack, part),
            by="target",
            defends=True,
            is_reaction=True,
            is_usual=part in worth_it[-1:],
            speaks_for_itself=True,
        )


def _is_worth_it(who: FfgCharacter, dodge: Choice, attack: FfgAttack, rulings: Rulings) -> bool:
    """Tell whether a dodge could well turn a hit into a miss, and costs less than the hit would."""
    harm = measure(who, attack, "", attack.first_hit).taken
    return attack.successes <= dodge.ranks and harm > dodge.strain and can_spare(who, dodge.strain, rulings)


def _dodge_a_hit(attack: FfgAttack, dodge: Choice, play: FfgPlay, _: Chosen) -> FfgAttack:
    """Upgrade the dice as they lie. What was bought with them stands, unless it needed the hit and that is gone."""
    assert attack.thrown is not None, "only dice that were rolled here can be dodged"
    thrown = reroll.upgraded(attack.thrown, dodge.effect.dice(), play.rulings.dice)
    changed = making.scored(attack, thrown)
    if not changed.hit:
        changed = replace(changed, spends=(), parried=0)
    spent = sum((spend.cost for spend in changed.spends), changed.spent)
    changed = replace(
        changed, advantage=max(changed.advantage, spent.advantage), threat=max(changed.threat, spent.threat)
    )
    changed = footing.with_stray_hit(play, changed)
    if changed.target != attack.target:
        changed = spends.with_blast_moved(play, changed)
    verdict = making.announced(changed)
    play.tell(verdict, thrown, about=attack.attacker)
    play.record(paying.pay(play[attack.target.id], dodge, play))
    return replace(changed, story=reroll.retold(attack.story, thrown, None, verdict, bonuses.damage_added(changed)))


FEATURE = FfgFeature(questions=_questions, answers=_answers, on_attack=_on_a_hit)
