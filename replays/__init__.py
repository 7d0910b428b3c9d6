"""Reading a log: rebuilding the table from it, telling it in words, verifying it, and ruling on it."""

from rollwright.replays.audit.verify import Fault, Verdict, verify
from rollwright.replays.explain.narrator import Narrator
from rollwright.replays.fold import Folded, fold

__all__ = ["Fault", "Folded", "Narrator", "Verdict", "fold", "verify"]
