"""Manages a pool of video decoder processes (`video_worker`), and kills one that times out."""

import atexit
import contextlib
import math
import pickle
import queue
import shlex
import subprocess
import sys
import threading
import time
from collections.abc import Generator, Sequence
from pathlib import Path
from typing import IO, Any, NamedTuple, cast

from ran_dist import processes
from ran_dist.errors import UnreadableError, UserError
from ran_dist.media.limits import UNLIMITED, Limits
from ran_dist.media.timeline import Span

# The maximum time between two messages from a decoder, before the extension below.
DECODE_TIMEOUT_SECONDS = 30
# A decoder indexes the whole file first, so its timeout is extended by one second per this many bytes.
MIN_INDEXED_BYTES_PER_SECOND = 10e6
STARTUP_TIMEOUT_SECONDS = 120
WATCHDOG_INTERVAL_SECONDS = 0.5
WORKER_MODULE = "ran_dist.media.video_worker"
# The message that a decoder sends after its startup and after each completed request.
DONE = True


class DecodeRequest(NamedTuple):
    """Specifies the frames that a decoder process reads from the clip at `path`."""

    path: str
    frame_rate: float
    """The maximum number of frames per second."""
    frame_side: int
    """The side of the square output frames, in pixels."""
    span: Span | None = None
    with_flow: bool = False
    max_frame_count: int | None = None
    """The maximum total number of frames."""
    box: Sequence[float] | None = None
    limits: Limits = UNLIMITED
    first_frame_only: bool = False
    """Whether to send only the times and the uncropped first frame."""


class DecoderProcess:
    """Runs one `video_worker` process, with a watchdog thread that kills it after a timeout."""

    def __init__(self) -> None:
        self.process = processes.start_python_module(
            WORKER_MODULE, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
        self.request_pipe = cast(IO[bytes], self.process.stdin)
        self.reply_pipe = cast(IO[bytes], self.process.stdout)
        self.deadline = math.inf
        self.is_started = False
        threading.Thread(target=self._run_watchdog, daemon=True).start()

    def wait_until_started(self) -> None:
        """Wait for the first message of the process. Raise `UserError` if it exits or times out first."""
        if self.is_started:
            return
        try:
            self.is_started = self.receive_message(STARTUP_TIMEOUT_SECONDS)
        except UnreadableError:  # The cause is the installation, not a file.
            self.kill()
            command = shlex.join([sys.executable, "-m", WORKER_MODULE])
            raise UserError(f"The video decoder does not start. To see why: {command}") from None

    def send_request(self, request: DecodeRequest) -> None:
        """Write `request` to the process. If it has exited, the next `receive_message` reports that."""
        with contextlib.suppress(BrokenPipeError):
            self.request_pipe.write(pickle.dumps(request))
            self.request_pipe.flush()

    def receive_message(self, timeout_seconds: float) -> Any:
        """Return the next message. Raise `UnreadableError` if the process crashes or exceeds `timeout_seconds`."""
        self.deadline = time.monotonic() + timeout_seconds
        try:
            return pickle.load(self.reply_pipe)
        except (EOFError, pickle.UnpicklingError):
            cause = f"hung for {timeout_seconds:.0f} s" if time.monotonic() > self.deadline else "crashed"
            raise UnreadableError(f"the video decoder {cause} on it") from None
        finally:
            self.deadline = math.inf

    def _run_watchdog(self) -> None:
        while self.process.poll() is None:
            time.sleep(WATCHDOG_INTERVAL_SECONDS)
            if time.monotonic() > self.deadline:
                self.process.kill()

    def kill(self) -> None:
        """Kill the process, close its pipes and wait for it to exit."""
        with contextlib.suppress(BrokenPipeError), self.process:
            self.process.kill()


_idle_decoders = queue.LifoQueue[DecoderProcess]()


def request_frames(request: DecodeRequest) -> Generator[Any, None, None]:
    """Yield the times for `request`, then each frame with its optical flow. Concurrent calls use separate processes."""
    timeout_seconds = DECODE_TIMEOUT_SECONDS + Path(request.path).stat().st_size / MIN_INDEXED_BYTES_PER_SECOND
    decoder = _acquire_decoder()
    decoder.wait_until_started()
    message = None
    try:
        decoder.send_request(request)
        while (message := decoder.receive_message(timeout_seconds)) is not DONE:
            if isinstance(message, str):
                raise UnreadableError(message)
            if message is not None:
                yield message
    finally:
        is_reusable = message is DONE or isinstance(message, str)
        if is_reusable:
            _idle_decoders.put(decoder)
        else:
            decoder.kill()


def prestart_decoder() -> None:
    """Start a decoder process unless one is idle, without waiting for its startup."""
    _idle_decoders.put(_acquire_decoder())


def _acquire_decoder() -> DecoderProcess:
    """Return an idle decoder whose process is still running, or else a new one."""
    with contextlib.suppress(queue.Empty):
        while True:
            decoder = _idle_decoders.get_nowait()
            if decoder.process.poll() is None:
                return decoder
            decoder.kill()
    return DecoderProcess()


@atexit.register
def kill_idle_decoders() -> None:
    """Kill every decoder process that is not serving a request."""
    with contextlib.suppress(queue.Empty):
        while True:
            _idle_decoders.get_nowait().kill()
