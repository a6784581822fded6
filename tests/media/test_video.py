import csv
import io
import os
import shutil
import socket
import tracemalloc
import zipfile

import av
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from ran_dist.datasets.synthetic_video import write_video
from ran_dist.errors import UnreadableError, UserError
from ran_dist.media import timeline, video, video_files, video_process
from ran_dist.media.video import VideoPreprocessor
from tests import videos
from tests.videos import create_numbered_frame, decode_frame_number

FRAME_GAPS_MS = np.random.default_rng(0).choice([20, 40, 200], 49)
TIMESTAMPS_MS = {
    "constant.mp4": np.arange(50) * 40,
    "variable.mp4": np.append(0, FRAME_GAPS_MS.cumsum()),
    "variable.mkv": np.append(0, FRAME_GAPS_MS.cumsum()),
    "edit list.mp4": (np.arange(50) - 10) * 40,
    "late start.mkv": np.arange(50) * 40 + 9000,
}


@pytest.fixture(scope="module")
def video_paths(tmp_path_factory):
    directory = tmp_path_factory.mktemp("numbered")
    return {
        name: videos.write_numbered_video(directory / name, timestamps) for name, timestamps in TIMESTAMPS_MS.items()
    }


@pytest.mark.parametrize("name", TIMESTAMPS_MS)
@given(data=st.data(), size=st.sampled_from([(32, 32), (64, 48), (96, 96), (33, 17)]))
def test_the_reader_returns_the_requested_frames(video_paths, name, data, size):
    displayed_indices = np.flatnonzero(TIMESTAMPS_MS[name] >= 0)
    requested_indices = sorted(data.draw(st.lists(st.integers(0, len(displayed_indices) - 1), min_size=1, max_size=6)))
    expected_times = (TIMESTAMPS_MS[name][displayed_indices] - TIMESTAMPS_MS[name][displayed_indices[0]]) / 1000
    with video_files.open_reader(video_paths[name]) as reader:
        np.testing.assert_allclose(reader.times[:-1], expected_times)
        frames = list(reader.read_frames(requested_indices, size))
    assert {frame.shape for frame in frames} == {(size[1], size[0], 3)}
    assert list(map(decode_frame_number, frames)) == displayed_indices[requested_indices].tolist()


@pytest.mark.parametrize("span", [None, (0.5, 1.2)])
@pytest.mark.parametrize("name", TIMESTAMPS_MS)
def test_each_sampled_frame_is_the_one_displayed_at_its_midpoint(video_paths, name, span):
    frames, times = VideoPreprocessor(rate=8, size=32).prepare(video_paths[name], None, span)
    start_times_ms = TIMESTAMPS_MS[name] - TIMESTAMPS_MS[name][TIMESTAMPS_MS[name] >= 0][0]
    midpoints_ms = 500 * (times[:-1] + times[1:])
    expected_indices = start_times_ms.searchsorted(midpoints_ms + 1, "right") - 1
    assert list(map(decode_frame_number, frames)) == expected_indices.tolist()
    np.testing.assert_allclose(np.diff(times), 1 / 8, rtol=0.05)
    assert times[[0, -1]] == pytest.approx(span or (0, start_times_ms[-1] / 1000 + 0.04), abs=0.07)


def test_multithreaded_and_single_threaded_decoding_give_the_same_frames(video_paths, monkeypatch):
    def decode_frames(name):
        with video_files.open_reader(video_paths[name]) as reader:
            return np.stack(list(reader.read_frames(range(len(reader.times) - 1), (32, 32))))

    single_threaded = {name: decode_frames(name) for name in video_paths}
    monkeypatch.setattr(video_files, "MIN_MULTITHREADED_PIXELS", 0)
    assert all(np.array_equal(decode_frames(name), frames) for name, frames in single_threaded.items())


def test_a_long_clip_gives_no_more_frames_than_a_classifier_needs(video_paths):
    frames, times = VideoPreprocessor(rate=25, most=5, size=32).prepare(video_paths["constant.mp4"], None)
    assert list(map(decode_frame_number, frames)) == [5, 15, 25, 35, 45]
    assert times[-1] == pytest.approx(2)


def test_every_unusual_video_gives_the_correct_frames_upright(real_data_directory):
    with (real_data_directory / "unusual/expected.csv").open() as table:
        rows = [row for row in csv.DictReader(table) if row["kind"] == "video" and row["frame_count"] != "0"]
    assert len(rows) > 20
    for row in rows:
        path = str(real_data_directory / "unusual" / row["file"])
        with av.open(path) as container:
            stored_frames = [
                frame.to_ndarray(format="rgb24", width=64, height=64) for frame in container.decode(video=0)
            ]
        quarter_turns = next((degrees // 90 for degrees in (90, 180, 270) if f"turn {degrees} " in row["note"]), 0)
        upright = (
            np.swapaxes(stored_frames, 1, 2)
            if "transpose" in row["note"]
            else np.rot90(stored_frames, -quarter_turns, (1, 2))
        )
        with video_files.open_reader(path) as reader:
            assert reader.size == (int(row["displayed_width"]), int(row["displayed_height"])), path
        frames, _ = VideoPreprocessor(rate=1000, size=64).prepare(path, None)
        assert len(frames) == int(row["frame_count"]), path
        with video_files.open_reader(path) as reader:
            frames = np.stack(list(reader.read_frames(range(len(frames)), (64, 64))))
        assert np.abs(frames.astype(int) - upright).mean((1, 2, 3)).max() < 5, path


def test_an_audio_only_file_is_rejected_with_that_cause(real_data_directory):
    with pytest.raises(UnreadableError, match="only audio"):
        video.verify_video(str(real_data_directory / "unusual/videos/sample_audio_only.mp4"), None)


def test_frames_in_a_directory_or_a_zip_are_read_in_numeric_order(tmp_path):
    for number in range(12):
        Image.fromarray(create_numbered_frame(number)).save(tmp_path / f"Frame{number}.PNG")
    (tmp_path / "notes.txt").write_text("not a frame")
    zip_buffer = io.BytesIO()
    with zipfile.ZipFile(zip_buffer, "w") as archive:
        for file in tmp_path.iterdir():
            archive.write(file, f"clip/{file.name}")
        archive.writestr("__MACOSX/clip/._Frame0.PNG", "metadata")
    for content in (str(tmp_path), zip_buffer.getvalue()):
        frames, times = VideoPreprocessor(rate=25, size=32).prepare(content, None)
        assert list(map(decode_frame_number, frames)) == list(range(12))
        assert times[-1] == pytest.approx(12 / 25)


@pytest.mark.parametrize("suffix", ["mp4", "fast.mp4", "avi", "mkv"])
def test_a_truncated_file_is_rejected(tmp_path, suffix):
    file = tmp_path / f"a.{suffix}"
    noise = np.random.default_rng(0).integers(0, 255, (40, 32, 32, 3), np.uint8)
    if suffix == "fast.mp4":
        videos.write_numbered_video(file, np.arange(200) * 40, movflags="faststart")
    else:
        write_video(file, noise)
    content = file.read_bytes()
    assert len(video.verify_video(content, None)[0]) > 40
    with pytest.raises(UnreadableError, match="truncated"):
        video.verify_video(content[: len(content) * 7 // 10], None)


def test_a_playlist_opens_neither_the_file_nor_the_host_that_it_names(video_paths, tmp_path):
    shutil.copy(video_paths["constant.mp4"], tmp_path / "private.mp4")
    with socket.create_server(("127.0.0.1", 0)) as server:
        playlist = f"#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\nhttp://127.0.0.1:{server.getsockname()[1]}/a.ts\n"
        for name, text in {"a.mp4": "ffconcat version 1.0\nfile private.mp4\n", "a.m3u8": playlist}.items():
            (tmp_path / name).write_text(text)
            with pytest.raises(UnreadableError, match="not a video"):
                video.verify_video(str(tmp_path / name), None)
        server.settimeout(0)
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.mark.parametrize("fault", ["hung", "crashed"])
def test_a_decoder_that_hangs_or_crashes_fails_only_the_current_clip(video_paths, monkeypatch, fault):
    request = video_process.DecodeRequest(video_paths["constant.mp4"], frame_rate=25, frame_side=256)
    video_process.kill_idle_decoders()
    video.verify_video(request.path, None)
    with monkeypatch.context() as patch:
        patch.setattr(video_process, "DECODE_TIMEOUT_SECONDS", 1)
        replies = video_process.request_frames(request)
        next(replies)
    (decoder,) = [process for process in videos.find_decoder_processes() if process.ppid() == os.getpid()]
    if fault == "hung":
        decoder.suspend()
    else:
        decoder.kill()
    with pytest.raises(UnreadableError, match=f"decoder {fault}"):
        list(replies)
    assert not decoder.is_running()
    assert len(list(video_process.request_frames(request))) == 1 + 50


def test_a_broken_installation_is_not_reported_as_an_unreadable_file(video_paths, tmp_path, monkeypatch):
    (tmp_path / "decord.py").write_text("raise ImportError")
    monkeypatch.syspath_prepend(tmp_path)
    video_process.kill_idle_decoders()
    with pytest.raises(UserError, match="decoder does not start"):
        video.verify_video(video_paths["constant.mp4"], None)


def test_optical_flow_excludes_camera_motion(tmp_path):
    rng = np.random.default_rng(0)

    def generate_texture(block_count):
        blocks = rng.integers(0, 255, (block_count, block_count, 1))
        return np.kron(blocks, np.ones((6, 6, 3))).astype(np.uint8)

    background = generate_texture(30)
    foreground = generate_texture(7)
    frames = [background[:112, 2 * step : 2 * step + 112].copy() for step in range(8)]
    for step, frame in enumerate(frames):
        frame[20 + 3 * step : 62 + 3 * step, 35:77] = foreground
    write_video(tmp_path / "a.mp4", frames, frame_rate=15)
    flow, _ = VideoPreprocessor(rate=15, size=112).prepare(str(tmp_path / "a.mp4"), None, encode=lambda _, flow: flow)
    np.testing.assert_allclose(flow[:, 26, 28] * 112, [(2, 3)] * 8, atol=0.5)
    np.testing.assert_allclose(flow[:, 50, 8] * 112, 0, atol=0.5)


def test_memory_does_not_grow_with_a_videos_length(tmp_path):
    peak_bytes = []
    for frame_count in (48, 480):
        write_video(tmp_path / "a.mp4", (create_numbered_frame(number % 256) for number in range(frame_count)))
        tracemalloc.start()
        frames, _ = VideoPreprocessor(rate=15, size=128).prepare(str(tmp_path / "a.mp4"), None)
        peak_bytes.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
        assert [decode_frame_number(frame) for frame in frames] == [number % 256 for number in range(frame_count)]
    assert peak_bytes[1] < 1.5 * peak_bytes[0]


@given(start=st.integers(0, 9), frame_count=st.integers(1, 40), step_count=st.integers(2, 12), seed=st.integers(0, 99))
def test_segments_cover_the_interval_and_dense_clips_are_consecutive(start, frame_count, step_count, seed):
    intervals = np.array([(start, start + frame_count)])
    offsets = np.random.default_rng(seed).random((1, step_count))
    segments = timeline.sample_positions(intervals, step_count, "segments", offsets)[0] - start
    dense = timeline.sample_positions(intervals, step_count, "dense", offsets)[0] - start
    edges = np.arange(step_count + 1) * frame_count / step_count
    assert (np.floor(edges[:-1]) <= segments).all()
    assert (segments < edges[1:]).all()
    assert dense.min() >= 0
    assert dense.max() < frame_count
    if frame_count >= step_count:
        assert (np.diff(dense) == 1).all()
    else:
        assert (dense == segments).all()


def test_a_box_crops_every_frame_with_a_margin(tmp_path):
    frame = np.zeros((64, 128, 3), np.uint8)
    frame[8:56, 72:120] = 255
    write_video(tmp_path / "a.mp4", [frame] * 4)
    frames, _ = video.VideoPreprocessor(rate=15, size=16).prepare(str(tmp_path / "a.mp4"), (80, 16, 112, 48))
    assert frames.shape == (4, 16, 16, 3)
    assert frames.min() > 200
    with pytest.raises(UnreadableError, match="contains no pixel of the 128x64"):
        video.verify_video(str(tmp_path / "a.mp4"), (200, 0, 300, 50))
