"""What every facet has."""

from dataclasses import dataclass

from designer.model.catalogue import Catalogue


@dataclass(frozen=True)
class Facet:
    """One side of a ruleset, working from one catalogue."""

    catalogue: Catalogue
