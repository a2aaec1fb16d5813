"""How a channel is reached, and how it reaches Resort: its address, its logins, and their page."""
