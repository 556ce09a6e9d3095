"""The vocabulary that every game shares. Knows no game, no file and no Qt."""
