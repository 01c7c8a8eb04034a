"""Processor instructions that Numba does not expose. None of them checks bounds."""

from collections.abc import Callable, Sequence
from typing import SupportsInt, cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.base import BaseContext
from numba.core.typing import Context, Signature
from numba.extending import intrinsic

# Numba turns a mix of signed and unsigned 64-bit integers into floats, so kernels convert by hand.
signed = cast(Callable[[SupportsInt], int], np.int64)
# An unsigned index also spares the check for a negative one, which shows in the tightest loops.
unsigned = cast(Callable[[SupportsInt], int], np.uint64)

_BYTE_POINTER = ir.IntType(8).as_pointer()
_INT32 = ir.IntType(32)
_INT64 = ir.IntType(64)

# An intrinsic is given its arguments' types, and returns its signature and what generates its code.
Values = Sequence[ir.Value]
Intrinsic = tuple[Signature, Callable[[BaseContext, ir.IRBuilder, Signature, Values], ir.Value]]


def _address(
    context: BaseContext, builder: ir.IRBuilder, signature: Signature, arguments: Values
) -> ir.Value:
    array = context.make_array(signature.args[0])(context, builder, arguments[0])
    return builder.gep(array.data, [arguments[1]])


def _prefetch(array: types.Array, locality: int) -> Intrinsic:
    def generate(
        context: BaseContext, builder: ir.IRBuilder, signature: Signature, arguments: Values
    ) -> None:
        address = builder.bitcast(_address(context, builder, signature, arguments), _BYTE_POINTER)
        prototype = ir.FunctionType(ir.VoidType(), [_BYTE_POINTER, _INT32, _INT32, _INT32])
        function = cgutils.get_or_insert_function(builder.module, prototype, "llvm.prefetch.p0")
        for_reading, as_data = _INT32(0), _INT32(1)
        builder.call(function, [address, for_reading, _INT32(locality), as_data])

    return types.void(array, types.intp), generate


@intrinsic
def prefetch(_typing: Context, array: types.Array, _index: types.Integer) -> Intrinsic:
    """Start loading `array[index]` into the cache. Harmless if the index is out of range."""
    return _prefetch(array, 3)


@intrinsic
def prefetch_far(_typing: Context, array: types.Array, _index: types.Integer) -> Intrinsic:
    """Like `prefetch`, into the second cache, which can wait for more lines at once."""
    return _prefetch(array, 2)


@intrinsic
def load_word(_typing: Context, array: types.Array, _index: types.Integer) -> Intrinsic:
    """Return the 8 bytes that start at `array[index]`, at any alignment, as a signed integer."""

    def generate(
        context: BaseContext, builder: ir.IRBuilder, signature: Signature, arguments: Values
    ) -> ir.Value:
        address = _address(context, builder, signature, arguments)
        return builder.load(builder.bitcast(address, _INT64.as_pointer()), align=1)

    return types.int64(array, types.intp), generate


@intrinsic
def leading_zeros(_typing: Context, _word: types.Integer) -> Intrinsic:
    def generate(
        _context: BaseContext, builder: ir.IRBuilder, _signature: Signature, arguments: Values
    ) -> ir.Value:
        return builder.ctlz(arguments[0], cgutils.false_bit)

    return types.int64(types.int64), generate


@intrinsic
def trailing_zeros(_typing: Context, _word: types.Integer) -> Intrinsic:
    def generate(
        _context: BaseContext, builder: ir.IRBuilder, _signature: Signature, arguments: Values
    ) -> ir.Value:
        return builder.cttz(arguments[0], cgutils.false_bit)

    return types.int64(types.int64), generate


@intrinsic
def count_ones(_typing: Context, _word: types.Integer) -> Intrinsic:
    def generate(
        _context: BaseContext, builder: ir.IRBuilder, _signature: Signature, arguments: Values
    ) -> ir.Value:
        return builder.ctpop(arguments[0])

    return types.int64(types.int64), generate
