"""Reading a log: the table at any entry, the session in words, and its verification."""

from rollwright.replays.audit.verify import Fault, Verdict, verify
from rollwright.replays.explain.narrator import Narrator
from rollwright.replays.fold import Folded, fold

__all__ = ["Fault", "Folded", "Narrator", "Verdict", "fold", "verify"]
