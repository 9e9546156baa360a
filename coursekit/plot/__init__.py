"""Every figure of the course. Importing this module gives matplotlib the house style.

A function takes `ax=` and returns the axes, or the figure if it draws several panels.
"""

from coursekit.plot.averaging import score_paths
from coursekit.plot.clouds import cloud_2d, cloud_3d
from coursekit.plot.cyclothem_sketch import cyclothem
from coursekit.plot.detrending import segmented_map
from coursekit.plot.distance_pairs import compare_distances
from coursekit.plot.distance_sketches import distance_triangle, overlap_bars
from coursekit.plot.distributions import bar_chart, box_plot, histogram
from coursekit.plot.environment_maps import chance_band, environment_map, triplot
from coursekit.plot.geography import site_map
from coursekit.plot.group_maps import hull_map, link_map
from coursekit.plot.group_relays import group_strips, sorted_table
from coursekit.plot.labels import label_points
from coursekit.plot.linkage_sketch import linkages
from coursekit.plot.maps import ordination_map, scree
from coursekit.plot.merging import merge_matrix
from coursekit.plot.method_sketches import basic_scheme, four_corners
from coursekit.plot.output import show
from coursekit.plot.paths import gradient_path
from coursekit.plot.planes import neighbour_arrows, right_triangle, sample_plane
from coursekit.plot.projection import projected_points
from coursekit.plot.relays import abundance_log, relay_log, relay_plot
from coursekit.plot.rescaling import standardizing_steps
from coursekit.plot.responses import response_curves
from coursekit.plot.scatterplots import pairs, regression_grid, regression_line, scatterplot
from coursekit.plot.sections import facies_column, section_log
from coursekit.plot.shading import shaded_table
from coursekit.plot.shelf_sketch import platform_and_ramp
from coursekit.plot.shepard_diagram import shepard
from coursekit.plot.spread import deviations, inertia_bars, inertia_parts, spokes
from coursekit.plot.style import panels
from coursekit.plot.territories import k_means_step
from coursekit.plot.trees import dendrogram
from coursekit.plot.uncertainty import draw_regions, interval_log, null_distribution, region_map
from coursekit.plot.variable_arrows import angle_triangle, sample_space

__all__ = [
    "abundance_log",
    "angle_triangle",
    "bar_chart",
    "basic_scheme",
    "box_plot",
    "chance_band",
    "cloud_2d",
    "cloud_3d",
    "compare_distances",
    "cyclothem",
    "dendrogram",
    "deviations",
    "distance_triangle",
    "draw_regions",
    "environment_map",
    "facies_column",
    "four_corners",
    "gradient_path",
    "group_strips",
    "histogram",
    "hull_map",
    "inertia_bars",
    "inertia_parts",
    "interval_log",
    "k_means_step",
    "label_points",
    "link_map",
    "linkages",
    "merge_matrix",
    "neighbour_arrows",
    "null_distribution",
    "ordination_map",
    "overlap_bars",
    "pairs",
    "panels",
    "platform_and_ramp",
    "projected_points",
    "region_map",
    "regression_grid",
    "regression_line",
    "relay_log",
    "relay_plot",
    "response_curves",
    "right_triangle",
    "sample_plane",
    "sample_space",
    "scatterplot",
    "score_paths",
    "scree",
    "section_log",
    "segmented_map",
    "shaded_table",
    "shepard",
    "show",
    "site_map",
    "sorted_table",
    "spokes",
    "standardizing_steps",
    "triplot",
]
