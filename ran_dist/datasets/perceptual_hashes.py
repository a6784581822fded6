"""The perceptual hashes of a data set's files, and the table in which a model stores them."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa

from ran_dist.datasets.duplicate_detection import HashedFile
from ran_dist.errors import UserError

FORMAT = 1
SCHEMA = pa.schema(
    {
        "digest": pa.string(),
        "detailed": pa.bool_(),
        "shape": pa.list_(pa.int32()),
        "values": pa.binary(),
        "length": pa.float64(),
        "label": pa.string(),
    },
    metadata={"format": str(FORMAT)},
)


@dataclass(frozen=True)
class PerceptualHashes:
    """Perceptual hashes by the digest of each file. A blank file has none."""

    primary: Mapping[str, HashedFile] = field(default_factory=dict)
    """The hashes of images, of skeleton sequences, or of the first frames of videos."""
    detailed: Mapping[str, HashedFile] = field(default_factory=dict)
    """The hashes of whole videos, computed only if the primary hash is missing or matches that of another video."""

    def select(self, digests: Container[str]) -> "PerceptualHashes":
        """Return the hashes of the files with these `digests`."""
        return PerceptualHashes(
            {digest: entry for digest, entry in self.primary.items() if digest in digests},
            {digest: entry for digest, entry in self.detailed.items() if digest in digests},
        )

    def to_bytes(self) -> bytes:
        """Serialise the hashes as a Parquet file."""
        from pyarrow import parquet  # Prediction does not need it.

        rows = [
            {
                "digest": digest,
                "detailed": is_detailed,
                "shape": entry.perceptual_hash.shape,
                "values": entry.perceptual_hash.tobytes(),
                "length": entry.length,
                "label": entry.label,
            }
            for is_detailed, entries in ((False, self.primary), (True, self.detailed))
            for digest, entry in sorted(entries.items())
        ]
        sink = pa.BufferOutputStream()
        parquet.write_table(pa.Table.from_pylist(rows, SCHEMA), sink)
        return bytes(sink.getvalue())

    @classmethod
    def from_bytes(cls, data: bytes) -> "PerceptualHashes":
        """Parse the output of `to_bytes`, or raise `UserError` if `data` has another format version."""
        from pyarrow import parquet

        table = parquet.read_table(pa.BufferReader(data))
        stored_format = int(table.schema.metadata[b"format"])
        if stored_format != FORMAT:
            raise UserError(
                f"The model's perceptual hashes have format {stored_format}, and this ran-dist reads {FORMAT}. "
                "Upgrade ran-dist."
            )
        primary: dict[str, HashedFile] = {}
        detailed: dict[str, HashedFile] = {}
        for row in table.to_pylist():
            values = np.frombuffer(row["values"], np.int8).reshape(row["shape"])
            entries = detailed if row["detailed"] else primary
            entries[row["digest"]] = HashedFile(values, row["length"], row["label"])
        return cls(primary, detailed)
