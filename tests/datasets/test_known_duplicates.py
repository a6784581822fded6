import numpy as np
import pytest
from PIL import Image

from ran_dist import datasets
from ran_dist.datasets import known_duplicates, synthetic_video
from ran_dist.datasets.perceptual_hashes import PerceptualHashes
from ran_dist.datasets.synthetic_figure import Subject


def write_clip(path, action, subject, reduction=1):
    """Write a clip of `action`. Clips of the same `subject` share their scene and their first frame."""
    frames = synthetic_video.render_frames([("standing", 5), (action, 20)], Subject.from_id(subject), 1, [subject])
    synthetic_video.write_video(path, (np.asarray(Image.fromarray(frame).reduce(reduction)) for frame in frames))


@pytest.mark.parametrize("trained_actions", [["cheering"], ["cheering", "kicking"]], ids=["unique", "shared scene"])
def test_a_resized_training_video_is_found_and_other_actions_and_scenes_are_not(tmp_path, trained_actions):
    for action in trained_actions:
        write_clip(tmp_path / f"trained/{action}/1.mp4", action, subject=0)
    stored_hashes = datasets.read(tmp_path / "trained").perceptual_hashes.to_bytes()
    write_clip(tmp_path / "new/cheering/resized.mkv", "cheering", subject=0, reduction=2)
    write_clip(tmp_path / "new/cheering/other-scene.mp4", "cheering", subject=1)
    write_clip(tmp_path / "new/bowing/same-scene.mp4", "bowing", subject=0)
    manifest = datasets.read(tmp_path / "new")

    duplicates = known_duplicates.find_near_duplicates(manifest, PerceptualHashes.from_bytes(stored_hashes))

    duplicate_rows = manifest.filter_rows([digest in duplicates for digest in manifest.get_column("digest")])
    assert duplicate_rows.get_column("id") == ["cheering/resized.mkv"]
