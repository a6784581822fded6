"""RAN's regions in matrix form.

Upsampling a map and averaging a rectangle of it are both linear, so neither is computed explicitly: the map is pooled
directly to the cells of three grids, and every region is a fixed mean of cells.

Dimensions: B batch, D channels, H and W the map's height and width, R regions.
"""

import functools
import itertools
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor


class RegionLayout(NamedTuple):
    """The grid that a set of regions is defined on."""

    grid_size: int
    """The number of cells along one side."""
    min_span: int
    """The number of cells that a region spans in at least one direction."""


UPSAMPLED_SIZE = 48
GRID_SIZES = (2, 3, 4)
# By region count.
LAYOUTS = {8: RegionLayout(2, 1), 35: RegionLayout(3, 1), 50: RegionLayout(4, 3)}


def pool_cells(map_BDHW: Tensor) -> Tensor:
    """Return the means of the 4 + 9 + 16 cells of the bilinearly upsampled `map_BDHW`, as [B, 29, D]."""
    weights = torch.from_numpy(_compute_cell_weights(*map(int, map_BDHW.shape[2:])))
    return weights.to(map_BDHW.device, non_blocking=True) @ map_BDHW.flatten(2).transpose(1, 2)


@functools.cache
def _compute_cell_weights(height: int, width: int) -> np.ndarray:
    weights_by_grid = [
        np.kron(_compute_axis_weights(height, grid_size), _compute_axis_weights(width, grid_size))
        for grid_size in GRID_SIZES
    ]
    return np.concatenate(weights_by_grid).astype(np.float32)


def _compute_axis_weights(length: int, grid_size: int) -> np.ndarray:
    """Return the weight of each of `length` positions in each of `grid_size` cells, along one axis of the map."""
    source_positions = (np.arange(UPSAMPLED_SIZE) + 0.5) * length / UPSAMPLED_SIZE - 0.5
    distances = abs(source_positions.clip(0, length - 1)[:, None] - np.arange(length))
    return np.maximum(1 - distances, 0).reshape(grid_size, -1, length).mean(1)


def get_cell_slice(grid_size: int) -> slice:
    """Return the indices of the cells of the grid of `grid_size` in the output of `pool_cells`."""
    start = sum(size**2 for size in GRID_SIZES if size < grid_size)
    return slice(start, start + grid_size**2)


@functools.cache
def list_region_boxes(region_count: int) -> list[tuple[int, int, int, int]]:
    """Return the left, top, right and bottom, in cells, of `region_count` regions and then of the whole image."""
    grid_size, min_span = LAYOUTS[region_count]
    spans = list(itertools.combinations(range(grid_size + 1), 2))
    whole_image = (0, 0, grid_size, grid_size)
    boxes = [
        (left, top, right, bottom)
        for top, bottom in spans
        for left, right in spans
        if max(right - left, bottom - top) >= min_span
    ]
    return [box for box in boxes if box != whole_image] + [whole_image]


def build_region_matrix(region_count: int) -> Tensor:
    """Return the matrix [R, cells] in which each row averages the cells of one region."""
    grid_size = LAYOUTS[region_count].grid_size
    masks = torch.zeros(region_count + 1, grid_size, grid_size)
    for mask, (left, top, right, bottom) in zip(masks, list_region_boxes(region_count), strict=True):
        mask[top:bottom, left:right] = 1 / ((right - left) * (bottom - top))
    return masks.flatten(1)
