"""The dark theme and the light theme."""

from textual.theme import Theme

DARK = Theme(
    name="runetable-dark",
    dark=True,
    background="#15131f",
    surface="#1f1c2e",
    panel="#2e2a45",
    foreground="#e6e2f2",
    primary="#b29bff",
    secondary="#62c9d8",
    accent="#f2c55c",
    success="#6fd680",
    warning="#f2ad5c",
    error="#ff7a85",
    variables={
        "text-muted": "#aaa4c4",
        "text-sum": "#8c86aa",
        "text-story": "#e9d9b8",
        "hairline": "#2e2a45",
        "border-blurred": "#4b4669",
        "input-selection-background": "#5a4b99",
    },
)

LIGHT = Theme(
    name="runetable-light",
    dark=False,
    background="#faf7f0",
    surface="#f0ebdf",
    panel="#e0d8c6",
    foreground="#2a2438",
    primary="#5b3cc4",
    secondary="#0b6f80",
    accent="#8a5a00",
    success="#127826",
    warning="#a84a00",
    error="#bf2233",
    variables={
        "text-muted": "#57506a",
        "text-sum": "#6b647c",
        "text-story": "#5c4520",
        "hairline": "#e0d8c6",
        "border-blurred": "#b8af9c",
        "input-selection-background": "#cbbdf5",
    },
)
