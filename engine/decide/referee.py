"""One command being decided: the state so far, the dice, and the events told."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Annotated, Any, ClassVar, Protocol, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from rollwright.engine.base.core_rules import NAMES_SENDER, NO_GM, PROMPT, SECRET_FACES, SECRET_LANES, SECRET_PROMPTS
from rollwright.engine.base.fields import Name, Number, Text
from rollwright.engine.base.limits import MAX_MODIFIERS
from rollwright.engine.base.refusal import Code, Refusal, illegal, invalid, unknown
from rollwright.engine.base.rules import Change, Rule
from rollwright.engine.base.versions import Version, read_version
from rollwright.engine.decide.facts import Facts
from rollwright.engine.decide.piece import COPIES, GROUPS, Piece
from rollwright.engine.decide.ruling_service import Decision, NeedsHistory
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


class OneOff(Struct, frozen=True, forbid_unknown_fields=True):
    """A bonus or penalty that the GM calls out. Without `check`, it is for the command's main check."""

    value: Number
    label: Text
    check: Name | None = None


OneOffs = Annotated[tuple[OneOff, ...], Meta(max_length=MAX_MODIFIERS)]


class Command(Struct, frozen=True, forbid_unknown_fields=True, tag_field="type"):
    """Something that a seat asks for. Subclass it with a `tag`.

    `subject` is the field, if any, in which a group's name may stand for a piece's id. `checks` names the
    checks that it can make, the main one first.
    """

    subject: ClassVar[str] = ""
    checks: ClassVar[tuple[str, ...]] = ()
    gm_only: ClassVar[bool] = False
    opens_session: ClassVar[bool] = True

    def retakes(self) -> bool:
        """Whether it will `rewind` a roll of its `actor`, so that it stands or falls with that roll."""
        return False

    def is_for_gm(self) -> bool:
        """Whether, at a table with no GM, it becomes a proposal."""
        return self.gm_only

    def decide(self, table: "Referee") -> None:
        """Raise a `Refusal`, before any die is drawn, or record what happens through `table`."""
        raise NotImplementedError


CommandParser = Callable[[JsonObject], Command]


class RulingService(Protocol):
    def last_action(self, table: "Referee") -> int:
        """The newest entry that the sender can see, that did something, and that still stands."""

    def rule(self, table: "Referee", decision: Decision) -> None:
        """Record the ruling and its consequences."""

    def sealed_seed(self, session: int) -> str | None: ...


class Referee:
    """Each event changes `state` at once, so later rules see it. A refusal throws the whole referee away."""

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
        self._rulings = rulings
        self.command = command
        self.dice_source = dice_source
        self.told: list[Told] = []
        self.called: list[ev.CalledModifier] = []
        self.kept: list[ev.DiceKept] = []
        self.arrivals: list[Piece[Any]] = []
        self._at_start = state
        self._has_drawn = False
        self._entered = {purpose: iter(faces) for purpose, faces in request.dice.items()}
        self._pieces: dict[str, Piece[Any]] = {}

    @property
    def facts(self) -> Facts:
        return Facts(self, None)

    @property
    def in_combat(self) -> bool:
        return self.state.combat is not None

    @property
    def combat(self) -> Combat | None:
        """Its `round`, `phase`, and the ids in its `order` and `acting`."""
        return self.state.combat

    @property
    def rulings(self) -> RulingService:
        if self._rulings is None:
            raise NeedsHistory
        return self._rulings

    @property
    def players(self) -> tuple[str, ...]:
        return self.state.players

    @property
    def named_seat(self) -> str:
        """The seat that events name as doing this: the sender, or the GM for a proposal that is carried out."""
        if self.seat == self.request.seat:
            return self.seat
        carried = any(isinstance(event, ev.ProposalCarried) for _, event in self.told)
        return self.seat if carried or not self.has_fix(NAMES_SENDER) else self.request.seat

    @property
    def has_gm(self) -> bool:
        return not self.option(NO_GM)

    @property
    def has_prompts(self) -> bool:
        """Whether the sender is waiting for any choice to be made."""
        return bool(self._awaited(self.state))

    def _awaited(self, state: TableState) -> list[Prompt]:
        """To wait for a hidden piece's prompt would tell a player that the piece is there."""
        prompts = state.prompts.values()
        return [each for each in prompts if sees(state, self.seat, each.piece) or not self.has_fix(SECRET_PROMPTS)]

    def _was_held(self, piece: str) -> bool:
        return any(prompt.is_holding(piece) for prompt in self._awaited(self._at_start))

    def rule(self, rule_id: str) -> Rule:
        """For a rule that a stored step names."""
        return self.system.rulebook[rule_id]

    def has_fix(self, change: Change) -> bool:
        """Whether a correction applies. It always does in live play, but not when an older entry is run again."""
        return self.system.has_fix(change, self._version)

    @property
    def catalogue(self) -> Mapping[str, Mapping[str, Any]]:
        return self.system.starter_at(self._version)

    def starter(self, section: str) -> Mapping[str, Any]:
        """A section of the game's catalogue."""
        return self.catalogue[section]

    def rehearsal(self) -> "Referee":
        """A copy on which to try something out, whose dice are not the session's."""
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
        """It and its pieces refer to each other, and would keep a whole state alive until a collection."""
        self._pieces.clear()

    def emit(self, audience: str, event: ev.Event) -> None:
        rule = getattr(event, "rule", None)
        # A ruling may retell what a house rule did that has since been undone.
        if rule is not None and rule not in self.system.rulebook and not rule.startswith("house."):
            raise LookupError(f"{rule} is not among the rules of {self.system.id}")
        self.state = evolve(self.state, event)
        self.told.append(Told(audience, event))

    def tell(self, outcome: str, text: str, rule: Rule) -> None:
        """Tell everyone, in a sentence that names no piece."""
        self.emit(ALL, ev.TableTold(outcome, text, rule.id))

    def option(self, rule: Rule) -> ev.OptionValue:
        return self.state.options.get(rule.id, rule.values[0])

    def piece(self, piece_id: str) -> Piece[Any]:
        """A piece that the rules already know of. For an id that a seat sent, use `find`."""
        if piece_id not in self._pieces:
            self._pieces[piece_id] = Piece(self, piece_id)
        return self._pieces[piece_id]

    def pieces(self) -> list[Piece[Any]]:
        return [self.piece(piece_id) for piece_id in sorted(self.state.pieces)]

    def visible(self, piece_id: str) -> Piece[Any]:
        """A piece that the sender can see. One hidden from them is refused as if it did not exist."""
        if not sees(self.state, self.seat, piece_id):
            raise unknown("piece", piece_id, (key for key in self.state.pieces if sees(self.state, self.seat, key)))
        return self.piece(piece_id)

    def members(self, group: str) -> list[Piece[Any]]:
        """The pieces that the sender knows to be in a group; none if the name is a piece's own."""
        if sees(self.state, self.seat, group):
            return []
        found = (
            key
            for key, piece in self.state.pieces.items()
            for fact in filter(None, map(piece.facts.get, (COPIES, GROUPS)))
            if group in fact.value and may_see(self.seat, fact_audience(self.state, key, fact))
        )
        return [self.piece(key) for key in sorted(set(found), key=lambda key: (len(key), key))]

    def named(self, names: Iterable[str]) -> list[str]:
        """The ids that these names of pieces and groups stand for, each once."""
        ids = (key for name in dict.fromkeys(names) for key in [piece.id for piece in self.members(name)] or [name])
        return list(dict.fromkeys(ids))

    def controlled(self, piece_id: str) -> Piece[Any]:
        piece = self.visible(piece_id)
        if self.seat not in (GM, piece.state.owner):
            raise Refusal(
                Code.FORBIDDEN, f"{piece.name} is not your piece" + "; you could propose it" * (not self.has_gm)
            )
        return piece

    def find(self, piece_id: str, kind: type[S] | tuple[type[S], ...]) -> Piece[S]:
        """A piece that the sender can see, of this kind, and not held by a prompt of an earlier command."""
        piece = self.visible(piece_id)
        if not isinstance(piece.sheet, kind):
            raise invalid(f"{piece.name} is the wrong kind of piece for that")
        if self._was_held(piece_id):
            raise illegal(PROMPT, f"{piece.name} must wait until an open choice is made")
        return piece

    def refuse_or_override(self, piece: Piece[Any], rule: Rule, message: str, about: Piece[Any] | None = None) -> None:
        """Refuse a player; let the GM through, on the record. `about` is another piece that the message names."""
        if self.seat != GM:
            raise illegal(rule, message + "; you could propose it" * (not self.has_gm))
        self.emit(piece.audience_against(about), ev.RuleOverridden(piece.id, rule.id, message))

    # The name in 0.2.
    insist = refuse_or_override

    def call_modifiers(self, modifiers: Sequence[OneOff], checks: Sequence[str]) -> None:
        """Take the one-off modifiers for a command that can make these checks, the main one first."""
        for index, modifier in enumerate(modifiers):
            if not checks:
                raise invalid("this command makes no check", "modifiers")
            if (check := modifier.check or checks[0]) not in checks:
                raise unknown("check", check, checks, "modifiers", index, "check")
            self.called.append(ev.CalledModifier(check, modifier.value, modifier.label))

    def roll(self, purpose: str, count: int, sides: int, audience: str, piece: str | None = None) -> tuple[int, ...]:
        """Faces that a retake keeps, or that the sender entered, or else the next roll in the sender's lane."""
        if count <= 0:
            return ()
        for kept in self.kept:
            if (kept.purpose, kept.sides, len(kept.faces), kept.piece) == (purpose, sides, count, piece):
                self.kept.remove(kept)
                self.emit(audience, kept)
                return kept.faces
        return self.draw(purpose, count, sides, audience, piece)

    def chosen(self, piece: str, offered: Sequence[str]) -> str | None:
        """What a ruling chooses for a piece, in place of its `reactions`."""
        return None

    def draw(self, purpose: str, count: int, sides: int, audience: str, piece: str | None) -> tuple[int, ...]:
        if purpose in self._entered and not self._involves_hidden(audience, piece):
            try:
                faces = take_entered(self._entered[purpose], purpose, count, sides)
            except Refusal:
                # A refusal would show how a server roll fell and then drop it, or tell the size of a secret roll.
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
        """Whether a roll is by or against a hidden bystander. The sender would notice their faces being used up.

        A hidden attacker whose hit the sender is answering is no bystander.
        """
        if may_see(self.seat, audience) or piece is None or not self.has_fix(SECRET_FACES):
            return False
        if not sees(self.state, self.seat, piece):
            return not self._was_held(piece)
        return may_see(self.seat, self.piece(piece).sheet_audience)


def take_entered(entered: Iterator[int], purpose: str, count: int, sides: int) -> tuple[int, ...]:
    faces = tuple(islice(entered, count))
    if len(faces) < count:
        raise Refusal(Code.NEED_DICE, f"too few faces for {purpose!r}: enter at least {count - len(faces)} more")
    for face in faces:
        if not 1 <= face <= sides:
            raise invalid(f"a d{sides} shows 1 to {sides}, not {face}", "dice", purpose)
    return faces
