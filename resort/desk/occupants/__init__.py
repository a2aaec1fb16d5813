"""The desk's page for the people in a room, and the setting for how long their documents are kept."""
