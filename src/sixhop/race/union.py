"""Tasks or routes from several tables, as one."""

from collections.abc import Iterable
from itertools import chain

import pyarrow as pa

from sixhop.tables.cells import as_text


def with_same_columns(batches: Iterable[pa.RecordBatch]) -> list[pa.RecordBatch]:
    """Give each batch the columns of all. A column whose types differ becomes text."""
    batches = [*batches]
    kinds: dict[str, pa.DataType] = {}
    for field in chain.from_iterable(batch.schema for batch in batches):
        if kinds.setdefault(field.name, field.type) != field.type:
            kinds[field.name] = pa.large_string()

    def column(batch: pa.RecordBatch, name: str) -> pa.Array:
        if name not in batch.schema.names:
            return pa.nulls(len(batch), kinds[name])
        return batch[name] if batch[name].type == kinds[name] else as_text(batch[name])

    return [pa.record_batch({name: column(batch, name) for name in kinds}) for batch in batches]
