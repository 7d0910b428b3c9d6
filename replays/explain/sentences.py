"""The sentence for each event that is told in one line of its own."""

from rollwright.engine.base.display_names import counted
from rollwright.engine.base.normalize import spoken
from rollwright.engine.commands.proposals import PREFIX
from rollwright.events import catalogue as ev
from rollwright.events.audience import GM
from rollwright.events.canonical import JsonObject
from rollwright.replays.explain.phrases import Phrases

# A long condition is counted down only as it nears its end.
_LAST_ROUNDS = 2


def sentence_for(event: ev.Event, words: Phrases) -> str | None:
    """None for an event that a reader does not need."""
    return _about_a_piece(event, words) or _about_the_table(event, words) or _about_the_log(event, words)


def proposal_in(event: ev.Event, words: Phrases) -> str | None:
    """The sentence for the fact that records a new proposal."""
    match event:
        case ev.FactSet(fact=ev.Fact(value={"command": dict(command), "agreed": [seat]})) if event.name.startswith(
            PREFIX
        ):
            return f"{words.seat(seat)} makes proposal {event.name.removeprefix(PREFIX)}: {_proposed(command, words)}"
    return None


def _proposed(command: JsonObject, words: Phrases) -> str:
    """A sheet is too long to tell."""
    if command.get("type") in ("save_sheet", "edit_piece") and isinstance(command.get("sheet"), dict):
        command = command | {"sheet": "changed" if command.keys() & {"id", "piece"} else "new"}
    return words.command({key: value for key, value in command.items() if key != "follow_tracks"})


def _about_a_piece(event: ev.Event, words: Phrases) -> str | None:
    if type(event) is ev.OutcomeTold:
        return f"Warning: {words.outcome(event)}" if event.outcome == "warning" else words.outcome(event)
    if type(event) is ev.TrackChanged:
        return f"{words.track_change(event)} ({words.rule(event.rule)})"
    name = words.piece(getattr(event, "piece", None) or "")
    match event:
        case ev.PieceAdded() | ev.PieceShown():
            words.follow(event)
            notes = (f", played by {words.seat(event.owner)}" if event.owner else "") + (
                ", hidden" if event.hidden else ""
            )
            verb = "joins" if isinstance(event, ev.PieceAdded) else "is on"
            return f"{words.piece(event.piece)} {verb} the table{notes}"
        case ev.PieceRenamed():
            words.follow(event)
            return f"{name} is now called {words.piece(event.piece)}"
        case ev.PieceWithdrawn():
            return f"{name} goes out of sight"
        case ev.PieceRemoved():
            return f"{name} leaves the table"
        case ev.PieceMoved():
            return f"{name} moves to {words.place(event.at)}" if event.at else f"{name} is taken off the board"
        case ev.SheetSet():
            return f"{name}'s sheet is changed"
        case ev.ReactionsSet():
            return f"{name}'s reactions are set to {words.choice(event.reactions)}"
        case ev.ConditionGained():
            rounds = f" for {counted(event.rounds, 'round')}" if event.rounds else ""
            return f"{words.gained(event)}{rounds} ({words.rule(event.rule)})"
        case ev.ConditionAged() if event.rounds <= _LAST_ROUNDS:
            return f"{words.condition(event.condition)} lasts {counted(event.rounds, 'more round')} for {name}"
        case ev.ConditionLost():
            return f"{words.lost(event)} ({words.rule(event.rule)})"
        case ev.RuleOverridden():
            return f"The GM overrides {words.rule(event.rule)} for {name}: {words.logged(event.reason)}"
        case ev.PromptOpened():
            return (
                f"{name} must choose. {words.logged(event.question)} ({' or '.join(map(words.choice, event.choices))})"
            )
        case ev.PromptClosed():
            verb = f"chooses {words.choice(event.choice)}" if event.choice else "cancels the choice"
            return f"{words.seat(event.seat)} {verb} for {name}"
    return None


def _about_the_table(event: ev.Event, words: Phrases) -> str | None:
    match event:
        case ev.TableCreated():
            return f"New table for {words.system.title if words.system else event.system}"
        case ev.SeatAdded():
            return f"{event.seat} takes a seat"
        case ev.OptionSet():
            return f'The option "{words.rule(event.option)}" is now {words.choice(event.value)}'
        case ev.RuleAdded():
            words.follow(event)
            change = f", {event.value:+} to {words.check(event.check)}" if event.check else ""
            return f"New {'house rule' if event.ability is None else 'ability'} {event.title}{change}: {event.text}"
        case ev.Defined(section="encounters", value={"title": title}):
            return f"The encounter {title} is saved"
        case ev.Defined():
            return f"The {event.section} now has {spoken(event.name)}"
        case ev.SessionStarted():
            return f"Session {event.session} begins"
        case ev.SessionEnded():
            return f"Session {event.session} {'ends' if event.seed else 'is abandoned'}"
        case ev.TableTold():
            return words.logged(event.text)
        case ev.Recorded():
            relayed = "" if event.seat == GM else f", says {event.seat}"
            time, said = (
                f" ({event.time})" if event.time else "",
                f": {' '.join(event.text.split())}" if event.text else "",
            )
            return f"{event.who}, in {event.origin.title()}{relayed}{time}{said}"
        case ev.CombatStarted():
            return "Combat begins"
        case ev.OrderSet():
            return f"Turn order: {', '.join(map(words.piece, event.order)) or 'nobody in sight'}"
        case ev.TurnStarted():
            acting = ", ".join(map(words.piece, event.acting)) or "nobody in sight"
            return f"Round {event.round}{f', {words.logged(event.phase)}' if event.phase else ''}: {acting} to act"
        case ev.CombatEnded():
            return "Combat ends"
    return None


def _about_the_log(event: ev.Event, words: Phrases) -> str | None:
    match event:
        case ev.ProposalCarried():
            return f"Proposal {event.proposal} is carried out: {_proposed(event.command, words)}"
        case ev.Disputed():
            return f"{words.seat(event.seat)} disputes entry {event.seq}" + (
                f": {event.reason}" if event.reason else ""
            )
        case ev.Ruled():
            return _ruling(event)
        case ev.Amended() if event.changes or event.choices:
            choices = (
                f"{words.piece(key)} chooses {words.choice(each)}" for key, each in sorted(event.choices.items())
            )
            return f"As amended: {'; '.join(filter(None, (words.command(event.changes, for_gm=True), *choices)))}"
        case ev.Amended() if event.inserted:
            return f"Inserted: {_proposed(event.inserted, words)}"
        case ev.Noted():
            about = f" on entry {event.seq}" if event.seq else ""
            return f"{words.seat(event.seat)} notes{about}: {' '.join(event.text.split())}"
        case ev.EntryFell():
            return f"Entry {event.seq} would have been refused: {words.logged(event.reason)}"
        case ev.Forgotten(what="option"):
            return f'The option "{words.rule(event.name)}" is back at its default'
        case ev.Forgotten(what="rule"):
            return f"The house rule {words.rule(event.name)} is taken back"
        case ev.SessionReleased():
            return f"Session {event.session} is released: every seat may now export all of it"
    return None


def _ruling(ruled: ev.Ruled) -> str:
    verdict = {
        "uphold": "is upheld",
        "amend": "is amended",
        "void": "is taken back",
        "insert": "has a forgotten action put before it",
    }[ruled.verdict]
    what = f"Entry {ruled.seq} {verdict}" if ruled.entries else "A ruling affects earlier entries"
    effects = (
        ("no longer counting", [each for each in ruled.fell if each not in ruled.entries]),
        ("counting again", ruled.restored),
        ("turning out differently", ruled.changed),
    )
    later = "".join(f"; {effect}: {', '.join(map(str, seqs))}" for effect, seqs in effects if seqs)
    return f"{what} ({ruled.reason}){later}" if ruled.reason else what + later
