"""The dialogs and panes of the Tools menu. Each is loaded when it is first wanted."""
