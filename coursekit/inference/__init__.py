"""How sure are we? Permutation tests, and bootstrap regions for the points of a map."""

from coursekit.inference.axes import axis_test
from coursekit.inference.environment import cca_test
from coursekit.inference.groups import permanova, spreads
from coursekit.inference.regions import Regions, component_regions, relay_intervals, sample_regions
from coursekit.inference.result import PermutationTest

__all__ = [
    "PermutationTest",
    "Regions",
    "axis_test",
    "cca_test",
    "component_regions",
    "permanova",
    "relay_intervals",
    "sample_regions",
    "spreads",
]
