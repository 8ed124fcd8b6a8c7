import pytest

from tui.widgets.paint import text, wrapped


@pytest.mark.parametrize("width", [-3, 0, 1])
def test_text_is_wrapped_whole_though_there_is_no_room(width):
    assert [row.plain for row in wrapped(text("李雷ab"), width)] == ["李", "雷", "ab"]
