"""SBU Kinect Interaction (Yun et al., 2012): two people in eight interactions, with five official folds."""

import re

from ran_dist.datasets.manifest import Manifest, Sample, table_of
from ran_dist.datasets.source import Source
from ran_dist.errors import UserError
from ran_dist.media import skeletons

PROTOCOLS = ("folds",)
CLASSES = ("approaching", "departing", "kicking", "pushing", "shaking hands", "hugging", "exchanging", "punching")
TEST_PAIRS_BY_FOLD = (
    ("s01s02", "s03s04", "s05s02", "s06s04"),
    ("s02s03", "s02s07", "s03s05", "s05s03"),
    ("s01s03", "s01s07", "s07s01", "s07s03"),
    ("s02s01", "s02s06", "s03s02", "s03s06"),
    ("s04s02", "s04s03", "s04s06", "s06s02", "s06s03"),
)
# The files hold each axis as a fraction of its range: 2560, 1920 and 1280 millimetres.
AXIS_SCALES = [2.0, 1.5, 1.0]
NOTE = "SBU's folds split pairs of people, and the same people recur in other pairs. So none is new to the model."

PATH_PATTERN = re.compile(r"(?:^|/)(s\d\ds\d\d)/0([1-8])/\d+/skeleton_pos\.txt$")


def recognises(source: Source) -> bool:
    """Return whether `source` has paths such as ``s01s02/01/001/skeleton_pos.txt``."""
    return any(PATH_PATTERN.search(file.lower()) for file in source.files)


def read(source: Source, protocol: str | None) -> Manifest:
    """Return the sequences, with those official folds whose test pairs occur in `source`."""
    matches = {file: match for file in source.files if (match := PATH_PATTERN.search(file.lower()))}
    if not matches:
        raise UserError(f"{source.name} holds no files of SBU. Expected paths such as s01s02/01/001/skeleton_pos.txt.")
    available_pairs = {match[1] for match in matches.values()}
    folds = [test_pairs for test_pairs in TEST_PAIRS_BY_FOLD if not available_pairs.isdisjoint(test_pairs)]
    samples = []
    for file, match in matches.items():
        pair, class_number = match.groups()
        fold_splits = ["test" if pair in test_pairs else "train" for test_pairs in folds]
        samples.append(
            Sample(
                id=file,
                location=source.location(file),
                label=CLASSES[int(class_number) - 1],
                group=pair,
                attributes={"pair": pair},
                folds=fold_splits if len(folds) > 1 else None,
            )
        )
    joint_layout = skeletons.create_schema("openni", people=2, units=AXIS_SCALES)
    return Manifest(
        table=table_of(samples), kind="skeletons", preprocessor_arguments=joint_layout, flip_safe=True, notes=[NOTE]
    )
