"""Staff accounts, their roles, and signing in. It imports only other modules of `resort_core`."""
