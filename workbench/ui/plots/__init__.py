"""The plots. Only this package imports pyqtgraph, which is slow to load."""
