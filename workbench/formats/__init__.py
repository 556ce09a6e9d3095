"""Lossless readers and writers that several games share."""
