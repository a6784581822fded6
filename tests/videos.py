"""Test helpers that generate small videos with known content."""

import io
from fractions import Fraction

import av
import numpy as np
import psutil

from ran_dist.datasets.synthetic_video import write_video

FRAME_SIZE = 64
BIT_COUNT = 8
CORRUPT_VIDEO_PATH = "darkening/s0_lighting=dim_2.avi"
FADE_LABELS = ("darkening", "lightening")


def create_numbered_frame(number):
    """Return a frame that encodes the bits of `number` as black and white bars."""
    bits = (number >> np.arange(BIT_COUNT)) & 1
    row = (255 * bits).astype(np.uint8).repeat(FRAME_SIZE // BIT_COUNT)
    return np.broadcast_to(row[None, :, None], (FRAME_SIZE, FRAME_SIZE, 3)).copy()


def decode_frame_number(frame):
    """Return the number that the bars of `frame` encode."""
    bar_centres = (np.arange(BIT_COUNT) * 2 + 1) * frame.shape[1] // (2 * BIT_COUNT)
    bits = frame[len(frame) // 2, bar_centres, 0] > 127
    return int(bits @ (1 << np.arange(BIT_COUNT)))


def write_numbered_video(file, timestamps_ms, **container_options):
    """Write a video whose frame i starts at ``timestamps_ms[i]``. In an MP4, an edit list hides frames before 0."""
    time_base = Fraction(1, 1000)
    with av.open(file, "w", container_options=container_options) as container:
        stream = container.add_stream("libx264", 25, {"g": "7", "bf": "2", "b_strategy": "0", "sc_threshold": "0"})
        stream.codec_context.width = FRAME_SIZE
        stream.codec_context.height = FRAME_SIZE
        stream.codec_context.time_base = time_base
        for index, timestamp_ms in enumerate(timestamps_ms):
            frame = av.VideoFrame.from_ndarray(create_numbered_frame(index))
            frame.pts = int(timestamp_ms)
            frame.time_base = time_base
            container.mux(stream.encode(frame))
        container.mux(stream.encode())
    return str(file)


def create_fade_frames(label, seed, frame_size=32, frame_count=8):
    """Return noise frames of increasing brightness if `label` is "lightening", and otherwise the same in reverse."""
    rng = np.random.default_rng(seed)
    mean_colours = np.linspace(40, 200, frame_count)[:, None, None, None] + rng.normal(0, 12, 3)
    frames = (mean_colours + rng.normal(0, 20, (frame_count, frame_size, frame_size, 3))).clip(0, 255).astype(np.uint8)
    return frames if label == "lightening" else frames[::-1]


def write_fade_dataset(root, subject_count):
    """Write one video for each subject, label and lighting under `root`, and one corrupt video. Return `root`."""
    for subject in range(subject_count):
        for label in FADE_LABELS:
            for lighting_index, lighting in enumerate(("bright", "dark", "dim")):
                frames = create_fade_frames(label, [subject, lighting_index]) // (lighting_index + 1)
                write_video(root / label / f"s{subject}_lighting={lighting}.mp4", frames, frame_rate=8)
    (root / CORRUPT_VIDEO_PATH).write_bytes(create_corrupt_video())
    return root


def create_corrupt_video(first_corrupt_frame=10):
    """Return an AVI file with a valid header, whose packets are zeroed from `first_corrupt_frame` on."""
    buffer = io.BytesIO()
    with av.open(buffer, "w", "avi") as container:
        stream = container.add_stream("mjpeg", 8)
        stream.codec_context.width = FRAME_SIZE
        stream.codec_context.height = FRAME_SIZE
        stream.codec_context.pix_fmt = "yuvj420p"
        for index in range(16):
            for packet in stream.encode(av.VideoFrame.from_ndarray(create_numbered_frame(index))):
                if index >= first_corrupt_frame:
                    packet.update(bytes(packet.size))
                container.mux(packet)
    return buffer.getvalue()


def find_decoder_processes():
    """Return the running video decoder processes among the descendants of this process."""
    return [
        process
        for process in psutil.Process().children(recursive=True)
        if process.status() != "zombie" and "ran_dist.media.video_worker" in process.cmdline()
    ]
