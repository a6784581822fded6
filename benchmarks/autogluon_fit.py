"""The script that `beside_autogluon` runs in AutoGluon's environment: python autogluon_fit.py DIRECTORY SECONDS."""

import json
import sys
import time
from pathlib import Path

import numpy as np
import pandas as pd


def list_images(directory: Path) -> pd.DataFrame:
    """Return the path and the label of each file in the class directories of `directory`."""
    return pd.DataFrame([{"image": str(file), "label": file.parent.name} for file in sorted(directory.glob("*/*"))])


def main(root: Path, time_limit_seconds: int) -> None:
    """Fit and score AutoGluon on the images under `root`, and write the accuracy and timings to autogluon.json."""
    start_time = time.perf_counter()
    from autogluon.multimodal import MultiModalPredictor

    predictor = MultiModalPredictor(label="label", presets="medium_quality", path=str(root / "autogluon"), verbosity=0)
    predictor.fit(list_images(root / "known/train"), time_limit=time_limit_seconds)
    fit_end_time = time.perf_counter()
    test_table = list_images(root / "test")
    accuracy = np.mean(predictor.predict(test_table[["image"]]) == test_table["label"])
    result = {"accuracy": accuracy, "fit": fit_end_time - start_time, "score": time.perf_counter() - fit_end_time}
    (root / "autogluon.json").write_text(json.dumps(result))


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
