"""The stage that searches with dedicated workers, for ``train``, ``--full`` and 3D CNNs."""

from dataclasses import dataclass

from ran_dist.search.placement import DedicatedWorkers, Placement
from ran_dist.search.stages.search_stage import SearchStage


@dataclass(frozen=True, kw_only=True)
class TrainStage(SearchStage):
    """Trains every trial on its own workers, and retains the weights of all."""

    name = "train"
    progress_label = "Training"

    placement: Placement = DedicatedWorkers()
