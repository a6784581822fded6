"""Converts skeleton files to the frames that are cached. The geometry is in ``models/skeleton_features.py``."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ran_dist.errors import UnreadableError
from ran_dist.media import perceptual_hash, skeleton_files, timeline
from ran_dist.media.joint_layouts import JOINT_LAYOUTS
from ran_dist.media.limits import UNLIMITED, Limits
from ran_dist.media.skeleton_tables import ParsedSkeleton

# A file's centre and scale are estimated from at most this many frames.
NORMALIZATION_FRAME_COUNT = 16


@dataclass(frozen=True, kw_only=True)
class SkeletonPreprocessor:
    """Describes the schema of one data set's skeleton files, and converts files to that schema."""

    people: int
    joints: int
    coordinates: str
    """``xy`` or ``xyz``, followed by ``c`` if there is a confidence."""
    names: Sequence[str] = ()
    """The joint names, if the layout is known or the files have them."""
    parents: Sequence[int] = ()
    """As in `JointLayout`, if the layout is known."""
    columns: Sequence[str] = ()
    """The joint names in the files, if they differ from `names`. A file may have the same names in any order."""
    up: int = 1
    """The index of the vertical axis."""
    units: Sequence[float] = ()
    """Factors that convert the axes to one unit, if their units differ."""
    limits: Limits = UNLIMITED

    def __str__(self) -> str:
        return f"{self.people} {'person' if self.people == 1 else 'people'} of {self.joints} joints, {self.coordinates}"

    def prepare(
        self, data: bytes, box: Sequence[float] | None, span: timeline.Span | None = None
    ) -> tuple[np.ndarray, np.ndarray]:
        """Return the non-empty frames within `span`, [frames, people, joints, coordinates], and their times.

        Missing joints are NaN. Points are centred and scaled to fit float16, which a model's normalization cancels.
        """
        if box is not None:
            raise UnreadableError("a box applies to images and video, and this model takes skeletons")
        with np.errstate(over="ignore", invalid="ignore"):  # Non-finite values are masked.
            parsed = skeleton_files.parse_skeleton_file(data)
            self.limits.check_frame_count(len(parsed.values))
            values = self._mask_missing_joints(self._reshape_to_schema(parsed))
        non_empty_indices = np.flatnonzero(~np.isnan(values[..., 0]).all((1, 2)))
        if len(non_empty_indices) == 0:
            raise UnreadableError("it contains no frame with a person in it")
        values = self._pad_or_select_people(values[non_empty_indices])
        self._normalize_in_place(values)
        times = np.append(non_empty_indices, non_empty_indices[-1] + 1).astype(np.float64)
        start, end = timeline.get_frame_interval(times, span)
        max_value = np.finfo(np.float16).max
        return values[start:end].clip(-max_value, max_value).astype(np.float16), times[start : end + 1]

    def create_example(self) -> bytes:
        """Return a JSON file of 40 frames in which each coordinate follows a sine wave."""
        phases = np.arange(self.people * self.joints * len(self.coordinates)).reshape(self.people, self.joints, -1)
        frames = [(0.5 + np.sin(phases**1.5 + frame_index / 5) / 3).tolist() for frame_index in range(40)]
        return json.dumps(frames).encode()

    def verify_file(self, data: bytes, box: Sequence[float] | None) -> perceptual_hash.FileSummary:
        """Check that `data` fits the schema, and return its frame times and perceptual hash."""
        frames, times = self.prepare(data, box)
        return perceptual_hash.FileSummary(times, perceptual_hash.hash_skeleton(frames))

    @property
    def _spatial_axis_count(self) -> int:
        return len(self.coordinates.rstrip("c"))

    def _reshape_to_schema(self, parsed: ParsedSkeleton) -> np.ndarray:
        values = parsed.values
        coordinate_count = len(self.coordinates)
        expectation = f"{self.joints} joints of {self.coordinates} are expected"
        if values.ndim == 2:
            value_count = values.shape[1]
            people_count, extra_count = divmod(value_count, self.joints * coordinate_count)
            if extra_count > 1 or not 0 < people_count <= self.people:  # One extra column is the frame number.
                raise UnreadableError(
                    f"its {value_count} values per frame make {value_count // coordinate_count} joints, "
                    f"but {expectation}"
                )
            return values[:, extra_count:].reshape(len(values), people_count, self.joints, coordinate_count)
        if self.people > 1 and values.shape[2:] == (self.people * self.joints, coordinate_count):
            return values.reshape(len(values), -1, self.joints, coordinate_count)
        if values.shape[2:] != (self.joints, coordinate_count) or parsed.coordinates not in (None, self.coordinates):
            actual_coordinates = parsed.coordinates or f"{values.shape[3]} coordinates"
            raise UnreadableError(f"it has {values.shape[2]} joints of {actual_coordinates}, but {expectation}")
        for joint_names in (self.columns, self.names):
            if joint_names and sorted(joint_names) == sorted(parsed.joint_names):
                return values[:, :, list(map(parsed.joint_names.index, joint_names))]
        return values

    def _mask_missing_joints(self, values: np.ndarray) -> np.ndarray:
        """Set undetected joints to NaN. Pose estimators write them as NaN, as zeros or with a confidence of zero."""
        axes = np.moveaxis(values, -1, 0)
        spatial_axes = axes[: self._spatial_axis_count]
        is_at_origin = np.logical_and.reduce([axis == 0 for axis in spatial_axes])
        # If there are negative coordinates, a single joint at the origin may be the root that they are centred on.
        is_missing = is_at_origin.all(-1, keepdims=True) if (spatial_axes < 0).any() else is_at_origin
        is_missing = is_missing | ~np.isfinite(sum(axes))
        if self.coordinates.endswith("c"):
            is_missing |= axes[-1] <= 0
        return np.where(is_missing[..., None], np.float32("nan"), values)

    def _pad_or_select_people(self, values: np.ndarray) -> np.ndarray:
        """Pad to `people` with NaN, or keep those that move most. The others are bystanders or false detections."""
        absent_count = self.people - values.shape[1]
        if absent_count >= 0:
            return np.pad(values, ((0, 0), (0, absent_count), (0, 0), (0, 0)), constant_values=np.nan)
        total_motion = np.nansum(np.abs(np.diff(values[..., :2], axis=0)), axis=(0, 2, 3))
        detected_joint_counts = (~np.isnan(values[..., 0])).sum((0, 2))
        ranking = np.lexsort((-detected_joint_counts, -total_motion))
        return values[:, np.sort(ranking[: self.people])]

    def _normalize_in_place(self, values: np.ndarray) -> None:
        """Apply `units` to the points in `values`, subtract their median and divide by their mean deviation from it."""
        points = values[..., : self._spatial_axis_count]
        if self.units:
            points *= np.array(self.units, np.float32)
        stride = len(points) // NORMALIZATION_FRAME_COUNT + 1
        sampled_points = points[::stride].reshape(-1, points.shape[-1])
        sampled_points = sampled_points[~np.isnan(sampled_points[:, 0])]
        if len(sampled_points) > 0:
            centre = np.median(sampled_points, axis=0)
            points -= centre
            points /= np.abs(sampled_points - centre).mean(dtype=np.float64) or 1


def create_schema(layout_name: str, people: int, coordinates: str = "xyz", **overrides: Any) -> dict[str, Any]:
    """Return the `SkeletonPreprocessor` arguments for the joint layout `layout_name`, updated with `overrides`."""
    layout = JOINT_LAYOUTS[layout_name]
    return {
        "people": people,
        "joints": len(layout.names),
        "coordinates": coordinates,
        "names": list(layout.names),
        "parents": list(layout.parents),
        **overrides,
    }
