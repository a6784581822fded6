"""Downloads a model in a child process, so that MLflow and torch, two seconds each, are imported in parallel."""

import gc
import pickle
import subprocess
import sys
from typing import TYPE_CHECKING, NamedTuple

from ran_dist import processes
from ran_dist.errors import UserError
from ran_dist.storage_errors import explain_storage_errors

if TYPE_CHECKING:
    from ran_dist.inference.bundle import Bundle


class LoadedModel(NamedTuple):
    """Holds a loaded model with its name, and its version if it is registered."""

    bundle: Bundle
    name: str
    version: int | None


class _DownloadedModel(NamedTuple):
    files: dict[str, bytes]
    name: str
    version: int | None


def load_model(model: str) -> LoadedModel:
    """Load `model`, which may have any form that `registry.find_model` accepts."""
    if {"mlflow", "torch"} & sys.modules.keys():
        from ran_dist.inference.bundle import Bundle

        files, name, version = _download_model(model)
        return LoadedModel(Bundle.from_files(files), name, version)
    with processes.start_python_module(__name__, model, stdout=subprocess.PIPE, start_new_session=True) as child:
        try:
            from ran_dist.inference.bundle import Bundle

            assert child.stdout
            reply = pickle.load(child.stdout)
        except EOFError, pickle.UnpicklingError:
            raise UserError(f"The process that downloads {model} exited without a result.") from None
        finally:
            child.kill()
    if isinstance(reply, UserError):
        raise reply
    files, name, version = reply
    return LoadedModel(Bundle.from_files(files), name, version)


@explain_storage_errors()
def _download_model(model: str) -> _DownloadedModel:
    from ran_dist.tracking import registry

    reference = registry.find_model(model)
    return _DownloadedModel(reference.download_files(), reference.name, reference.version)


def main(model: str) -> None:
    """Write the pickled files, name and version of `model`, or a pickled `UserError`, to stdout."""
    gc.disable()  # The process runs for only two seconds.
    with processes.detach_stdout() as pipe:
        try:
            # A plain tuple, because the parent cannot unpickle a class of this process's __main__.
            pickle.dump(tuple(_download_model(model)), pipe)
        except UserError as error:
            pickle.dump(error, pipe)


if __name__ == "__main__":
    main(sys.argv[1])
