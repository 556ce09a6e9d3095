"""The pane under the grid: an analysis of the selected row, and the views for balancing."""
