"""Mail to guests: its wording, writing it, and when reminders are due."""
