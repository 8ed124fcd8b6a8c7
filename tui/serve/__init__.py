"""Shares a table with guests: one hub, one protocol, and a door each for browsers and SSH."""
