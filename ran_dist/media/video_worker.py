"""Decodes video in a separate process, so that a decoder's crash or infinite loop affects no other process.

After its startup it sends `DONE`, and reads pickled requests from `video_process` on stdin. It replies to each with the
frame times, each frame with its optical flow, and `DONE`. None is a heartbeat, and a string is an error message.
"""

import math
import os
import pickle
import queue
import sys
import threading
from collections.abc import Iterator, Sequence
from typing import Any

import cv2
import numpy as np

from ran_dist import processes
from ran_dist.errors import UnreadableError, get_last_line
from ran_dist.media import images, timeline, video_files
from ran_dist.media.video import FLOW_INPUT_SIDE, FLOW_INTERVAL_SECONDS, FLOW_OUTPUT_SIDE
from ran_dist.media.video_process import DONE, DecodeRequest

FRAMES_PER_HEARTBEAT = 32


def handle_request(request: DecodeRequest) -> Iterator[Any]:
    """Yield the messages that reply to `request`, except for the final `DONE`."""
    with video_files.open_reader(request.path, request.limits) as reader:
        segment_times = _compute_segment_times(reader.times, request)
        crop_box = images.expand_box(request.box, *reader.size) if request.box else None
        yield segment_times
        if request.first_frame_only:
            yield from reader.read_frames([0], (request.frame_side, request.frame_side))
        else:
            yield from _decode_segments(reader, request, segment_times, crop_box)


def _compute_segment_times(frame_times: np.ndarray, request: DecodeRequest) -> np.ndarray:
    """Return the boundaries of equal segments, one per output frame, that cover the span of `request`."""
    duration = frame_times[-1]
    total_count = int(np.clip(round(duration * request.frame_rate), 1, len(frame_times) - 1))
    boundaries = np.linspace(0, duration, total_count + 1)
    start, end = timeline.get_frame_interval(boundaries, request.span)
    segment_count = min(end - start, request.max_frame_count or total_count)
    return np.linspace(boundaries[start], boundaries[end], segment_count + 1)


def _decode_segments(
    reader: video_files.FrameReader, request: DecodeRequest, segment_times: np.ndarray, crop_box: Sequence[float] | None
) -> Iterator[Any]:
    """Yield the frame at each segment's midpoint with its optical flow or None, and heartbeats in between."""
    start_times = reader.times[:-1]
    midpoints = (segment_times[:-1] + segment_times[1:]) / 2
    output_indices = _find_displayed_frames(start_times, midpoints)
    flow_pairs = _find_flow_pairs(start_times, output_indices) if request.with_flow else ()
    indices_per_segment = np.column_stack([output_indices, *flow_pairs])
    heartbeat_indices = np.arange(0, indices_per_segment.max(), FRAMES_PER_HEARTBEAT)
    all_indices = np.union1d(indices_per_segment, heartbeat_indices).tolist()
    indexed_frames = zip(
        all_indices, _read_square_frames(reader, all_indices, request.frame_side, crop_box), strict=True
    )
    frame_cache: dict[int, np.ndarray] = {}
    for required_indices in indices_per_segment.tolist():
        while max(required_indices) not in frame_cache:
            frame_index, frame = next(indexed_frames)
            frame_cache = {index: cached for index, cached in frame_cache.items() if index >= min(required_indices)}
            frame_cache[frame_index] = frame
            if frame_index % FRAMES_PER_HEARTBEAT == 0:
                yield None
        output_index, *flow_indices = required_indices
        flow = None
        if flow_indices:
            earlier_index, later_index = flow_indices
            elapsed_seconds = np.ptp(start_times[flow_indices])
            flow = _compute_flow(frame_cache[earlier_index], frame_cache[later_index], elapsed_seconds)
        yield frame_cache[output_index], flow


def _read_square_frames(
    reader: video_files.FrameReader, indices: list[int], side: int, crop_box: Sequence[float] | None
) -> Iterator[np.ndarray]:
    if crop_box is None:
        return reader.read_frames(indices, (side, side))
    left, top = map(math.floor, crop_box[:2])
    right, bottom = map(math.ceil, crop_box[2:])
    return (
        _resize_to_square(frame[top:bottom, left:right], side) for frame in reader.read_frames(indices, reader.size)
    )


def _find_displayed_frames(start_times: np.ndarray, query_times: Any) -> np.ndarray:
    """Return the index of the frame that is displayed at each of `query_times`."""
    return np.maximum(start_times.searchsorted(query_times + 1e-3, "right") - 1, 0)


def _find_flow_pairs(start_times: np.ndarray, frame_indices: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the indices of the earlier and the later frames for the optical flow of `frame_indices`.

    The earlier frame is the frame itself, unless that is too near the end of the clip.
    """
    max_earlier_index = int(_find_displayed_frames(start_times, start_times[-1] - FLOW_INTERVAL_SECONDS))
    max_earlier_index = min(max_earlier_index, max(len(start_times) - 2, 0))
    earlier_indices = np.minimum(frame_indices, max_earlier_index)
    later_indices = _find_displayed_frames(start_times, start_times[earlier_indices] + FLOW_INTERVAL_SECONDS)
    return earlier_indices, later_indices.clip(earlier_indices + 1, len(start_times) - 1)


def _compute_flow(earlier: np.ndarray, later: np.ndarray, elapsed_seconds: float) -> np.ndarray:
    """Return the displacement per `FLOW_INTERVAL_SECONDS` as a fraction of the frame's side, minus camera motion."""
    grey_frames = (
        cv2.cvtColor(_resize_to_square(frame, FLOW_INPUT_SIDE), cv2.COLOR_RGB2GRAY) for frame in (earlier, later)
    )
    estimator: Any = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_FAST)
    estimator.setFinestScale(0)
    flow = _resize_to_square(estimator.calc(*grey_frames, None), FLOW_OUTPUT_SIDE)
    flow -= np.median(flow, axis=(0, 1))
    return flow * np.float32(FLOW_INTERVAL_SECONDS / (elapsed_seconds or 1) / FLOW_INPUT_SIDE)


def _resize_to_square(array: np.ndarray, side: int) -> np.ndarray:
    return cv2.resize(np.ascontiguousarray(array), (side, side), interpolation=cv2.INTER_AREA)


def _read_requests(requests: "queue.Queue[DecodeRequest]") -> None:
    """Queue the requests from stdin. Exit the process when the parent closes stdin, even if the decoder hangs."""
    try:
        while True:
            requests.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def main() -> None:
    """Serve requests, one at a time, until stdin is closed."""
    cv2.setNumThreads(1)
    reply_pipe = processes.detach_stdout()
    requests = queue.Queue[DecodeRequest]()
    threading.Thread(target=_read_requests, args=(requests,), daemon=True).start()

    def send_message(message: Any) -> None:
        pickle.dump(message, reply_pipe, pickle.HIGHEST_PROTOCOL)
        reply_pipe.flush()

    send_message(DONE)
    while request := requests.get():
        try:
            for message in handle_request(request):
                send_message(message)
            send_message(DONE)
        except UnreadableError as error:
            send_message(str(error))
        except Exception as error:  # The decoders raise many types for a corrupt file.
            send_message(f"corrupt video ({get_last_line(error)[-120:]})")


if __name__ == "__main__":
    main()
