"""AUC Distracted Driver V1 (Abouelnaga et al., 2018): ten postures of drivers, with frames split at random."""

from ran_dist.datasets import table_reader
from ran_dist.datasets.manifest import Manifest, Sample, table_of
from ran_dist.datasets.source import Source
from ran_dist.errors import UserError

PROTOCOLS: tuple[str, ...] = ()
COLUMNS = ("image", "label")
NOTE = "Distracted Driver V1 splits frames at random, so every driver is on both sides. V2 is split by driver."


def recognises(source: Source) -> bool:
    """Return whether `source` has the CSV lists of both splits."""
    return bool(source.find_file("Train_data_list.csv") and source.find_file("Test_data_list.csv"))


def read(source: Source, protocol: str | None) -> Manifest:
    """Return the images that the two CSV files list, with the labels c0 to c9."""
    samples = []
    unreadable = []
    for split in ("train", "test"):
        list_name = f"{split.title()}_data_list.csv"
        list_file = source.find_file(list_name)
        if not list_file:
            raise UserError(
                f"{source.name} lacks Distracted Driver's {list_name}. Give the directory v1_cam1_no_split."
            )
        directory = list_file[: -len(list_name)]
        files_by_key = {_get_path_key(file): file for file in source.files if file.startswith(directory)}
        table = table_reader.read(source, list_file, dict.fromkeys(COLUMNS, ()), COLUMNS)
        for row_number, row in table.rows.items():
            if row["label"] not in map(str, range(10)):
                raise table.create_row_error(row_number, f"its label is {row['label']!r}, but must be 0 to 9.")
            if file := files_by_key.get(_get_path_key(row["image"])):
                samples.append(Sample(id=file, location=source.location(file), label=f"c{row['label']}", split=split))
            else:
                reason = f"listed in row {row_number} of {list_name}, but missing"
                unreadable.append({"file": row["image"], "reason": reason})
    return Manifest(table=table_of(samples), kind="images", notes=[NOTE], unreadable=unreadable)


def _get_path_key(path: str) -> tuple[str, ...]:
    """Return the class directory and the file name. The listed paths start at a directory of the authors."""
    return tuple(path.replace("\\", "/").lower().split("/")[-2:])
