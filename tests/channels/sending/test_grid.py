import json
from datetime import date, timedelta
from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from resort_channels.sending.grid import UNDATED, Row, differing, overlaid, packed, ranges, unpacked

FIRST = date(2025, 6, 1)
nights = st.dates(FIRST, FIRST + timedelta(8)) | st.just(UNDATED)


def grids(values):
    rows = st.sampled_from([Row("a"), Row("a", "x", "rate"), Row("b")])
    return st.dictionaries(rows, st.dictionaries(nights, st.sampled_from(values), min_size=1))


@given(grids([2, 3, "9.50", None, True]))
def test_a_grid_comes_back_from_storage_as_it_was(grid):
    assert unpacked(json.loads(json.dumps(packed(grid))), FIRST) == grid


@given(grids([1, 2]), grids([1, 2, None]))
def test_the_difference_is_all_that_is_missing_and_no_more(wanted, held):
    changed = differing(wanted, held)
    assert differing(wanted, overlaid(held, changed)) == {}
    assert all(
        held.get(row, {}).get(night) != value for row in changed for night, value in changed[row].items()
    )


@given(st.dictionaries(nights, st.integers(1, 2)))
def test_neighbouring_ranges_never_have_the_same_value(values):
    for (_, last, value), (first, _, following) in pairwise(ranges(values)):
        assert value != following or (first - last).days > 1
