"""What all pages and outgoing requests share. It imports only other modules of `resort_core`."""
