"""Tags for the guests' templates. They import only `online` and `resort_core`."""
