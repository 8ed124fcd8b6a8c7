import pytest

from content.loader import read
from engine.astral.content import Preset
from engine.refusal import Malformed


@pytest.mark.parametrize(
    ("text", "cause"),
    [("[bold]\nname = 3", r"presets.toml, \[bold\]: Expected `str`.*name"), ("[bold", "presets.toml: .*")],
)
def test_a_fault_names_the_file_and_the_entry(text, cause):
    with pytest.raises(Malformed, match=cause):
        read(text, dict[str, Preset], "presets.toml")
