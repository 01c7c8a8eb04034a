"""The types of the arrays that kernels take, by dtype. An array may have any number of axes.

Numba compiles a kernel for whatever it is given and `entry_point` checks nothing, so the
annotations are what tells a caller which dtype to pass.
"""

import numpy as np
from numpy.typing import NDArray

Bools = NDArray[np.bool_]
Bytes = NDArray[np.uint8]
UInt16s = NDArray[np.uint16]
UInt32s = NDArray[np.uint32]
Int32s = NDArray[np.int32]
Int64s = NDArray[np.int64]
Float32s = NDArray[np.float32]
Float64s = NDArray[np.float64]

Integers = NDArray[np.integer]  # Of any width: for functions that convert, never for a kernel.
