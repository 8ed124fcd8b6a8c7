"""Spares each app the parsing of the same stylesheets as the app before it."""

from textual.css.stylesheet import Stylesheet


class _ReusedStylesheet(Stylesheet):
    """Textual keeps what it has parsed until the variables are set, so this ignores setting the same ones."""

    variables = None

    def set_variables(self, variables):
        if variables != self.variables:
            self.variables = variables
            super().set_variables(variables)


_spare = {}
"""For each class of app, the last such app and its stylesheet."""


def reuse_stylesheet(app):
    """Give an app that has not started the stylesheet of one that has ended, emptied of its rules."""
    last_app, stylesheet = _spare.get(type(app), (None, None))
    if last_app is None or last_app.is_running:
        stylesheet = _ReusedStylesheet()
    stylesheet.source.clear()
    stylesheet.set_variables(app.get_css_variables())
    stylesheet.parse()
    app.stylesheet = stylesheet
    _spare[type(app)] = app, stylesheet
    return app
