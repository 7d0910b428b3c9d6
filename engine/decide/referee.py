"""`Command`, which is what a seat asks for, and `Referee`, which holds the table while one command is decided."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, Protocol, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from rollwright.engine.abilities.book import AbilityBook
from rollwright.engine.base.core_rules import NAMES_SENDER, NO_GM, PROMPT, SECRET_FACES, SECRET_LANES, SECRET_PROMPTS
from rollwright.engine.base.refusal import Code, Refusal, illegal, invalid, unknown
from rollwright.engine.base.rules import Change, Origin, Rule, declared
from rollwright.engine.base.versions import Version, read_version
from rollwright.engine.decide.facts import Facts
from rollwright.engine.decide.one_offs import OneOff, read_called_abilities, read_modifiers
from rollwright.engine.decide.piece import COPIES, GROUPS, PARTY, Piece
from rollwright.engine.decide.ruling_service import Decision, NeedsHistory
from rollwright.engine.decide.sizes import BULKY, refuse_if_too_long, size_of
from rollwright.engine.notation.entered import take_entered
from rollwright.engine.state.dice import DiceSource, PreviewDice, lane_for
from rollwright.engine.state.evolve import evolve
from rollwright.engine.state.game_data import GameData
from rollwright.engine.state.model import Combat, Prompt, TableState
from rollwright.engine.state.sheets import Sheet
from rollwright.engine.state.visibility import fact_audience, sees
from rollwright.events import catalogue as ev
from rollwright.events.audience import ALL, GM, may_see
from rollwright.events.canonical import JsonObject
from rollwright.events.entry import Told

S = TypeVar("S", bound=Sheet)


class Command(Struct, frozen=True, forbid_unknown_fields=True, tag_field="type"):
    """Something that a seat asks the referee to do. If a piece does it, subclass `Action` instead.

    Subclass it with a `tag`, add fields, implement `decide`, and list the subclass in `System.commands`. Players read
    the subclass's docstring as the command's help. These class variables can be set:

    - `subject`: the name of a field that holds a piece's id. If a group's name is given there instead, the command runs
      once for each member.
    - `checks`: the names of the checks that it can make, with the main one first, and of any stats that one-off
      modifiers may change.
    - `gm_only`: whether only the GM may send it.
    - `opens_session`: whether it starts a session if none is open.
    """

    subject: ClassVar[str] = ""
    checks: ClassVar[tuple[str, ...]] = ()
    gm_only: ClassVar[bool] = False
    opens_session: ClassVar[bool] = True

    def retakes(self) -> bool:
        """Override this to return True if the command calls `rewind` for its `actor`.

        A ruling then treats the command and the roll that it changes as one action.
        """
        return False

    def is_for_gm(self) -> bool:
        """Whether it needs the GM's authority. At a table with no GM, such a command becomes a proposal."""
        return self.gm_only

    def decide(self, table: "Referee") -> None:
        """Apply the rules, making every change through `table`. Raise any `Refusal` before rolling dice."""
        raise NotImplementedError


CommandParser = Callable[[JsonObject], Command]


class RulingService(Protocol):
    """What the ruling commands need from the log's history. `rollwright.replays` implements it."""

    def last_action(self, table: "Referee") -> int:
        """The number of the newest entry that the sender can see, did something, and was not undone."""

    def rule(self, table: "Referee", decision: Decision) -> None:
        """Record the ruling and its consequences."""

    def sealed_seed(self, session: int) -> str | None:
        """The seed of a finished session's secret rolls, or None if it was lost."""


class Referee:
    """The table while one command is being decided. Rules receive it as their `table` argument.

    Use it to find pieces, read options, roll dice and log events. Each event updates `state` immediately, so later
    rules see its effect. If a `Refusal` is raised, the referee is discarded and nothing changes.

    `seat` is the seat that the command is run for. `told` has the events so far, `called` the one-off modifiers, `kept`
    the dice that a reroll reuses, and `arrivals` the pieces that were added or revealed.
    """

    def __init__(
        self,
        system: GameData,
        parse_command: CommandParser,
        state: TableState,
        request: ev.CommandAccepted,
        command: Command,
        dice_source: DiceSource,
        rulings: RulingService | None = None,
    ) -> None:
        self.system = system
        self.parse_command = parse_command
        self.state = state
        self.seat = request.seat
        self.request = request
        self._version = read_version(request.rules) or Version(0, 0)
        self._fixes = system.fixes_in(self._version)
        # The conditions that were added to the game after the version that is deciding this command.
        self.later_conditions = system.conditions_added_after(self._version)
        self._rulings = rulings
        self.command = command
        self.dice_source = dice_source
        self.told: list[Told] = []
        self.called: list[ev.CalledModifier] = []
        # Whether each of the command's own one-off modifiers has counted, or been saved with a prompt.
        self.used: dict[ev.CalledModifier, bool] = {}
        # The ids of the pieces that the command is for, if it was given to a group.
        self.group: Collection[str] = ()
        self.kept: list[ev.DiceKept] = []
        self.arrivals: list[Piece[Any]] = []
        # The bytes of the sheets logged so far. It is None unless the command is live, and so has a limit.
        self.bulk: int | None = None
        self._starting_state = state
        self._has_drawn = False
        self._entered = {purpose: iter(faces) for purpose, faces in request.dice.items()}
        self._pieces: dict[str, Piece[Any]] = {}
        self._book: tuple[object, object, AbilityBook] | None = None

    @property
    def facts(self) -> Facts:
        """The facts that belong to the table itself."""
        return Facts(self, None)

    @property
    def in_combat(self) -> bool:
        return self.state.combat is not None

    @property
    def combat(self) -> Combat | None:
        """The current combat, or None. It has a `round`, a `phase`, and piece ids in `order` and `acting`."""
        return self.state.combat

    @property
    def rulings(self) -> RulingService:
        if self._rulings is None:
            raise NeedsHistory
        return self._rulings

    @property
    def players(self) -> tuple[str, ...]:
        """The names of the players' seats, without the GM."""
        return self.state.players

    @property
    def named_seat(self) -> str:
        """The seat to name in events: the sender, or the GM if an accepted proposal is being carried out."""
        if self.seat == self.request.seat:
            return self.seat
        carried = any(isinstance(event, ev.ProposalCarried) for _, event in self.told)
        return self.seat if carried or not self.has_fix(NAMES_SENDER) else self.request.seat

    @property
    def has_gm(self) -> bool:
        return not self.option(NO_GM)

    @property
    def has_prompts(self) -> bool:
        """Whether any prompt that the sender can see is waiting for an answer."""
        return bool(self._blocking_prompts(self.state))

    def _blocking_prompts(self, state: TableState) -> list[Prompt]:
        """The prompts that block the sender. A hidden piece's prompt does not, as that would reveal the piece."""
        prompts = state.prompts.values()
        return [each for each in prompts if sees(state, self.seat, each.piece) or not self.has_fix(SECRET_PROMPTS)]

    def _was_held(self, piece: str) -> bool:
        return any(prompt.is_holding(piece) for prompt in self._blocking_prompts(self._starting_state))

    def rule(self, rule_id: str) -> Rule:
        """The rule with this id, which may be a house rule. Use it when a saved step has stored a rule's id."""
        if rule_id in self.state.rules:
            return declared({rule_id: self.state.rules[rule_id]})[rule_id]
        if rule_id.startswith("house."):
            return Rule(rule_id, "A removed house rule", "", Origin.HOUSE)
        return self.system.rulebook[rule_id]

    @property
    def ability_book(self) -> AbilityBook:
        """The abilities and house rules in force."""
        rules, options = self.state.rules, self.state.options
        if not (self._book and self._book[0] is rules and self._book[1] is options):
            self._book = rules, options, self.system.ability_book(self.state, self._version)
        return self._book[2]

    def has_fix(self, change: Change) -> bool:
        """Whether a correction applies. It always does in live play, but not when an older entry is run again."""
        if (found := self._fixes.get(id(change))) is None:
            return self.system.has_fix(change, self._version)
        return found

    @property
    def catalogue(self) -> Mapping[str, Mapping[str, Any]]:
        """The game's catalogue, as it was in the version of the rules that is deciding this command."""
        return self.system.starter_at(self._version)

    def starter(self, section: str) -> Mapping[str, Any]:
        """One section of the game's catalogue, such as "armoury" or "roster"."""
        return self.catalogue[section]

    def rehearsal(self) -> "Referee":
        """A copy for trying something out. Its events are not logged, and it uses none of the session's dice."""
        return Referee(
            self.system,
            self.parse_command,
            self.state,
            replace(self.request, dice={}),
            self.command,
            PreviewDice(),
            self._rulings,
        )

    def dismiss(self) -> None:
        """Break the reference cycle with its pieces, which would keep an old state in memory for longer."""
        self._pieces.clear()

    def emit(self, audience: str, event: ev.Event) -> None:
        """Log an event for an audience and apply it to the state. Games normally use the methods of `Piece`."""
        rule = getattr(event, "rule", None)
        # House rules are not checked, because a ruling may log the effect of one that has since been undone.
        if rule is not None and rule not in self.system.rulebook and not rule.startswith("house."):
            raise LookupError(f"{rule} is not among the rules of {self.system.id}")
        if type(event) in BULKY and self.bulk is not None:
            self.bulk += size_of(getattr(event, BULKY[type(event)]))
            refuse_if_too_long(self.bulk)
        self.state = evolve(self.state, event)
        self.told.append(Told(audience, event))

    def tell(self, outcome: str, text: str, rule: Rule) -> None:
        """Tell everyone something about the table as a whole, such as a change of weather.

        `outcome` is a short id for programs. `text` is a whole sentence, and must not name a piece, which might be
        hidden.
        """
        self.emit(ALL, ev.TableTold(outcome, text, rule.id))

    def option(self, rule: Rule) -> ev.OptionValue:
        """The value of an option at this table: what the GM set, or else the first of the rule's `values`."""
        return self.state.options.get(rule.id, rule.values[0])

    def piece(self, piece_id: str) -> Piece[Any]:
        """The piece with this id, without any checks. For an id that a seat sent, use `find`."""
        if (piece := self._pieces.get(piece_id)) is None:
            piece = self._pieces[piece_id] = Piece(self, piece_id)
        return piece

    def pieces(self) -> list[Piece[Any]]:
        """Every piece, including hidden ones, in order of id."""
        return [self.piece(piece_id) for piece_id in sorted(self.state.pieces)]

    def pieces_with_conditions(self) -> Iterator[Piece[Any]]:
        """Like `pieces`, but only those that have a condition when they are reached. It is quick at a large table."""
        return (self.piece(key) for key in sorted(self.state.pieces) if self.state.pieces[key].conditions)

    def visible(self, piece_id: str) -> Piece[Any]:
        """The piece with this id, if the sender can see it. A hidden one is refused as if it did not exist."""
        if not sees(self.state, self.seat, piece_id):
            raise unknown("piece", piece_id, (key for key in self.state.pieces if sees(self.state, self.seat, key)))
        return self.piece(piece_id)

    def members(self, group: str) -> list[Piece[Any]]:
        """The pieces that the sender knows are in this group. Empty if the name is the id of a piece."""
        if sees(self.state, self.seat, group):
            return []
        found = (
            key
            for key, piece in self.state.pieces.items()
            for fact in filter(None, map(piece.facts.get, (COPIES, GROUPS)))
            if group in fact.value and may_see(self.seat, fact_audience(self.state, key, fact))
        )
        members = [self.piece(key) for key in sorted(set(found), key=lambda key: (len(key), key))]
        if members or group != PARTY:
            return members
        return [x for x in self.pieces() if x.owner and x.sheet.takes_turns and sees(self.state, self.seat, x.id)]

    def named(self, names: Iterable[str]) -> list[str]:
        """Expand a list of piece ids and group names to piece ids, without duplicates."""
        ids = (key for name in dict.fromkeys(names) for key in [piece.id for piece in self.members(name)] or [name])
        return list(dict.fromkeys(ids))

    def controlled(self, piece_id: str) -> Piece[Any]:
        """The piece with this id. It is refused unless the sender is its owner or the GM."""
        piece = self.visible(piece_id)
        if self.seat not in (GM, piece.state.owner):
            advice = "ask its owner or the GM" if self.has_gm else "you could propose it"
            raise Refusal(Code.FORBIDDEN, f"{piece.name} is not your piece; {advice}")
        return piece

    def find(self, piece_id: str, kind: type[S] | tuple[type[S], ...]) -> Piece[S]:
        """The piece with an id that a seat sent, such as the target of an attack.

        It is refused if the sender cannot see it, if its sheet is not a `kind`, or if it is waiting on a prompt from an
        earlier command.
        """
        piece = self.visible(piece_id)
        if not isinstance(piece.sheet, kind):
            raise invalid(f"{piece.name} is the wrong kind of piece for that; choose another")
        if self._was_held(piece_id):
            raise illegal(PROMPT, f"{piece.name} must wait until the open prompt is answered")
        return piece

    def refuse_or_override(self, piece: Piece[Any], rule: Rule, message: str, about: Piece[Any] | None = None) -> None:
        """Enforce a rule that the GM may break. A player is refused with `message`.

        For the GM, the command continues and the log records that `piece` overrode the rule. If the message names
        another piece, pass it as `about`, so that the message is kept from seats that cannot see that piece.
        """
        if self.seat != GM:
            raise illegal(rule, message if self.has_gm else f"{message}; you could propose it")
        self.emit(piece.audience_against(about), ev.RuleOverridden(piece.id, rule.id, message))

    # Its name in version 0.2, kept so that older plugins still work.
    insist = refuse_or_override

    def call_modifiers(self, modifiers: Sequence[OneOff], checks: Sequence[str]) -> None:
        """Register a command's one-off modifiers, so that each `Check` picks up those meant for it.

        `checks` are the checks that the command can make, with the main one first. `Action` calls this for you.
        """
        self._call(read_modifiers(self, modifiers, checks))

    def call_abilities(self, names: Sequence[str], actor: Piece[Any] | None = None) -> None:
        """Register a command's `using_abilities`, so that their effects apply. `Action` calls this for you."""
        self._call(read_called_abilities(self, names, actor))

    def _call(self, modifiers: Iterable[ev.CalledModifier]) -> None:
        for modifier in modifiers:
            self.called.append(modifier)
            self.used.setdefault(modifier, False)

    def use(self, modifier: ev.CalledModifier) -> None:
        """Record that a one-off modifier has counted."""
        if modifier in self.used:
            self.used[modifier] = True

    def roll(self, purpose: str, count: int, sides: int, audience: str, piece: str | None = None) -> tuple[int, ...]:
        """Roll and log dice for an audience, and return their faces. For a piece's roll, use `Piece.roll`.

        It uses the faces kept by a reroll if there are any, then faces that the sender typed in, and otherwise the
        server's dice.
        """
        if count <= 0:
            return ()
        for kept in self.kept:
            if (kept.purpose, kept.sides, len(kept.faces), kept.piece) == (purpose, sides, count, piece):
                self.kept.remove(kept)
                self.emit(audience, kept)
                return kept.faces
        return self.draw(purpose, count, sides, audience, piece)

    def chosen(self, piece: str, offered: Sequence[str]) -> str | None:
        """The answer that a ruling gives for a piece, in place of its `reactions`. In live play it is None."""
        return None

    def draw(self, purpose: str, count: int, sides: int, audience: str, piece: str | None) -> tuple[int, ...]:
        """Get new faces: those that the sender typed in, or else the next server roll in the sender's lane."""
        if purpose in self._entered and not self._involves_hidden(audience, piece):
            try:
                faces = take_entered(self._entered[purpose], purpose, count, sides)
            except Refusal:
                # Let the server roll if refusing would discard an earlier server roll, or reveal a secret roll's size.
                if not self._has_drawn and may_see(self.seat, audience):
                    raise
            else:
                self.emit(audience, ev.DiceRolled(purpose, sides, faces, "entered", piece))
                return faces
        self._has_drawn = True
        session = self.state.session
        assert session is not None
        seed = ev.Seed.OPEN if audience == ALL else ev.Seed.SEALED
        sender = self.request.seat
        lane = lane_for(sender, audience) if self.has_fix(SECRET_LANES) else sender
        draw = ev.Draw(seed, lane, session.next_roll(seed, lane), session.cut if sender == GM else self.request.cut)
        faces = self.dice_source.faces(draw, count, sides)
        self.emit(audience, ev.DiceRolled(purpose, sides, faces, "server", piece, draw))
        return faces

    def _involves_hidden(self, audience: str, piece: str | None) -> bool:
        """Whether a roll is by or against a hidden bystander.

        Such a roll must not use the faces that the sender typed in, or they would notice the piece. A hidden attacker
        whose hit the sender is responding to does not count as a bystander.
        """
        if may_see(self.seat, audience) or piece is None or not self.has_fix(SECRET_FACES):
            return False
        if not sees(self.state, self.seat, piece):
            return not self._was_held(piece)
        return may_see(self.seat, self.piece(piece).sheet_audience)
