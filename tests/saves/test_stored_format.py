"""The golden file pins all that a save may hold. Later work may add to it, and never change it."""

from hashlib import sha256

from tests.saves.first_format import FORMAT_1_LINES
from tests.saves.stored_format import describe, pinned

FORMAT_1_DIGEST = "6b84b1c102f96fe152083b53441323919be349db4982f9545bf9009f871d671b"


def test_nothing_that_is_stored_has_been_renamed_or_changed():
    assert sorted(set(pinned()) - describe()) == []


def test_everything_that_is_stored_is_pinned():
    unpinned = sorted(describe() - set(pinned()))
    assert unpinned == [], "Run python -m tests.saves.stored_format to add these."


def test_the_lines_of_format_1_are_as_released():
    released = "".join(f"{line}\n" for line in pinned()[:FORMAT_1_LINES])
    assert sha256(released.encode()).hexdigest() == FORMAT_1_DIGEST
