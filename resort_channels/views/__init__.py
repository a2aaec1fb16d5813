"""The pages of channels, of their mapping, and of portals' calendars."""
