"""Textual finds a handler by its message's class name, and says nothing when a renaming has parted them."""

from importlib import import_module
from pkgutil import walk_packages

from textual.message import Message
from textual.message_pump import MessagePump

import tui


def descendants(base):
    for child in base.__subclasses__():
        yield child
        yield from descendants(child)


def test_every_handler_is_named_after_a_message():
    for module in walk_packages(tui.__path__, "tui."):
        import_module(module.name)
    known = {message.handler_name for message in descendants(Message)}
    handlers = [
        (pump.__name__, name)
        for pump in descendants(MessagePump)
        if pump.__module__.startswith("tui.")
        for name, member in vars(pump).items()
        if name.startswith("on_") and callable(member) and not hasattr(MessagePump, name)
    ]
    assert ("Form", "on_picker_changed") in handlers
    assert [(pump, name) for pump, name in handlers if name not in known] == []
