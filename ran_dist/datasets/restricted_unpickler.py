"""Reads pickles of plain containers and numeric arrays. Nothing that a pickle names is imported or called."""

import pickle
from typing import IO, Any

import numpy as np


class _DtypeProxy:
    """Replaces `np.dtype`, whose pickled state could make NumPy treat a file's bytes as pointers."""

    def __init__(self, type_code: str, *flags: object) -> None:
        self.dtype = np.dtype(str(type_code))
        if self.dtype.kind not in "biufUS":
            raise pickle.UnpicklingError(f"it holds an array of {self.dtype}, and only numbers and text are admitted")

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self.dtype = self.dtype.newbyteorder(state[1])


class _RestrictedArray(np.ndarray):
    def __setstate__(self, state: tuple[Any, ...]) -> None:
        version, shape, dtype_proxy, is_fortran_order, data = state
        super().__setstate__((version, shape, dtype_proxy.dtype, is_fortran_order, data))


def _create_array_from_buffer(data: bytes, dtype_proxy: _DtypeProxy, shape: tuple[int, ...], order: Any) -> np.ndarray:
    return np.frombuffer(data, dtype_proxy.dtype).reshape(shape, order=order).view(_RestrictedArray)


ALLOWED_GLOBALS: dict[str, Any] = {
    "numpy.dtype": _DtypeProxy,
    "numpy.ndarray": None,  # It occurs only as an argument of _reconstruct.
    "numpy.core.multiarray._reconstruct": lambda *_: np.empty(0).view(_RestrictedArray),
    "numpy.core.multiarray.scalar": lambda dtype_proxy, data: np.frombuffer(data, dtype_proxy.dtype)[0].item(),
    "numpy.core.numeric._frombuffer": _create_array_from_buffer,
    "collections.OrderedDict": dict,
    "_codecs.encode": lambda text, _: text.encode("latin-1"),  # Pickle protocol 2 stores bytes this way.
}


class _RestrictedUnpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        qualified_name = f"{module}.{name}".replace("numpy._core.", "numpy.core.")
        if qualified_name not in ALLOWED_GLOBALS:
            raise pickle.UnpicklingError(f"it names {module}.{name}, and only arrays and plain containers are admitted")
        constructor = ALLOWED_GLOBALS[qualified_name]
        # The wrapper is a new function, so a pickle cannot set attributes on this module's objects.
        return lambda *arguments: constructor(*arguments)


def load(file: IO[bytes]) -> Any:
    """Unpickle `file`, or raise `pickle.UnpicklingError` if it names a global outside `ALLOWED_GLOBALS`."""
    return _RestrictedUnpickler(file).load()
