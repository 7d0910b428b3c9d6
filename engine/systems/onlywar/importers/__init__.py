"""Reading characters from Foundry's Dark Heresy and Only War systems, and from Roll20's Only War sheet."""

from rollwright.engine import Importer
from rollwright.engine.systems.onlywar.importers import foundry, roll20

IMPORTERS = (
    Importer("Foundry Dark Heresy or Only War actor", foundry.recognises, foundry.read),
    Importer("Roll20 Only War character", roll20.recognises, roll20.read),
)
