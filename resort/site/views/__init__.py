"""The guests' pages, one module for each. They change things only through workflows and the apps' actions."""
