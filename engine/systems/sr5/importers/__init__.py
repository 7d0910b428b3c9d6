"""Reading characters from Chummer and from Foundry's Shadowrun 5e system.

`chummer_save`, `chummer_export` and `foundry` each read one format. The other modules hold what they share.
"""

from rollwright.engine import Importer
from rollwright.engine.systems.sr5.importers import chummer_export, chummer_save, foundry

IMPORTERS = (
    Importer("Chummer save", chummer_save.recognises, chummer_save.read),
    Importer("Chummer JSON export", chummer_export.recognises, chummer_export.read),
    Importer("Foundry Shadowrun 5e actor", foundry.recognises, foundry.read),
)
