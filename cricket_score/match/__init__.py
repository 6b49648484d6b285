"""The rules both games share (M1 to M14), as pure functions of a match's entries."""
