"""The words for damage, resistance and Stamina Points."""

from bot.cards.wording.base import About, Brief, Change, Rank, Words, secret_wording, wording
from bot.cards.wording.d6.dice import dice_of, first_to_fit, thrown, wild_one
from bot.rules.common.typed import counted
from bot.rules.common.values import replace
from bot.rules.d6 import events
from bot.rules.d6.dice import Throw


def _throw_brief(name: str, topic: str, throw: Throw, about: About) -> Brief:
    """Show a roll of damage or resistance. A typed total has no dice to show, so the sum will say it all."""
    if throw.by_hand:
        typed = (Change(f"{topic} by hand"),)
        return Brief(text=f"{name} **{throw.total}**", changes=typed, topic="typed", outdates=(topic,))
    text = first_to_fit(*(f"{name} {dice} → **{throw.total}**" for dice in (dice_of(throw, about), throw.code)))
    return Brief(text=text, changes=wild_one(throw, topic), topic=topic, outdates=(topic,), has_working=True)


@wording(public=["throw"])
def _damage(event: events.DamageRolled, about: About) -> Words:
    name = "Stun damage" if event.stun else "Damage"
    brief = _throw_brief(name, "damage", event.throw, about)
    if about.in_attack and event.throw.code:
        brief = replace(brief, context=(str(event.throw.code),))
    return Words(f"{name} {thrown(event.throw, about)}", brief=brief)


@wording()
def _resistance(event: events.ResistanceRolled, about: About) -> Words:
    if about.hidden:
        if not event.throw.by_hand:
            return Words()
        return Words("Resistance was entered by hand.", brief=Brief(changes=(Change("resistance by hand"),)))
    brief = _throw_brief("Resistance", "resistance", event.throw, about)
    return Words(f"Resistance {thrown(event.throw, about)}", brief=brief)


@secret_wording
def _resisted(event: events.Resisted, about: About) -> Words:
    margin = event.damage - event.resistance
    if margin < 0:
        text = f"{event.damage} damage is less than {event.resistance} resistance."
    else:
        text = f"{event.damage} damage − {event.resistance} resistance = **{margin}**"
    # An attack's card has shown the dice to hit, and leaves those behind this sum to Details.
    outdates = ("typed", "damage", "resistance") if about.in_attack else ("typed",)
    return Words(text, brief=Brief(text=text, outdates=outdates))


@wording()
def _no_damage(event: events.NoDamage, about: About) -> Words:
    brief = Brief(note="no damage", track="Stamina")
    return Words("No effect.", about.headline("no damage"), Rank.ROUTINE, brief=brief)


@wording()
def _unaffected(event: events.Unaffected, about: About) -> Words:
    text, how = "Stun does nothing to a droid.", ""
    if event.by == "ion":
        text, how = "Ion does nothing to flesh.", " A droid's sheet needs `droid` in its `stats`."
    brief = Brief(text=text, topic="resistance", outdates=("typed", "damage", "resistance"), has_working=bool(how))
    return Words(text + how, about.headline("no effect"), Rank.ROUTINE, brief=brief)


@wording()
def _lost(event: events.StaminaLost, about: About) -> Words:
    if about.hidden:
        return Words("", about.headline(about.left_as), Rank.HARM, brief=Brief(track="Stamina"))
    text = ""
    if event.minimum:
        text = "A lightsaber always deals 1."
    return Words(text, harm=("Damage Point", event.points), brief=Brief(text=text, track="Stamina"))


@wording()
def _stamina(event: events.StaminaRolled, about: About) -> Words:
    floor = ""
    if event.points > event.throw.total:
        floor = f", raised to its pips: **{event.points}**"
    text = "" if about.hidden else f"Stamina roll {thrown(event.throw, about)}{floor}"
    return Words(text, about.headline("Stamina Points rolled"), Rank.STATE, brief=Brief(text=text, whole_state=True))


@wording()
def _actions(event: events.ActionsLost, about: About) -> Words:
    return Words("Loses the rest of this round's actions.", brief=Brief(note="Actions lost"))


@wording(public=["difficulty"])
def _grip(event: events.GripRolled, about: About) -> Words:
    """Word the Dexterity roll to keep hold of an item. If it fails, the next event says what is dropped."""
    throw, needed = event.throw, event.difficulty
    if throw is None:
        ask = f"⚠️ Roll Dexterity (none is on the sheet): under {needed} drops what is held."
        fix = "To have me do it, undo this and use `/character set stats:dexterity 3D`."
        return Words(f"{ask} {fix}", brief=Brief(text=f"⚠️ Roll Dexterity {needed} to keep hold", has_working=True))
    kept = throw.total >= needed
    text = f"Dexterity against {needed}: **{'keeps hold' if kept else 'loses hold'}**"
    roll = "Dexterity"
    changes: list[Change] = []
    if not about.hidden:
        text += f"\nRolled {thrown(throw, about)}"
        roll = f"Dexterity {throw.total}"
        changes += [replace(change, minor=True) for change in wild_one(throw, difficulty=needed)]
    elif throw.by_hand:
        text += " (entered by hand)"
    if throw.by_hand:
        changes.append(Change("grip by hand"))
    note = f"{roll} keeps hold" if kept else f"{roll} fails"
    return Words(text, brief=Brief(note=note, changes=tuple(changes), has_working=True))


@wording()
def _stunned(event: events.Stunned, about: About) -> Words:
    stunned = "Stunned" if about.hidden else f"Stunned {counted(event.rounds, 'round')}"
    text = "Cannot act while stunned. No Stamina is lost."
    return Words(text, about.headline(stunned), Rank.BODY, brief=Brief(note=stunned))
