"""Adventures played with no GM: choices, what follows from them, and the oracle."""
