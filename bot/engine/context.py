"""A table as one caller finds it, and the actions that their command makes."""

from functools import cached_property

from aiosqlite import Connection

from bot.engine.caller import Caller
from bot.engine.ledger import Ledger
from bot.engine.loading import GM_ROLE, GMS, SETTINGS, Stored, changes, load_fight
from bot.engine.pings import People, ping_for
from bot.engine.reports import AttackPanel, Panel, Report, RollPanel, SheetPanel, TurnPanel
from bot.rules.common.dice import Dice
from bot.rules.common.events import Event
from bot.rules.common.options import Show
from bot.rules.common.refusal import NoneLeft, Refusal
from bot.rules.common.settings import Settings
from bot.rules.common.values import replace
from bot.rules.fight import belongings, stage
from bot.rules.fight.attack import Attack
from bot.rules.fight.beats import Beat
from bot.rules.fight.by_id import ById
from bot.rules.fight.combatant import Combatant, Outcome
from bot.rules.fight.fight import Fight
from bot.rules.fight.game import AnyGame
from bot.rules.fight.secrecy import Viewer
from bot.rules.fight.supplies import SupplyUsed
from bot.rules.games import game_for
from bot.rules.orders.orders import Book, Orders
from bot.rules.orders.unattended import Unattended
from bot.store import codec
from bot.store.backlog import Backlog
from bot.store.journal import Entry
from bot.store.records import Key, Kind
from bot.store.tables import Table

_ON_THE_BOARD = ("settings", "character", "encounter", "turn", "destiny", "attack", "volley")


class Context:
    """What a command works on.

    A command finds who is meant (`finding`), checks who may (`permissions`), and replaces `fight` with what the rules
    return. `finish` then stores whatever differs, with an entry in the journal. Nothing is stored before that, so a
    refusal at any point changes nothing.
    """

    def __init__(self, db: Connection, backlog: Backlog, table: Table, caller: Caller, dice: Dice) -> None:
        self.db, self.table, self.caller, self.dice = db, table, caller, dice
        self.ledger = Ledger(db, backlog, table)
        # How the action in hand goes into the journal. Commands change these as they need.
        self.command = caller.command
        self.show: Show = "everyone"
        self.undoable = True
        self.reverts: int | None = None
        self.for_gm = False  # A player's click has set off what a GM began, so only a GM may undo it.
        self.acting_for: set[int] = set()  # The characters whom the caller has had to control.
        self.named: set[int] = set()  # Those whom the caller has named, which a public answer shows to everyone.
        self.typed_a_secret = False  # So the answer is private, and its card is posted apart.

    @cached_property
    def settings(self) -> Settings:
        """The rules and house rules."""
        settings = self.ledger.read(SETTINGS, Settings)
        assert settings is not None, "every table is created with its settings"
        return settings

    @cached_property
    def game(self) -> AnyGame:
        """The game that the table plays."""
        return game_for(self.settings, self.dice)

    @cached_property
    def gms(self) -> tuple[int, ...]:
        """The users who run the table."""
        return self.ledger.read(GMS, tuple[int, ...]) or ()

    @cached_property
    def gm_role(self) -> int | None:
        """The Discord role whose members are GMs too, if there is one."""
        return self.ledger.read(GM_ROLE, int)

    @cached_property
    def orders(self) -> Book:
        """Everyone's standing orders."""
        return Book(Stored(self.ledger.bodies("orders"), Orders))

    @cached_property
    def unattended(self) -> Unattended:
        """What orders have played since a person last acted, as this command's caller is doing."""
        return Unattended()

    @cached_property
    def _stored(self) -> Fight:
        """The fight as the ledger has it."""
        return load_fight(self.ledger, self.game)

    @cached_property
    def fight(self) -> Fight:
        """The fight as the command has left it so far."""
        return self._stored

    @property
    def characters(self) -> ById[Combatant]:
        """Every character, by id."""
        return self.fight.combatants

    @property
    def is_in_encounter(self) -> bool:
        """Whether an encounter is running."""
        return bool(self.fight.encounter.id)

    @property
    def is_gm(self) -> bool:
        """Whether the caller is a GM here."""
        return self.caller.is_among(self.gms, self.gm_role)

    @property
    def viewer(self) -> Viewer:
        """The caller, as one who may or may not see things."""
        return Viewer.under(self.settings, self.table.id, self.caller.user, is_gm=self.is_gm)

    def record(self, outcome: Outcome[Combatant], *, with_vitals: bool = True) -> None:
        """Record what a rule did to a character."""
        self.fight = self.fight.after(outcome, with_vitals=with_vitals)

    def tell(self, *events: Event) -> None:
        """Record something that happened to the table as a whole."""
        self.fight = self.fight.telling(*events)

    async def fetch(self, *keys: Key) -> None:
        """Bring attacks or rolls into the fight, which is loaded without any."""
        for key in keys:
            await self.ledger.fetch(key)
        self.reload()

    async def fetch_waiting_attacks(self) -> None:
        """Bring into the fight the attacks that wait for Apply."""
        await self.ledger.fetch_waiting_attacks()
        self.reload()

    def reload(self) -> None:
        """Read the table again, after records have been fetched or written directly."""
        if "fight" not in vars(self):
            self._forget()
            return
        self._store()
        told = self.fight
        self._forget()
        self.fight = replace(self.fight, beats=told.beats, next_id=told.next_id)

    def _forget(self) -> None:
        for name in ("settings", "game", "gms", "gm_role", "orders", "_stored", "fight"):
            vars(self).pop(name, None)

    def _store(self) -> None:
        for key, value in changes(self._stored, self.fight):
            self.ledger.write(key, value)
        self._stored = self.fight

    def stamp(self, key: Key) -> int:
        """Return the number of the action that last changed a record, which may be the one in hand."""
        for changed, value in changes(self._stored, self.fight):
            if changed == key:
                return self.ledger.row_for(key, value).stamp
        return self.ledger.row(key).stamp

    def kinds_changed(self) -> set[Kind]:
        """List the kinds of record that the action in hand has changed."""
        keys = [*self.ledger.changed(), *(key for key, _ in changes(self._stored, self.fight))]
        return {key[0] for key in keys if self.stamp(key) == self.ledger.number}

    def has_changed_anything(self) -> bool:
        """Tell whether it has changed any record but a kept roll."""
        return bool(self.kinds_changed() - {"roll"})

    def bring_on(self, *cast: Combatant) -> list[Combatant]:
        """Bring on stage any of those in a public roll who are off, and return them all as they now are."""
        self.fight = stage.reveal_all(self.fight, *cast)
        return [self.characters[who.id] for who in cast]

    def _keep_the_offstage_unseen(self) -> None:
        """Make an action private if its card, or what was typed for it, would show someone who is offstage."""
        if self.show != "everyone" or self.reverts is not None:
            return
        for id_ in self.named | {beat.subject.id for beat in self.fight.beats if beat.subject}:
            if (who := self.characters.get(id_)) is not None and who.offstage:
                self.require_known(who)
                self.show = "me"

    def require_known(self, who: Combatant) -> None:
        """Refuse a player's old button that leads to someone who is now offstage, and may have another name by now."""
        if not self.viewer.knows_of(who):
            raise Refusal("That character has left the stage.")

    def close_action(self) -> None:
        """Finish the action in hand, if anything has happened since the last."""
        self._keep_the_offstage_unseen()
        self._store()
        told = sum(len(action.entry.beats) for action in self.ledger.actions)
        if beats := self.fight.beats[told:]:
            self.ledger.close(self.caller.user, self._entry(beats), undoable=self.undoable)

    def _ask_if_none_was_left(self) -> None:
        """Ask before a character of the caller's uses what they have run out of, by whichever command or tap."""
        for beat in self.fight.beats:
            for event in beat.events:
                if isinstance(event, SupplyUsed) and event.was_none and beat.subject:
                    self.ask_to_use_anyway(self.characters[beat.subject.id], event.name)

    def ask_to_use_anyway(self, who: Combatant, supply: str) -> None:
        """Stop to ask, unless the caller has answered already or does not speak for that character."""
        if not self.caller.anyway and (self.is_gm or who.owner == self.caller.user):
            raise NoneLeft(f"{who.name} has no {belongings.plural(supply)} left. Do you use one anyway?")

    def _entry(self, beats: tuple[Beat, ...]) -> Entry:
        owned = tuple(sorted(self.acting_for))
        return Entry(self.command, self.caller.at, beats, self.show, self.is_gm or self.for_gm, owned, self.reverts)

    def finish(self, panel: Panel | None = None) -> Report:
        """Store all that has happened, and report it."""
        self._ask_if_none_was_left()
        self.close_action()
        self.ledger.save(self.caller.receipt)
        if not self.ledger.actions:
            return Report(self.viewer, (), panel, self.show, portrait=self.portrait_on(panel))
        last = self.ledger.actions[-1]
        changed = {change.kind for action in self.ledger.actions for change in action.changes}
        report = Report(
            self.viewer,
            self.fight.beats,
            panel,
            self.show,
            last.number,
            undo=last.number if last.undoable else None,
            stale_board=self.table.board if changed.intersection(_ON_THE_BOARD) else None,
            stale_turn="turn" in changed or (self.is_in_encounter and not changed.isdisjoint(_ON_THE_BOARD)),
            portrait=self.portrait_on(panel),
            apart=self.typed_a_secret,
            actions=tuple(action.number for action in self.ledger.actions if action.entry.reverts is None),
        )
        if not self.settings.pings:
            return report
        gms = (*self.gms, self.caller.user) if self.is_gm else self.gms  # One who has the role is known only by acting.
        people = People(self.characters, gms, self.caller.user)
        return replace(report, ping=ping_for(report, people, self._attack_before(panel)))

    def portrait_on(self, panel: Panel | None) -> str:
        """Give the portrait of the one whose card this is, if its readers know of them."""
        match panel:
            case TurnPanel(turn=turn):
                ids = {turn.who.id} if turn.who and panel.order else set()
            case AttackPanel(attack=attack):
                ids = {(attack.attacker or attack.target).id}
            case RollPanel():
                ids = {self.fight.rolls[panel.id].character} if panel.id in self.fight.rolls else set()
            case SheetPanel(who=who):
                ids = set() if panel.is_one_of_several else {who.id}
            case None:
                ids = {beat.subject.id for beat in self.fight.beats if beat.subject}
            case _:
                ids = set()
        about = self.characters.get(ids.pop()) if len(ids) == 1 else None
        reader = self.viewer if self.show == "me" else self.viewer.in_public
        return about.portrait if about is not None and reader.knows_of(about) else ""

    def _attack_before(self, panel: Panel | None) -> Attack | None:
        """Return the attack that a panel shows as the command found it, unless the command made it."""
        if isinstance(panel, TurnPanel):
            panel = panel.focus
        if not isinstance(panel, AttackPanel):
            return None
        for action in self.ledger.actions:
            for change in action.changes:
                if (change.kind, change.id) == ("attack", panel.attack.id):
                    if change.before.body is None:
                        return None
                    return codec.decode(change.before.body, self.game.attack_type)
        return panel.attack
