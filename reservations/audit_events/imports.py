"""What an import does to a reservation that is here already."""
