"""The tests that every game should pass. They run under pytest, but do not import it."""

import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import ClassVar

from rollwright.adapters.files.logfile import write_entries
from rollwright.adapters.kit.guesses import Guesser
from rollwright.adapters.kit.leaks import leaked_number, named_secrets
from rollwright.adapters.kit.offers import offered_commands
from rollwright.adapters.kit.playing import PLAYERS, Play, play
from rollwright.adapters.protocol.describe import describe
from rollwright.engine.base.parsing import by_tag
from rollwright.engine.base.refusal import Refusal, within
from rollwright.engine.decide.system import System
from rollwright.engine.mechanics.validate_effects import validate_effects
from rollwright.engine.registry import find_system
from rollwright.engine.state.dice import Seeds
from rollwright.engine.state.evolve import apply
from rollwright.engine.state.model import TableState
from rollwright.engine.state.sheets import lists_abilities
from rollwright.engine.state.view import view
from rollwright.engine.state.visibility import sheet_audience
from rollwright.engine.table import Request, Table
from rollwright.events import catalogue as ev
from rollwright.events.audience import GM, may_see
from rollwright.events.canonical import JsonObject, canonical
from rollwright.events.entry import Entry
from rollwright.events.lines import encode_entry, read_log
from rollwright.replays import fold, verify

# Two players' pieces, one of the GM's, and one that is hidden.
_PIECES: dict[str, JsonObject] = {
    "anna": {"owner": "ann", "at": [20, 20]},
    "boris": {"owner": "bob", "at": [20, 23]},
    "closed": {"at": [23, 20]},
    "lurker": {"hidden": True, "name": "The Lurker", "at": [23, 23]},
}
_PLAYS: dict[type, list[Play]] = {}


class Contract:
    """Tests for a game plugin. Subclass this with a name that starts with `Test`, and set `system`.

    The tests add four pieces, cycling through `sheets`, and play `steps` random commands for each of `seeds` seeds.
    Commands are guessed from the types of their fields. Override `command` to supply better ones.
    """

    system: ClassVar[System]
    sheets: ClassVar[Sequence[JsonObject | str]] = ({},)
    seeds: ClassVar[int] = 3
    steps: ClassVar[int] = 400

    def command(self, rng: Random, actor: str, guess: JsonObject) -> JsonObject:
        """Return the next command for the piece `actor`, given a random `guess`. It does not have to be legal."""
        return guess

    def request(self, rng: Random, table: Table, number: int) -> Request:
        state, seat = table.state, GM
        if number < len(_PIECES):
            key, sheet = list(_PIECES)[number], self.sheets[number % len(self.sheets)]
            command = {"type": "add_piece", "id": key, "sheet": sheet} | _PIECES[key]
        elif state.prompts:
            prompt = state.prompts[rng.choice(sorted(state.prompts))]
            seat = state.pieces[prompt.piece].owner or GM
            command = {"type": "answer", "prompt": prompt.id, "choice": rng.choice(prompt.choices)}
        elif rng.random() < 0.2:
            command = rng.choice(self._gm_commands(rng.choice(list(_PIECES))))
        else:
            assert state.pieces, "no piece could be added; set `sheets` to some that the game accepts"
            actor = rng.choice((state.combat and state.combat.acting) or sorted(state.pieces))
            seat = rng.choice([GM, state.pieces[actor].owner or GM, state.pieces[actor].owner or "ann"])
            command = self.command(rng, actor, Guesser(rng, self.system, state, actor).command())
        return Request(seat, f"r{number}", command, cut=rng.randbytes(8).hex())

    def plays(self) -> list[Play]:
        if (kind := type(self)) not in _PLAYS:
            _PLAYS[kind] = [play(self.system, seed, self.steps, self.request) for seed in range(self.seeds)]
        return _PLAYS[kind]

    def accepted(self) -> Iterator[tuple[TableState, Entry, TableState]]:
        for played in self.plays():
            yield from zip(played.states, played.entries[1:], played.states[1:], strict=False)

    def test_play_reaches_most_of_the_commands(self) -> None:
        events = (entry.events()[0] for _, entry, _ in self.accepted())
        reached = {event.command["type"] for event in events if isinstance(event, ev.CommandAccepted)}
        missed = sorted(by_tag(self.system.commands).keys() - reached)
        assert 2 * len(missed) <= len(self.system.commands), f"never accepted: {missed}; set `sheets` or `command`"

    def test_the_same_seed_gives_the_same_log(self) -> None:
        again = play(self.system, 0, self.steps, self.request)
        for one, other in zip(self.plays()[0].entries, again.entries, strict=False):
            assert one.hash == other.hash, f"entry {one.seq} differs: {one.events()[0]}"

    def test_the_log_replays_to_the_live_state(self) -> None:
        for played in self.plays():
            for step, state in zip(fold(_reread(played, GM)), played.states, strict=True):
                assert step.after == state, f"entry {step.entry.seq} was changed in place, or lost something"

    def test_sums_add_up_and_each_command_is_decided_alike_again(self) -> None:
        for played in self.plays():
            for seat in (GM, *PLAYERS):
                verdict = verify(_reread(played, seat), system=self.system)
                assert verdict.ok, f"in the copy of {seat}: {verdict.first_bad}"

    def test_another_process_decides_alike(self) -> None:
        """A process with a different hash seed iterates over sets in a different order."""
        assert find_system(self.system.id), f"install the package, with the entry point {self.system.id!r}"
        with TemporaryDirectory() as folder:
            write_entries(log := Path(folder, "log"), self.plays()[0].entries)
            command = [sys.executable, "-m", "rollwright.adapters", "verify", str(log)]
            done = subprocess.run(command, env=os.environ | {"PYTHONHASHSEED": "7"}, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr

    def test_every_offered_action_is_accepted(self) -> None:
        """Send each ready command of the `actions` query, with real dice, at a few moments of each game."""
        for number, played in enumerate(self.plays()):
            rng = Random(number)
            for state in rng.sample(played.states, min(len(played.states), 3)):
                for seat, command in offered_commands(self.system, state, rng):
                    try:
                        Table(self.system, state, Seeds("00", "00")).submit(
                            Request(seat, "offered", command), rng.randbytes
                        )
                    except Refusal as refusal:
                        raise AssertionError(f"{seat} is offered {command}, which is refused: {refusal}") from refusal

    def test_every_rule_is_listed_and_explained(self) -> None:
        rules = set(self.system.rules)
        assert len({rule.id for rule in rules}) == len(rules), "two rules share an id"
        for rule in rules:
            assert rule.id.startswith((f"{self.system.id}.", "core.")), f"{rule.id} must start with the game's id"
            assert rule.title.strip(), f"{rule.id} needs a title"
            assert rule.text.strip(), f"{rule.id} needs a sentence"
            versions = [change.since for change in rule.changes if rule.id.startswith(f"{self.system.id}.")]
            assert versions == sorted(versions), f"list the changes of {rule.id} oldest first"
            assert all(1 < each <= self.system.version for each in versions), f"raise `version` for {rule.id}'s change"
            assert all(change.text.strip() for change in rule.changes), f"each change of {rule.id} needs a sentence"
        for each in (each for played in self.plays() for each in played.refused):
            assert each.refusal.rule in (None, *self.system.rulebook), f"{each.refusal.rule} is not listed"

    def test_every_ability_can_be_applied(self) -> None:
        system, book = self.system, self.system.ability_book(TableState())
        code_rules = {rule.id for rule in system.rules}
        if system.bundled_abilities:
            assert any(map(lists_abilities, system.sheets)), "no sheet overrides `abilities` or `item_abilities`"
        for key, ability in system.bundled_abilities.items():
            assert ability.rule.startswith(f"{system.id}."), f"the rule of {key} must start with the game's id"
            assert (ability.rule in code_rules) != bool(ability.text), f"give {key} either a `text` or a listed `rule`"
            assert ability.since <= system.version, f"raise `version` for {key}"
            versions = [change.since for change in ability.changes]
            assert versions == sorted(versions), f"list the changes of {key} oldest first"
            assert all(ability.since < each <= system.version for each in versions), f"raise `version` for {key}"
            for effects in (ability.effects, *(change.effects for change in ability.changes)):
                with within("abilities", key):
                    validate_effects(system, effects)
            named = (*ability.needs, *(name for effect in ability.effects for name in effect.named_abilities()))
            assert not (odd := [name for name in named if not book.read(name).definition]), f"{key} names {odd}"

    def test_the_web_page_can_make_its_forms(self) -> None:
        described = describe(self.system, TableState())
        assert set(by_tag(self.system.commands)) <= {each["type"] for each in described["commands"]}
        assert None not in described["sheets"].values()

    def test_every_check_is_declared_and_resolved(self) -> None:
        for _, entry, _ in self.accepted():
            waiting = set()
            for event in entry.events():
                if isinstance(event, ev.ModifierApplied):
                    waiting.add(event.check)
                elif isinstance(event, ev.CheckResolved):
                    waiting.discard(event.check)
                    assert event.check in self.system.checks, f"no command has {event.check!r} in its `checks`"
            assert not waiting, f"{sorted(waiting)} has modifiers and no result: {entry.events()[0]}"

    def test_a_refusal_changes_nothing_and_comes_before_any_die(self) -> None:
        for each in (each for played in self.plays() for each in played.refused):
            assert not each.changed, f"the table was changed in place by {each.request.command}"
            assert not each.drew, f"a die was drawn before this refusal: {each.refusal.message}"

    def test_a_seats_events_fold_to_exactly_its_view(self) -> None:
        for played, seat in ((played, seat) for played in self.plays() for seat in PLAYERS):
            state = TableState()
            for entry, after in zip(played.entries, played.states, strict=True):
                state = apply(state, entry.for_seat(seat))
                # The GM's view shows everything in a state, so this checks that the seat's state holds no secrets.
                whole = view(state, GM)
                for piece in (piece for piece in whole["pieces"].values() if not piece["sheet"]):
                    del piece["sheet"], piece["reactions"]
                assert whole == view(state, seat) == view(after, seat), f"{seat} is misled by {entry.events()[0]}"

    def test_no_player_hears_of_a_hidden_piece_or_a_closed_ones_rolls(self) -> None:
        for before, entry, after in self.accepted():
            for seat in PLAYERS:
                events = entry.for_seat(seat).events()
                heard = canonical([each for each in events if not isinstance(each, ev.CommandAccepted)]).decode()
                assert not named_secrets(heard, seat, before, after), f"{seat} hears of a hidden piece: {heard}"
                for each in (each for each in events if isinstance(each, ev.DiceRolled | ev.CheckResolved)):
                    states = (state for state in (before, after) if each.piece in state.pieces)
                    audiences = [sheet_audience(state, state.pieces[each.piece or ""]) for state in states]
                    assert any(may_see(seat, x) for x in audiences or ["all"]), f"{seat} sees the secret {each}"

    def test_no_player_is_shown_a_number_from_a_closed_sheet(self) -> None:
        for before, entry, _ in self.accepted():
            assert not (leak := leaked_number(self.system, before, entry)), f"{leak}; pass that piece as `using`"

    def test_no_refusal_tells_a_player_of_a_hidden_piece(self) -> None:
        for state, request, refusal, _, _ in (each for played in self.plays() for each in played.refused):
            told = named_secrets(refusal.message + '"', request.seat, state, state)
            assert not [name for name in told if name not in str(request.command)], refusal.message

    def _gm_commands(self, piece: str) -> list[JsonObject]:
        rarely: list[JsonObject] = [{"type": "end_combat"}, {"type": "heal", "piece": piece, "amount": 20}]
        return [*rarely, {"type": "rest", "piece": piece}, {"type": "start_combat"}, *[{"type": "end_turn"}] * 4]


def _reread(played: Play, seat: str) -> Iterator[Entry]:
    return read_log(encode_entry(entry.for_seat(seat)) for entry in played.entries)
