"""The app that a guest gets over SSH. It is built on their view alone."""
