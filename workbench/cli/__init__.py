"""The commands: thin wrappers over the public API."""
