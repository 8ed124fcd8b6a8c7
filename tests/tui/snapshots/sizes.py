"""The two windows at which every screen is pictured."""

import pytest

SIZES = pytest.mark.parametrize("size", [(80, 24), (140, 45)], ids=["80x24", "140x45"])
