"""What the `resort` commands share."""
