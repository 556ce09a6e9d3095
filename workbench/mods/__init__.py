"""Mods as people use them: folders, history, recovery and installing."""
