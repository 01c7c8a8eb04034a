"""Arrays of numbers as sets, beside Python's own."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from sixhop.store.sets import among, distinct, without

# Link keys are too large for a float to tell neighbours apart.
NUMBERS = st.lists(st.integers(-1, 5) | st.integers(2**62, 2**62 + 5), max_size=12)


@given(NUMBERS, NUMBERS)
def test_the_answers_are_those_of_sets(ours, theirs):
    numbers, others = np.array(ours, np.int64), np.array(theirs, np.int64)
    assert distinct(numbers, others).tolist() == sorted({*ours, *theirs})
    assert among(numbers, others).tolist() == [number in theirs for number in ours]
    assert without(numbers, others).tolist() == sorted({*ours} - {*theirs})
    assert (numbers.tolist(), others.tolist()) == (ours, theirs)
