"""What can happen to the profile of a guest, a company or an agent."""
