"""Staff pages and commands that span apps, and the demo."""
