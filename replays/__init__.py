"""Reading a log: the table at any entry, the session in words, and its verification."""

from rollwright.replays.fold import Folded, fold
from rollwright.replays.narrator import Narrator
from rollwright.replays.verify import Fault, Verdict, verify

__all__ = ["Fault", "Folded", "Narrator", "Verdict", "fold", "verify"]
