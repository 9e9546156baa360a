"""How sure are we? Permutation tests, and bootstrap regions for the points of a map."""

from coursekit.inference.axes import axis_test
from coursekit.inference.environment import cca_test
from coursekit.inference.groups import permanova, spreads
from coursekit.inference.result import PermutationTest

__all__ = ["PermutationTest", "axis_test", "cca_test", "permanova", "spreads"]
