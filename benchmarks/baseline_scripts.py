"""The baselines of `interfaces`: scripts that users would write, with no validation, cache, tracking or Ray.

python -m benchmarks.baseline_scripts {check,predict,train,export,serve} MODEL_DIRECTORY [PATH] [--passes N] [--port N]

They use only the network definitions of ran-dist. Each job imports only what it needs.
"""

import argparse
import io
import json
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

BATCH_SIZE = 16


def read_image(file: Any, metadata: dict[str, Any]) -> tuple[np.ndarray, ...]:
    """Return the RGB pixels of `file`, resized to the input size in `metadata`."""
    from PIL import Image

    size = metadata["encoder"]["preparation"]["size"]
    return (np.array(Image.open(file).convert("RGB").resize((size, size))),)


def read_skeleton(file: Any, metadata: dict[str, Any]) -> tuple[np.ndarray, ...]:
    """Return evenly spaced frames of the .npy `file`, with a person axis of size 1."""
    frames = np.load(file)
    frame_indices = np.linspace(0, len(frames) - 1, metadata["trial"]["frames"]).astype(int)
    return (frames[frame_indices, None].astype(np.float32),)


def read_video(file: Any, metadata: dict[str, Any]) -> tuple[np.ndarray, ...]:
    """Return evenly spaced frames of `file`, and the optical flow at each of them."""
    import cv2
    import decord

    size = metadata["encoder"]["preparation"]["size"]
    reader = decord.VideoReader(file if isinstance(file, io.BytesIO) else str(file), width=size, height=size)
    frame_indices = np.linspace(0, len(reader) - 2, metadata["trial"]["frames"]).astype(int)
    pair_indices = np.add.outer(frame_indices, (0, 1)).ravel()
    frame_pairs = reader.get_batch(pair_indices).asnumpy().reshape(-1, 2, size, size, 3)
    estimator = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_FAST)
    flow = [
        estimator.calc(cv2.cvtColor(frame, cv2.COLOR_RGB2GRAY), cv2.cvtColor(next_frame, cv2.COLOR_RGB2GRAY), None)
        for frame, next_frame in frame_pairs
    ]
    return frame_pairs[:, 0], np.stack(flow) / np.float32(size)


def create_reader(metadata: dict[str, Any]) -> Callable[[Any], tuple[np.ndarray, ...]]:
    """Return a function that reads a file into the inputs of the model that `metadata` describes."""
    readers = {"images": read_image, "skeletons": read_skeleton, "video": read_video}
    return partial(readers[metadata["encoder"]["kind"]], metadata=metadata)


def load_network(model_directory: Path) -> tuple[Any, dict[str, Any]]:
    """Return the float32 network in `model_directory`, and the content of its model.json."""
    import safetensors.torch
    from torch import nn

    from ran_dist.config import Trial
    from ran_dist.models import MODELS

    metadata = json.loads((model_directory / "model.json").read_text())
    spec = metadata["encoder"]
    trial = Trial(**metadata["trial"])
    class_count = len(metadata["classes"])

    class Network(nn.Module):
        def __init__(self) -> None:
            super().__init__()
            build_head = MODELS[trial.model].build
            self.encoder = nn.Identity()
            if spec["kind"] == "skeletons":
                from ran_dist.models.skeleton import SkeletonHead

                self.head = SkeletonHead(trial, spec["preparation"], class_count, build_head)
                return
            from ran_dist.models import frames, image_encoder

            if spec["kind"] == "images":
                self.encoder = image_encoder.ImageEncoder(**spec["options"])
                self.head = build_head(trial, spec["width"], class_count)
            else:
                self.encoder = frames.FrameEncoder(**spec["options"])
                self.head = frames.FrameHead(trial, spec["width"], class_count, MODELS[trial.model])

        def forward(self, inputs: Any, flow: Any = None) -> Any:
            if flow is None:
                return self.head(self.encoder(inputs)).logits
            features = self.encoder(inputs.flatten(0, 1), flow.flatten(0, 1))
            return self.head(features.unflatten(0, (-1, inputs.shape[1]))).logits

    network = Network()
    network.load_state_dict(safetensors.torch.load_file(model_directory / "weights.safetensors"))
    return network.eval(), metadata


def predict_labels(network: Any, metadata: dict[str, Any], files: Sequence[Any]) -> list[str]:
    """Return the label that `network` predicts for each of `files`."""
    import torch

    class_indices = []
    read_file = create_reader(metadata)
    with torch.inference_mode():
        for start in range(0, len(files), BATCH_SIZE):
            inputs = torch.utils.data.default_collate([read_file(file) for file in files[start : start + BATCH_SIZE]])
            class_indices += network(*inputs).argmax(1).tolist()
    return [metadata["classes"][index] for index in class_indices]


def list_files(path: Path) -> list[Path]:
    """Return the files under `path` in sorted order, or `path` itself if it is a file."""
    return [path] if path.is_file() else sorted(file for file in path.rglob("*") if file.is_file())


def check_files(model: Path, path: Path, **_: int) -> None:
    """Decode every file under `path`, and print the file count."""
    read_file = create_reader(json.loads((model / "model.json").read_text()))
    print(sum(len(read_file(file)) > 0 for file in list_files(path)))


def predict_files(model: Path, path: Path, **_: int) -> None:
    """Print the predicted label of each file under `path`."""
    network, metadata = load_network(model)
    print("\n".join(predict_labels(network, metadata, list_files(path))))


def train_head(model: Path, path: Path, passes: int, **_: int) -> None:
    """Train for `passes` epochs on the class directories under `path`, with the backbone frozen."""
    import torch

    network, metadata = load_network(model)
    files = list_files(path)
    network.encoder.requires_grad_(requires_grad=False)
    optimizer = torch.optim.AdamW(network.head.train().parameters())
    read_file = create_reader(metadata)

    def collate_files(batch: list[Path]) -> Any:
        samples = [(*read_file(file), metadata["classes"].index(file.parent.name)) for file in batch]
        return torch.utils.data.default_collate(samples)

    for _epoch in range(passes):
        loader = torch.utils.data.DataLoader(files, 2 * BATCH_SIZE, shuffle=True, collate_fn=collate_files)
        for *inputs, targets in loader:
            torch.nn.functional.cross_entropy(network(*inputs), targets).backward()
            optimizer.step()
            optimizer.zero_grad()


def export_onnx(model: Path, path: Path, **_: int) -> None:
    """Export the network to bare.onnx in the `model` directory, with the file `path` as the example input."""
    import torch

    network, metadata = load_network(model)
    sample = create_reader(metadata)(path)
    inputs = torch.utils.data.default_collate([sample, sample])
    torch.onnx.export(network, tuple(inputs), model / "bare.onnx")


def serve_model(model: Path, path: None, port: int, **_: int) -> None:
    """Serve predictions with FastAPI on `port`."""
    import fastapi
    import uvicorn

    network, metadata = load_network(model)
    app = fastapi.FastAPI()

    @app.post("/")
    def predict(file: fastapi.UploadFile) -> list[str]:
        return predict_labels(network, metadata, [io.BytesIO(file.file.read())])

    uvicorn.run(app, port=port, log_level="error")


JOBS = {
    "check": check_files,
    "predict": predict_files,
    "train": train_head,
    "export": export_onnx,
    "serve": serve_model,
}


def main() -> None:
    """Run the job that the command line names."""
    parser = argparse.ArgumentParser()
    parser.add_argument("job", type=JOBS.get)
    parser.add_argument("model", type=Path)
    parser.add_argument("path", type=Path, nargs="?")
    parser.add_argument("--passes", type=int)
    parser.add_argument("--port", type=int)
    arguments = vars(parser.parse_args())
    run_job = arguments.pop("job")
    run_job(**arguments)


if __name__ == "__main__":
    main()
