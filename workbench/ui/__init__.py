"""The window: thin Qt over a document."""
